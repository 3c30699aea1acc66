//! Moves as people type and hear them.

mod illegal;
#[cfg(test)]
mod properties;
mod typed;
pub(super) mod words;

pub(crate) use typed::{TypedMove, read_move};
