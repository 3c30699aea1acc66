//! Whether a man is safe where it stands.

use shakmaty::{Bitboard, Board, Color, Square, attacks};

use crate::material::value;

pub(super) fn worth(board: &Board, square: Square) -> i32 {
    board.role_at(square).map_or(0, value)
}

/// The enemies that attack the man on `square`.
pub(super) fn attackers(board: &Board, square: Square) -> Bitboard {
    board.color_at(square).map_or(Bitboard::EMPTY, |color| {
        board.attacks_to(square, !color, board.occupied())
    })
}

/// Nothing would recapture, even from behind an attacker.
pub(super) fn is_loose(board: &Board, square: Square) -> bool {
    let seen_through = board.occupied() & !(attackers(board, square) & board.sliders());
    board
        .color_at(square)
        .is_some_and(|color| board.attacks_to(square, color, seen_through).is_empty())
}

/// Attacked while loose, or by something cheaper.
pub(super) fn is_en_prise(board: &Board, square: Square) -> bool {
    let loose = is_loose(board, square);
    attackers(board, square)
        .into_iter()
        .any(|attacker| loose || worth(board, attacker) < worth(board, square))
}

/// Each man of `color` that is pinned to its king, with the man that pins it.
pub(super) fn pins(board: &Board, color: Color) -> impl Iterator<Item = (Square, Square)> {
    board.king_of(color).into_iter().flat_map(move |king| {
        let enemies = board.by_color(!color);
        let snipers = board.attacks_to(king, !color, enemies) & board.sliders();
        snipers.into_iter().filter_map(move |sniper| {
            Some((
                (attacks::between(king, sniper) & board.occupied()).single_square()?,
                sniper,
            ))
        })
    })
}
