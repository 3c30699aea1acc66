//! Pressure on a king.

use shakmaty::{Bitboard, Board, Color, Square, attacks};

/// How many pieces of `side`, pawns and king apart, bear on the squares around the other king.
pub(crate) fn king_attackers(board: &Board, side: Color) -> usize {
    let ring = (board.king_of(!side)).map_or(Bitboard::EMPTY, attacks::king_attacks);
    let pieces = board.by_color(side) & !board.pawns() & !board.kings();
    let bears = |&piece: &Square| board.attacks_from(piece).intersects(ring);
    pieces.into_iter().filter(bears).count()
}
