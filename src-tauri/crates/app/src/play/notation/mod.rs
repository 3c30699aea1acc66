//! Moves as people type and hear them.

mod illegal;
#[cfg(test)]
mod properties;
mod typed;
pub(crate) mod words;

pub(crate) use typed::{Entry, TypedMove, read_move};
