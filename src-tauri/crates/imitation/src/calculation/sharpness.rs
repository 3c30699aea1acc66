//! The power to which a policy is raised for play. A plain draw errs more than the person does, as
//! it adds the model's doubt to theirs, and the less the model has calculated, the more it doubts.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::STAGES;
use crate::{embedded, sealed};

/// One value for each of [`Sharpness::RATINGS`] without calculation, then one for each stage.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Sharpness(pub [f32; Self::KNOTS]);

impl Sharpness {
    pub const RATINGS: [u16; 4] = [700, 1100, 1500, 1900];
    pub const KNOTS: usize = 4 + STAGES;

    pub(crate) fn embedded() -> Self {
        static EMBEDDED: LazyLock<Sharpness> = LazyLock::new(|| {
            sealed::decode(embedded::SHARPNESS).expect("the embedded sharpness loads")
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

    pub(crate) fn at(self, rating: u16, stages: usize) -> f32 {
        let place = Self::place(rating, stages);
        let [low, high] = [place.floor(), place.ceil()].map(|knot| self.0[knot as usize]);
        low + (high - low) * place.fract()
    }
}
