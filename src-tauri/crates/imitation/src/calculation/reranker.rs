//! A small network that corrects each move's score. One says what a person makes of a calculation,
//! and another weighs the opening books.

use std::sync::LazyLock;

use multiversion::multiversion;
use serde::{Deserialize, Serialize};

use super::{INPUTS, Inputs};
use crate::{embedded, sealed};

pub const HIDDEN: usize = 32;

/// A row of [`HIDDEN`] weights for each input, then the biases, then the output's weights.
#[derive(Clone, Serialize, Deserialize)]
pub struct Reranker(pub Vec<[f32; HIDDEN]>);

impl Reranker {
    pub const BIASES: usize = INPUTS;
    pub const OUTPUT: usize = INPUTS + 1;

    /// One that corrects nothing.
    pub fn none() -> Self {
        Self(vec![[0.0; HIDDEN]; Self::OUTPUT + 1])
    }

    pub(crate) fn embedded() -> &'static Self {
        static EMBEDDED: LazyLock<Reranker> = LazyLock::new(|| {
            sealed::decode(embedded::RERANKER).expect("the embedded re-ranker loads")
        });
        &EMBEDDED
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        sealed::encode(self)
    }

    /// The hidden units, and what is added to the move's log-probability.
    pub fn forward(&self, inputs: &Inputs) -> ([f32; HIDDEN], f32) {
        forward(&self.0, inputs)
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn forward(rows: &[[f32; HIDDEN]], inputs: &Inputs) -> ([f32; HIDDEN], f32) {
    let mut hidden = rows[Reranker::BIASES];
    for (input, row) in inputs.iter().zip(rows) {
        for (unit, weight) in hidden.iter_mut().zip(row) {
            *unit += input * weight;
        }
    }
    let hidden = hidden.map(|sum| sum.max(0.0));
    let terms = hidden.iter().zip(&rows[Reranker::OUTPUT]);
    (hidden, terms.map(|(unit, weight)| unit * weight).sum())
}
