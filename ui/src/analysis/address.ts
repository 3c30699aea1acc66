import type { Legend } from '../ipc/generated/Legend';
import type { OpponentId } from '../ipc/generated/OpponentId';
import type { MoveLine } from '../ipc/generated/MoveLine';
import type { PlayerSide } from '../ipc/generated/PlayerSide';
import type { Address } from '../platform/address';

type Params = Address['params'];

/** A line as an address holds it. */
export const lineParams = ({ fen, moves }: Partial<MoveLine>): Params => ({
  ...(fen && { fen }),
  ...(moves?.length && { moves: moves.join(' ') }),
});

export const lineIn = ({ fen, moves }: Params): MoveLine => ({
  fen: fen ?? null,
  moves: moves?.split(' ') ?? [],
});

export const sideIn = ({ side }: Params): PlayerSide => (side === 'black' ? 'black' : 'white');

/** The rival or the legend whom an address names. */
export function personIn({ rival, legend }: Params): OpponentId | undefined {
  if (rival) return { kind: 'rival', id: Number(rival) };
  return legend ? { kind: 'legend', legend: legend as Legend } : undefined;
}

export function personParams(person?: OpponentId | null): Params {
  if (person?.kind === 'rival') return { rival: String(person.id) };
  return person?.kind === 'legend' ? { legend: person.legend } : {};
}
