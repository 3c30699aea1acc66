//! A small network that estimates what the weighted terms miss. It has one hidden layer, summed
//! from a row for each man, once as each side sees the board. `make refit` fits it.

use std::sync::LazyLock;

use multiversion::multiversion;
use shakmaty::{Board, Chess, Color, Position, Role, Square};

use super::terms::view;

pub const WIDTH: usize = 128;
pub const INPUTS: usize = 2 * 6 * 64;
const STAGES: usize = 4;
/// Those of the inputs, then each stage's output weights for the side to move and for the other.
pub const ROWS: usize = INPUTS + 2 * STAGES;
/// A hidden unit is the square of its sum, held between 0 and this.
pub const ONE: i16 = 255;
/// An output weight of this much is worth a centipawn.
pub const CENTIPAWN: i32 = 16;

/// Little-endian `i16`s.
static BYTES: &[u8; ROWS * WIDTH * 2] = include_bytes!("network.bin");
static WEIGHTS: LazyLock<Vec<i16>> = LazyLock::new(|| {
    let (pairs, _) = BYTES.as_chunks();
    pairs.iter().copied().map(i16::from_le_bytes).collect()
});

/// Calls `add` with the row of each man, as `side` sees it.
#[inline(always)]
pub fn input_rows(board: &Board, side: Color, mut add: impl FnMut(usize)) {
    let view = view(side, board.king_of(side).unwrap_or(Square::A1));
    for (owner, color) in [side, !side].into_iter().enumerate() {
        for (index, role) in Role::ALL.into_iter().enumerate() {
            for square in board.by_piece(role.of(color)) {
                add((owner * 6 + index) * 64 + (square.to_usize() ^ view));
            }
        }
    }
}

/// Each side, with the row of its output weights.
pub fn output_rows(board: &Board, turn: Color) -> [(Color, usize); 2] {
    let stage = (board.occupied().count().saturating_sub(1) / 8).min(STAGES - 1);
    [(turn, INPUTS + 2 * stage), (!turn, INPUTS + 2 * stage + 1)]
}

/// Whether the network has a say. Against a bare king it would only blur the way to the mate.
pub fn applies(board: &Board) -> bool {
    board.white().more_than_one() && board.black().more_than_one()
}

/// Centipawns to add for the side to move.
#[multiversion(targets("x86_64+avx2+bmi1+popcnt"))]
pub fn correction(position: &Chess) -> i32 {
    let board = position.board();
    if !applies(board) {
        return 0;
    }
    let (rows, _) = WEIGHTS.as_chunks::<WIDTH>();
    let mut total = 0;
    for (side, output) in output_rows(board, position.turn()) {
        let mut sums = [0_i16; WIDTH];
        input_rows(board, side, |row| {
            for (sum, weight) in sums.iter_mut().zip(&rows[row]) {
                *sum = sum.wrapping_add(*weight);
            }
        });
        for (sum, &weight) in sums.iter().zip(&rows[output]) {
            let held = (*sum).clamp(0, ONE) as u16;
            total += i32::from(((held * held + 128) >> 8) as i16) * i32::from(weight);
        }
    }
    total / (i32::from(ONE) * CENTIPAWN)
}
