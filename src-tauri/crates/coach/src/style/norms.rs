//! What is usual at each rating, and what the legends were like.
//! `make refit` writes `norms.json`.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::{Deserialize, Serialize};

use super::{
    catalogue::{Metric, TRAITS},
    tally::Tally,
};

/// A trait whose split-half correlation is lower is mostly noise.
const STABLE: f32 = 0.5;
/// How far a player's habits wander over time, as a share of how far players differ.
const DRIFT: f32 = 0.4;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Norm {
    pub at_1500: f32,
    pub per_1000: f32,
    /// The standard deviation among players of one rating.
    pub spread: f32,
    /// One player's standard error after a single occasion.
    pub noise: f32,
    /// The correlation between players' odd and even games, after allowing for rating.
    pub stability: f32,
    /// How many players it was measured on.
    pub players: usize,
}

impl Norm {
    /// The line is not followed beyond the ratings that it was fitted on.
    pub fn typical(&self, rating: u16) -> f32 {
        (self.at_1500 + self.per_1000 * (f32::from(rating.clamp(950, 2500)) - 1500.0) / 1000.0)
            .max(0.0)
    }

    pub(super) fn is_stable(&self) -> bool {
        self.stability >= STABLE
    }

    /// From 1 to 99, taking players of one rating to be normally distributed.
    pub(super) fn percentile(&self, value: f32, rating: u16) -> u8 {
        let z = (value - self.typical(rating)) / self.spread;
        // Within 0.02 of a percentile of the normal distribution function.
        let below = 1.0 / (1.0 + (-1.5976 * z - 0.070_566 * z.powi(3)).exp());
        (100.0 * below).round().clamp(1.0, 99.0) as u8
    }

    /// How far chance alone moves the mean of `tally`.
    pub(super) fn standard_error(&self, tally: Tally) -> f32 {
        self.noise / (tally.occasions as f32).sqrt()
    }

    /// How many standard deviations `tally` lies above a player's `usual`.
    pub(super) fn surprise(&self, tally: Tally, usual: f32) -> Option<f32> {
        Some((tally.mean()? - usual) / self.standard_error(tally).hypot(DRIFT * self.spread))
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Norms {
    /// By trait id.
    pub traits: BTreeMap<String, Norm>,
    /// For each legend and trait id, how far they lie above the legends' mean.
    pub legends: BTreeMap<String, BTreeMap<String, f32>>,
}

/// The embedded norms.
pub static NORMS: LazyLock<Norms> = LazyLock::new(|| {
    serde_json::from_str(include_str!("norms.json")).expect("the embedded norms are valid")
});

impl Norms {
    pub(super) fn of(&self, index: usize) -> Norm {
        self.traits[TRAITS[index].id]
    }

    /// How unlike `usual` the `tallies` are: a mean of squared surprises over the
    /// traits that need no opening moves, clock or search.
    pub fn distance(&self, tallies: &[Tally], usual: impl Fn(usize) -> Option<f32>) -> Option<f32> {
        let comparable = (0..TRAITS.len())
            .filter(|&index| matches!(TRAITS[index].metric, Metric::Move(_) | Metric::Result(_)));
        let surprises =
            comparable.filter_map(|index| self.of(index).surprise(tallies[index], usual(index)?));
        let squares: Vec<f32> = surprises.map(|surprise| surprise * surprise).collect();
        (!squares.is_empty()).then(|| squares.iter().sum::<f32>() / squares.len() as f32)
    }

    /// The legend who stands out among legends as this play does among players of `rating`.
    pub(super) fn nearest_legend(&self, tallies: &[Tally], rating: u16) -> Option<String> {
        let distances = self.legends.iter().filter_map(|(name, leanings)| {
            let scaled = |index: usize| {
                Some(self.of(index).typical(rating) + leanings.get(TRAITS[index].id)?)
            };
            Some((name, self.distance(tallies, scaled)?))
        });
        distances
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(name, _)| name.clone())
    }
}
