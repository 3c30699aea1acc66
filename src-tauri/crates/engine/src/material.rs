//! Counting wood: piece values in pawns, and what an exchange wins.

use shakmaty::{Bitboard, Board, Chess, Color, Move, Position, Role, Square};

/// The textbook value in pawns. The king outweighs everything else together.
pub const fn value(role: Role) -> i32 {
    match role {
        Role::Pawn => 1,
        Role::Knight | Role::Bishop => 3,
        Role::Rook => 5,
        Role::Queen => 9,
        Role::King => 99,
    }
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

/// The pawns that `mv` wins (or loses) if both sides go on capturing on its
/// square for as long as that pays. Pins are ignored.
pub fn exchange(position: &Chess, mv: Move) -> i32 {
    let Some(from) = mv.from().filter(|_| !mv.is_castle()) else {
        return 0;
    };
    let board = position.board();
    let standing = mv.promotion().unwrap_or(mv.role());
    let won = mv.capture().map_or(0, value) + value(standing) - value(mv.role());
    won - recapture(
        board,
        board.occupied().without(from),
        mv.to(),
        standing,
        !position.turn(),
    )
}

fn recapture(board: &Board, occupied: Bitboard, on: Square, victim: Role, side: Color) -> i32 {
    let attackers = board.attacks_to(on, side, occupied) & occupied;
    let cheapest = Role::ALL
        .into_iter()
        .find_map(|role| Some((role, (attackers & board.by_role(role)).first()?)));
    cheapest.map_or(0, |(role, from)| {
        (value(victim) - recapture(board, occupied.without(from), on, role, !side)).max(0)
    })
}
