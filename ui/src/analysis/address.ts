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
