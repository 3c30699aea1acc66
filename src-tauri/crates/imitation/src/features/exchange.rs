//! Piece values and static exchange evaluation, in the features' unit: centipawns.

use copychess_chess::PieceValues;
use shakmaty::{Board, Color, Move, Role};

pub const VALUES: PieceValues = PieceValues::CENTIPAWNS;

pub fn value(role: Role) -> i32 {
    VALUES.of(role)
}

pub fn gain(mv: Move) -> i32 {
    VALUES.gain(mv)
}

pub fn exchange(board: &Board, mover: Color, mv: Move) -> i32 {
    VALUES.see(board, mover, mv)
}
