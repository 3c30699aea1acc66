import type { Color, Key, Piece } from '@lichess-org/chessground/types';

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

export const FILES = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'];
export const RANKS = ['1', '2', '3', '4', '5', '6', '7', '8'];

const ROLES = { k: 'king', q: 'queen', r: 'rook', b: 'bishop', n: 'knight', p: 'pawn' } as const;

/** The piece that a letter of a FEN stands for. */
export function pieceOf(letter: string): Piece {
  const lower = letter.toLowerCase() as keyof typeof ROLES;
  return { role: ROLES[lower], color: lower === letter ? 'black' : 'white' };
}

export const opposite = (side: Color): Color => (side === 'white' ? 'black' : 'white');

export const turnIn = (fen: string): Color => (fen.split(' ')[1] === 'b' ? 'black' : 'white');

export const sideName = (side: Color) => (side === 'white' ? 'White' : 'Black');

export interface Arrow {
  uci: string;
  color?: 'green' | 'red' | 'blue' | 'yellow';
  /** From 0 to 1: how thick the arrow is drawn. */
  weight?: number;
}

export const START = 'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1';
