import type { Key } from '@lichess-org/chessground/types';

export const EMPTY_BOARD = '8/8/8/8/8/8/8/8';

/** The from- and to-square of a move in UCI. */
export function squaresOf(uci: string): [Key, Key] {
  return [uci.slice(0, 2) as Key, uci.slice(2, 4) as Key];
}

/** Moves in UCI, grouped as chessground wants them. */
export function destinations(moves: readonly string[]): Map<Key, Key[]> {
  const byOrigin = new Map<Key, Key[]>();
  for (const [from, to] of moves.map(squaresOf)) {
    byOrigin.set(from, [...(byOrigin.get(from) ?? []), to]);
  }
  return byOrigin;
}
