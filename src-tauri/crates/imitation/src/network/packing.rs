//! Weights in few bytes: whole numbers of a step, compressed.

use serde::{Deserialize, Serialize};

use crate::sealed::{compress, compress_tightly, decompress};

#[derive(Clone, Serialize, Deserialize)]
pub struct Packed {
    step: f32,
    bytes: Vec<u8>,
}

fn in_steps(weights: impl IntoIterator<Item = f32>, step: f32) -> Vec<i16> {
    let steps = weights
        .into_iter()
        .map(|weight| (weight / step).round() as i16);
    steps.collect()
}

impl Packed {
    pub fn new(weights: impl IntoIterator<Item = f32>, step: f32) -> Self {
        let bytes = compress(&in_steps(weights, step));
        Self { step, bytes }
    }

    /// For a finished model, which travels between devices.
    pub fn tight(weights: impl IntoIterator<Item = f32>, step: f32) -> Self {
        let bytes = compress_tightly(&in_steps(weights, step));
        Self { step, bytes }
    }

    /// Finely enough for the small changes that one player's games make.
    pub fn of_change(change: impl IntoIterator<Item = f32>) -> Self {
        Self::new(change, 1.0 / 1024.0)
    }

    /// Rounded to steps `factor` times as long, which takes fewer bytes.
    pub fn coarsen(&mut self, factor: f32) {
        if let Some(weights) = self.weights() {
            *self = Self::tight(weights, self.step * factor);
        }
    }

    /// None if the bytes are damaged.
    pub fn weights(&self) -> Option<Vec<f32>> {
        const MAX_BYTES: usize = 64 << 20;
        let steps: Vec<i16> = decompress(&self.bytes, MAX_BYTES)?;
        let is_sane = self.step.abs() <= 1.0;
        is_sane.then(|| {
            steps
                .into_iter()
                .map(|steps| f32::from(steps) * self.step)
                .collect()
        })
    }
}
