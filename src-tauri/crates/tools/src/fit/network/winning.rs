//! Labels for won positions. Stockfish's network was never taught to finish a game, and can prefer
//! a rook to a queen. These say how: win material, corner the king, and bring your own.

use copychess_engine::material::balance;
use shakmaty::{Bitboard, Board, Color, Square};

/// Past this value, material takes over from the teacher's opinion.
const WON: i32 = 1_200;
const PAWN: i32 = 200;
/// Makes it worth taking the defender's last pawn.
const BARE_KING: i32 = 300;
const STEP_TO_CORNER: i32 = 130;
const STEP_TO_KING: i32 = 55;

/// The teacher's `value` for `turn`, made to rise with the winner's material.
pub fn with_material(board: &Board, turn: Color, value: i32) -> i32 {
    let past = (value.abs() - WON).max(0);
    let lead = (value.signum() * balance(board, turn)).max(0);
    value + value.signum() * (PAWN * lead * past.min(WON / 2) / (WON / 2) - past * 2 / 3)
}

/// For `turn`, if one side has only its king and the other can force mate.
pub fn against_bare_king(board: &Board, turn: Color) -> Option<i32> {
    Color::ALL.into_iter().find_map(|winner| {
        let value = for_winner(board, winner)?;
        Some(if winner == turn { value } else { -value })
    })
}

fn for_winner(board: &Board, winner: Color) -> Option<i32> {
    let bare = board.by_color(!winner).single_square()?;
    let on_dark = (board.bishops() & Bitboard::DARK_SQUARES).any();
    let on_light = (board.bishops() & Bitboard::LIGHT_SQUARES).any();
    let corners = if board.rooks_and_queens().any() || (on_dark && on_light) {
        Bitboard::CORNERS
    } else if board.bishops().any() && board.knights().any() {
        // Bishop and knight mate only in a corner of the bishop's colour.
        Bitboard::CORNERS
            & if on_dark {
                Bitboard::DARK_SQUARES
            } else {
                Bitboard::LIGHT_SQUARES
            }
    } else {
        return None;
    };
    let steps =
        |to: Square| (bare.file().distance(to.file()) + bare.rank().distance(to.rank())) as i32;
    let cornered = 7 - corners.into_iter().map(steps).min()?;
    let near = 14 - steps(board.king_of(winner)?);
    Some(
        WON + BARE_KING
            + PAWN * balance(board, winner)
            + STEP_TO_CORNER * cornered
            + STEP_TO_KING * near,
    )
}
