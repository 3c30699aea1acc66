//! Piece values and static exchange evaluation.

use shakmaty::{Bitboard, Board, Color, Move, Role, Square};

/// In centipawns. Minor pieces are equal, so that trading them reads as even.
pub fn value(role: Role) -> i32 {
    [100, 300, 300, 500, 900, 20_000][role as usize - 1]
}

/// The material that `mv` wins outright.
pub fn gain(mv: Move) -> i32 {
    mv.capture().map_or(0, value)
        + mv.promotion()
            .map_or(0, |role| value(role) - value(Role::Pawn))
}

pub fn cheapest(board: &Board, pieces: Bitboard) -> Option<(Role, Square)> {
    if pieces.is_empty() {
        return None;
    }
    Role::ALL
        .into_iter()
        .find_map(|role| Some((role, (pieces & board.by_role(role)).first()?)))
}

/// What `side` wins by starting captures on `square`, where a piece worth
/// `prize` stands. Pins are ignored.
pub fn see_on_square(
    board: &Board,
    square: Square,
    side: Color,
    occupied: Bitboard,
    prize: i32,
) -> i32 {
    let attackers = board.attacks_to(square, side, occupied) & occupied;
    cheapest(board, attackers).map_or(0, |(role, from)| {
        (prize - see_on_square(board, square, !side, occupied.without(from), value(role))).max(0)
    })
}

/// The net material of `mv` once the captures on its square are played out.
pub fn exchange(board: &Board, mover: Color, mv: Move) -> i32 {
    let (Some(from), false) = (mv.from(), mv.is_castle()) else {
        return 0;
    };
    let prize = value(mv.promotion().unwrap_or(mv.role()));
    gain(mv)
        - see_on_square(
            board,
            mv.to(),
            !mover,
            board.occupied().without(from),
            prize,
        )
}
