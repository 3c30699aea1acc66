import { read, write } from '@lichess-org/chessground/fen';
import type { Key, Piece } from '@lichess-org/chessground/types';

export const isSame = (one: Piece, other?: Piece) =>
  one.role === other?.role && one.color === other.color;

/** Puts `piece` on a square of a FEN's first field, or clears the square if it is there already. */
export function toggled(placement: string, square: Key, piece: Piece): string {
  const pieces = read(placement);
  if (isSame(piece, pieces.get(square))) pieces.delete(square);
  else pieces.set(square, piece);
  return write(pieces);
}

/** "e4, white pawn". */
export function describeSquare(placement: string, square: Key): string {
  const piece = read(placement).get(square);
  return piece ? `${square}, ${piece.color} ${piece.role}` : square;
}

/** A FEN with one of its six fields replaced. */
export function withField(fen: string, index: number, value: string): string {
  return fen
    .split(' ')
    .map((field, at) => (at === index ? value || '-' : field))
    .join(' ');
}
