//! What the two fits of the engine's evaluation aim at.

use copychess_engine::{WIN_SLOPE, material};
use shakmaty::{Chess, Position};

/// The winning chances, from 0 to 1.
pub fn chances(centipawns: f32) -> f32 {
    1.0 / (1.0 + (-WIN_SLOPE * centipawns).exp())
}

/// Whether nothing can be won at once. Only such evaluations end a line of the search.
pub fn is_quiet(position: &Chess) -> bool {
    !position.is_check()
        && position
            .legal_moves()
            .iter()
            .all(|&mv| material::exchange(position, mv) <= 0)
}
