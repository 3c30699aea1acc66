import { counted } from '../design/wording';
import type { EngineProgram } from '../ipc/generated/EngineProgram';
import type { OpponentCatalogue } from '../ipc/generated/OpponentCatalogue';
import type { OpponentId } from '../ipc/generated/OpponentId';
import type { OpponentSummary } from '../ipc/generated/OpponentSummary';
import type { PlayingStyle } from '../ipc/generated/PlayingStyle';
import type { RatingPool } from '../ipc/generated/RatingPool';
import { describeRating } from '../people/wording';

export type EngineId = Extract<OpponentId, { kind: 'engine' }>;

export type TypicalId = Extract<OpponentId, { kind: 'generic' }>;

/** Everyone who can be played now. */
export interface Lineup extends OpponentCatalogue {
  rivals: OpponentSummary[];
}

export const typicalRatings = (pool?: RatingPool) =>
  pool?.scale === 'fide' ? { min: 1000, max: 2700 } : { min: 600, max: 2600 };

/** Its rating, with the scale unless that is Lichess blitz. */
export const ratingInName = ({ rating, pool }: TypicalId) =>
  pool ? describeRating({ value: rating, pool }) : String(rating);

export const describeRival = ({ games }: OpponentSummary) =>
  games === 0 ? 'No games: a typical player of their rating' : `Model of ${counted(games, 'game')}`;

export const STYLES: readonly { value: PlayingStyle; label: string }[] = [
  { value: 'aggressive', label: 'Aggressive' },
  { value: 'balanced', label: 'Balanced' },
  { value: 'defensive', label: 'Defensive' },
];

/** The same text for the same opponent, whatever the order of its fields. */
export const keyOf = (id: OpponentId) =>
  JSON.stringify(id, [...Object.keys(id), 'scale', 'speed'].sort());

export function enginePrograms({ hasStockfish, chosenEngine }: OpponentCatalogue) {
  const programs: { value: EngineProgram; label: string }[] = [
    { value: 'builtIn', label: 'Built-in engine' },
  ];
  if (hasStockfish) programs.push({ value: 'stockfish', label: 'Stockfish' });
  if (chosenEngine) programs.push({ value: 'chosen', label: chosenEngine.name });
  return programs;
}

const isBetween = (value: number, min: number, max: number) =>
  Number.isInteger(value) && value >= min && value <= max;

/** An opponent's name and a line about it; nothing if it is not in the lineup. */
export function describe(
  id: OpponentId,
  lineup: Lineup,
): { name: string; about: string } | undefined {
  const isIt = (listed: { id: OpponentId }) => keyOf(listed.id) === keyOf(id);
  switch (id.kind) {
    case 'generic': {
      const { min, max } = typicalRatings(id.pool);
      return isBetween(id.rating, min, max)
        ? { name: `Typical ${ratingInName(id)}`, about: 'Plays like people of that rating' }
        : undefined;
    }
    case 'rival': {
      const rival = lineup.rivals.find(isIt);
      return rival && { name: rival.name, about: describeRival(rival) };
    }
    case 'legend': {
      const legend = lineup.legends.find(isIt);
      return legend && { name: legend.name, about: 'A statistical imitation' };
    }
    case 'personality':
      return lineup.personalities.find(isIt);
    case 'engine':
      return describeEngine(id, lineup);
  }
}

function describeEngine(id: EngineId, lineup: Lineup) {
  const program = enginePrograms(lineup).find(({ value }) => value === id.program);
  const style = STYLES.find(({ value }) => value === id.style);
  if (!program || !style || !isBetween(id.level, 1, lineup.engineRatings.length)) return undefined;
  return {
    name: `${program.label}, level ${id.level}`,
    about: id.human ? `${style.label}, in human mode` : style.label,
  };
}

/** The opponent that a preference names with its key, if it can still be played. */
export function remembered(key: string, lineup: Lineup): OpponentId | undefined {
  try {
    const id = JSON.parse(key) as OpponentId;
    return describe(id, lineup) && id;
  } catch {
    return undefined;
  }
}

/** An engine or a personality has no odds of its own: those of a person stand in. */
export const hasOwnOdds = ({ kind }: OpponentId) => kind !== 'engine' && kind !== 'personality';
