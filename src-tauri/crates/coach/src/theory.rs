//! Opening theory, which a short search must not call an error. `make refit` writes `theory.bin`.

use copychess_chess::{PositionKey, is_on_named_line};
use copychess_engine::material::after;
use shakmaty::{Chess, Move, Position};

use crate::grading::{BLUNDER, MISTAKE};

/// No move counts as theory later than this.
pub const LAST_MOVE: u32 = 25;

/// The sorted [`digest`]s of the moves that masters keep playing.
static PLAYED: &[u8] = include_bytes!("theory.bin");

pub fn digest(position: &Chess, mv: Move) -> [u8; 4] {
    let [from, to] = [position, &after(position, mv)].map(|at| PositionKey::of(at).0);
    ((from ^ to.rotate_left(17)) as u32).to_be_bytes()
}

/// Whether a move that seems to lose so many points is theory all the same. Traps have names too,
/// and masters fall into some again and again, so no reputation excuses everything.
pub(crate) fn excuses(position: &Chess, mv: Move, loss: f32) -> bool {
    let is_played = || {
        PLAYED
            .as_chunks()
            .0
            .binary_search(&digest(position, mv))
            .is_ok()
    };
    let is_named = || is_on_named_line(position) && is_on_named_line(&after(position, mv));
    position.fullmoves().get() <= LAST_MOVE
        && (loss < BLUNDER && is_played() || loss < MISTAKE && is_named())
}
