//! Counting wood: piece values in pawns, and what an exchange wins.

use copychess_chess::PieceValues;
use shakmaty::{Board, Chess, Color, Move, Position, Role};

pub const fn value(role: Role) -> i32 {
    PieceValues::PAWNS.of(role)
}

pub const fn role_name(role: Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][role as usize - 1]
}

/// How many pawns' worth `side` is ahead.
pub fn balance(board: &Board, side: Color) -> i32 {
    let count = |role, color| (board.by_role(role) & board.by_color(color)).count() as i32;
    Role::ALL
        .into_iter()
        .map(|role| value(role) * (count(role, side) - count(role, !side)))
        .sum()
}

/// The position after a legal move.
pub fn after(position: &Chess, mv: Move) -> Chess {
    let mut next = position.clone();
    next.play_unchecked(mv);
    next
}

/// The static exchange evaluation of `mv`.
pub fn exchange(position: &Chess, mv: Move) -> i32 {
    PieceValues::PAWNS.see(position.board(), position.turn(), mv)
}
