//! From a row of features to the odds of each level.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::LEVELS;

/// Up to this many plies, a game is weighed as an opening.
pub(super) const SHORT: usize = 24;

/// A softmax over the levels, driven by one linear score of strength.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Scale {
    pub weights: Vec<f32>,
    /// For each level, how its odds grow with strength.
    pub slopes: [f32; LEVELS],
    pub offsets: [f32; LEVELS],
    /// How much the fit of a level's own n-grams adds to its odds.
    pub own_ngrams: f32,
    pub over_the_board: BoardLine,
    /// The same from [`Self::ngram_strength`].
    pub ngrams_over_the_board: BoardLine,
}

impl Scale {
    pub fn strength(&self, features: &[f32]) -> f32 {
        self.weights
            .iter()
            .zip(features)
            .map(|(weight, feature)| weight * feature)
            .sum()
    }

    /// By the n-grams' features alone.
    pub fn ngram_strength(&self, features: &[f32]) -> f32 {
        let terms = self.slopes.iter().zip(features);
        terms.map(|(slope, fit)| slope * fit).sum()
    }

    pub fn odds(&self, features: &[f32]) -> [f32; LEVELS] {
        let strength = self.strength(features);
        softmax(std::array::from_fn(|level| {
            self.offsets[level] + self.slopes[level] * strength + self.own_ngrams * features[level]
        }))
    }
}

/// How much better than the others each level's n-grams fit, from their total surprisals.
pub(super) fn ngram_fits(totals: [f32; LEVELS]) -> [f32; LEVELS] {
    let mean = totals.iter().sum::<f32>() / LEVELS as f32;
    totals.map(|total| (mean - total).asinh())
}

pub(super) fn softmax(scores: [f32; LEVELS]) -> [f32; LEVELS] {
    let highest = scores.into_iter().fold(f32::MIN, f32::max);
    let weights = scores.map(|score| (score - highest).exp());
    weights.map(|weight| weight / weights.iter().sum::<f32>())
}

/// From a scale's strength to the rating of those who play so over the board. With hours to think
/// they play like far stronger blitz players, and differ less.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct BoardLine {
    pub intercept: f32,
    pub slope: f32,
    /// The standard deviation of the real ratings around the line.
    pub spread: f32,
}

/// By whether one side is judged or both, then by whether the game is longer
/// than [`SHORT`]. `make refit` writes them.
pub(super) static SCALES: LazyLock<[[Scale; 2]; 2]> = LazyLock::new(|| {
    serde_json::from_str(include_str!("scales.json")).expect("the embedded scales are valid")
});
