import { percent } from '../design/wording';
import type { ErrorRates } from '../ipc/generated/ErrorRates';
import type { ModelSummary } from '../ipc/generated/ModelSummary';
import type { Share } from '../ipc/generated/Share';

export const interval = ({ low, high }: Share) => `${Math.round(low * 100)}–${percent(high)}`;

const points = (fraction: number) => (fraction * 100).toFixed(1).replace('-', '−');

/** With fewer, none can be held back to measure on. */
const GAMES_TO_MEASURE = 5;

export function likenessLine({ likeness, games }: ModelSummary): string {
  if (games === 0) return 'With no games of theirs, it plays as a typical player of their rating';
  if (!likeness && games >= GAMES_TO_MEASURE) return 'Its likeness has not been measured yet';
  if (!likeness?.all.positions) return 'Too few games to measure its likeness';
  return `Finds their move ${percent(likeness.all.model.value)} of the time`;
}

/** Claims a difference from the player only where the interval leaves out one. */
export function errorsLine({ ratio, copy, player, positions }: ErrorRates): string {
  const [value, low, high] = [ratio.value, ratio.low, ratio.high].map((it) => it.toFixed(2));
  const how = ratio.low > 1 ? 'more than' : ratio.high < 1 ? 'less than' : 'about as much as';
  return (
    `It errs ${how} they do. In ${positions} of their positions it lost ${copy.toFixed(1)} points ` +
    `of winning chances a move, and they lost ${player.toFixed(1)}: ${value} times as much ` +
    `(95% interval ${low} to ${high}).`
  );
}

/** Claims a difference from the typical player only where the interval leaves out zero. */
export function verdict(gain: Share): string {
  const range = `95% interval ${points(gain.low)} to ${points(gain.high)}`;
  if (gain.low > 0)
    return `That is ${points(gain.value)} points more than a typical player of their rating (${range}).`;
  if (gain.high < 0)
    return `That is ${points(-gain.value)} points less than a typical player of their rating (${range}).`;
  return `These games cannot tell that apart from a typical player of their rating (a gap of ${points(gain.value)} points, ${range}).`;
}
