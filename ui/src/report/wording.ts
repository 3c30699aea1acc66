import { percent } from '../design/wording';
import type { Grade } from '../ipc/generated/Grade';
import type { PlayerSide } from '../ipc/generated/PlayerSide';
import type { ResultsRecord } from '../ipc/generated/ResultsRecord';

export const SIDES: readonly PlayerSide[] = ['white', 'black'];

export const FREE_MOVE = 'A free move is neither a recapture nor an answer to check.';

/** Each grade has a glyph as well as a colour. */
export const GRADES: Record<Grade, { name: string; glyph: string; color: string }> = {
  given: { name: 'Given', glyph: '–', color: 'text-muted' },
  brilliant: { name: 'Brilliant', glyph: '!!', color: 'accent' },
  good: { name: 'Good', glyph: '✓', color: 'good' },
  inaccuracy: { name: 'Inaccuracy', glyph: '?!', color: 'info' },
  mistake: { name: 'Mistake', glyph: '?', color: 'warn' },
  blunder: { name: 'Blunder', glyph: '??', color: 'danger' },
};

export const capitalised = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

export function ordinal(number: number) {
  const suffixes: Record<string, string> = { one: 'st', two: 'nd', few: 'rd' };
  return `${number}${suffixes[new Intl.PluralRules('en', { type: 'ordinal' }).select(number)] ?? 'th'}`;
}

/** "+13 =2 −6". */
export const results = ({ wins, draws, losses }: ResultsRecord) => `+${wins} =${draws} −${losses}`;

export const chanceRow = (label: string, value: number) => ({ label, value, text: percent(value) });
