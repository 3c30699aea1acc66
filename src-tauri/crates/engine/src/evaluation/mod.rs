//! The static evaluation: a weighted sum of [`terms`], with a middlegame and an
//! endgame weight for each. Long searches add the [`network`]'s correction.

pub mod network;
mod terms;

use multiversion::multiversion;
use shakmaty::{Bitboard, Board, Chess, Color, Position, Square};
pub use terms::{TEMPO, TERM_COUNT, terms};

use crate::material;

/// The [`phase`] of the starting position.
pub const FULL_PHASE: i32 = 24;
const FULL_SCALE: i32 = 16;

/// Little-endian `i16` pairs: the middlegame weight, then the endgame weight.
static WEIGHTS: &[u8; TERM_COUNT * 4] = include_bytes!("weights.bin");

/// Centipawns for the side to move, without any search.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn evaluate(position: &Chess) -> i32 {
    let (weights, _) = WEIGHTS.as_chunks::<4>();
    let (mut middlegame, mut endgame) = (0, 0);
    terms(position, &mut |term, count| {
        let [a, b, c, d] = weights[term];
        middlegame += count * i32::from(i16::from_le_bytes([a, b]));
        endgame += count * i32::from(i16::from_le_bytes([c, d]));
    });
    let board = position.board();
    let phase = phase(board);
    let blended = (middlegame * phase + endgame * (FULL_PHASE - phase)) / FULL_PHASE;
    let leader = Color::from_white(blended > 0);
    let lead = (blended.abs() + cornering(board, leader)) * scale(board, leader) / FULL_SCALE;
    if leader == position.turn() {
        lead
    } else {
        -lead
    }
}

/// [`FULL_PHASE`] with all pieces on the board, 0 with only pawns.
pub fn phase(board: &Board) -> i32 {
    let minors = (board.knights() | board.bishops()).count();
    ((minors + 2 * board.rooks().count() + 4 * board.queens().count()) as i32).min(FULL_PHASE)
}

/// Whether the weights alone decide the evaluation, whoever leads.
pub fn is_linear(board: &Board) -> bool {
    Color::ALL
        .into_iter()
        .all(|side| scale(board, side) == FULL_SCALE && cornering(board, side) == 0)
}

/// Shrinks a lead that seldom wins.
fn scale(board: &Board, leader: Color) -> i32 {
    let ours = board.by_color(leader);
    if (ours & board.pawns()).is_empty() {
        let their_pawns = (board.pawns() & !ours).count() as i32;
        let only_knights = (ours & board.sliders()).is_empty() && ours.count() <= 3;
        if only_knights || material::balance(board, leader) + their_pawns <= 3 {
            return 2;
        }
    }
    let bishops = board.bishops();
    let opposite_bishops = phase(board) == 2
        && (bishops & ours).count() == 1
        && (bishops & Bitboard::DARK_SQUARES).count() == 1
        && bishops.count() == 2;
    if opposite_bishops {
        FULL_SCALE / 2
    } else {
        FULL_SCALE
    }
}

/// Drives a bare king to the edge, where the search can find the mate.
fn cornering(board: &Board, leader: Color) -> i32 {
    let (Some(bare), Some(king)) = (
        board.by_color(!leader).single_square(),
        board.king_of(leader),
    ) else {
        return 0;
    };
    if (board.by_color(leader) & board.sliders()).is_empty() {
        return 0;
    }
    let steps =
        |a: Square, b: Square| (a.file().distance(b.file()) + a.rank().distance(b.rank())) as i32;
    let from_centre = Bitboard::CENTER
        .into_iter()
        .map(|centre| steps(bare, centre))
        .min();
    60 * from_centre.unwrap_or(0) + 25 * (15 - steps(bare, king))
}
