import type { ClockSetting } from '../ipc/generated/ClockSetting';

/** Reads "300+3"; anything else is untimed play. */
export function parseTimeControl(text: string): ClockSetting | null {
  const [, initial, increment] = /^(\d+)\+(\d+)$/.exec(text) ?? [];
  return initial ? { initialSeconds: Number(initial), incrementSeconds: Number(increment) } : null;
}

/** "1:05:00", "4:07", and tenths in the last ten seconds. */
export function formatClock(milliseconds: number): string {
  const tenths = Math.floor(Math.max(0, milliseconds) / 100);
  const seconds = Math.floor(tenths / 10);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (value: number) => String(value).padStart(2, '0');
  const whole = `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
  return seconds < 10 ? `${whole}.${tenths % 10}` : whole;
}

/** "4 minutes 7 seconds". */
export function clockInWords(milliseconds: number): string {
  const seconds = Math.floor(Math.max(0, milliseconds) / 1000);
  const part = (count: number, unit: string) => `${count} ${unit}${count === 1 ? '' : 's'}`;
  const minutes = seconds >= 60 ? `${part(Math.floor(seconds / 60), 'minute')} ` : '';
  return minutes + part(seconds % 60, 'second');
}

/** An eighth of the starting time, within ten seconds and a minute. */
export const lowTimeOf = (initialMs: number) => Math.min(60_000, Math.max(10_000, initialMs / 8));
