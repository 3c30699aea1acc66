//! The power to which a policy is raised for play. A plain draw errs more than the person does, as
//! it adds the model's doubt to theirs, and the less the model has calculated, the more it doubts.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{CandidateSearch, STAGES};
use crate::{embedded, sealed, softmax::log_softmax};

/// One value for each of [`InverseTemperatures::RATINGS`] without calculation, then one for each stage.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct InverseTemperatures(pub [f32; Self::KNOTS]);

impl InverseTemperatures {
    pub const RATINGS: [u16; 4] = [700, 1100, 1500, 1900];
    pub const KNOTS: usize = 4 + STAGES;

    fn embedded() -> Self {
        static EMBEDDED: LazyLock<InverseTemperatures> = LazyLock::new(|| {
            sealed::decode(embedded::TEMPERATURE).expect("the embedded temperatures load")
        });
        *EMBEDDED
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        sealed::encode(self)
    }

    /// Where a decision lies among the knots: between two, if it has no calculation.
    pub fn place(rating: u16, stages: usize) -> f32 {
        let [first, second, .., last] = Self::RATINGS;
        match stages {
            0 => f32::from(rating.clamp(first, last) - first) / f32::from(second - first),
            _ => (Self::RATINGS.len() + stages - 1) as f32,
        }
    }

    fn at(self, rating: u16, stages: usize) -> f32 {
        let place = Self::place(rating, stages);
        let [low, high] = [place.floor(), place.ceil()].map(|knot| self.0[knot as usize]);
        low + (high - low) * place.fract()
    }
}

/// What turns the odds of one decision into those that are drawn from.
pub struct Temperature {
    power: f32,
    /// By [`CandidateSearch::loss_penalty`]; empty without a calculation.
    loss_penalty: Vec<f32>,
}

impl Temperature {
    pub const NONE: Self = Self {
        power: 1.0,
        loss_penalty: Vec::new(),
    };

    pub(crate) fn of(rating: u16, search: Option<&CandidateSearch>) -> Self {
        Self {
            power: InverseTemperatures::embedded()
                .at(rating, search.map_or(0, CandidateSearch::stages)),
            loss_penalty: search.map_or_else(Vec::new, |it| it.loss_penalty(rating).collect()),
        }
    }

    /// From scores to log-probabilities.
    pub fn apply(&self, scores: &[f32]) -> Vec<f32> {
        let loss_penalty = self.loss_penalty.iter().chain(std::iter::repeat(&0.0));
        let sharpen = |(score, loss_penalty): (&f32, &f32)| score * self.power + loss_penalty;
        log_softmax(scores.iter().zip(loss_penalty).map(sharpen).collect())
    }
}
