//! The evaluation: an efficiently updatable neural network (NNUE) with one hidden layer, summed
//! once as each side sees the board. `make refit PARTS=network` trains it.

mod accumulator;
mod inputs;
mod network;

pub(crate) use self::accumulator::Accumulators;
pub use self::{
    inputs::{INPUTS, PLACEMENTS, STAGES, View, stage},
    network::{Network, ONE, OUTPUT_SHIFT, Row, WIDTH},
};
