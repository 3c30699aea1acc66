//! What is usual at each rating, over the board and at each speed online, and what the legends
//! were like. `make refit` writes `norms.json`.

use std::{collections::BTreeMap, sync::LazyLock};

use copychess_games::{Rating, RatingPool, RatingScale, Speed};
use serde::{Deserialize, Serialize};

use super::{
    catalogue::{Metric, TRAITS},
    tally::Tally,
};

/// A trait whose split-half correlation is lower is mostly noise.
const STABLE: f32 = 0.5;
/// How far a player's habits wander over time, as a share of how far players differ.
const DRIFT: f32 = 0.4;

/// Those with whom a player is compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Field {
    Board,
    Bullet,
    Blitz,
    Rapid,
}

impl Field {
    pub fn of(pool: RatingPool) -> Self {
        match (pool.scale, pool.speed) {
            (RatingScale::Fide, _) => Self::Board,
            (_, Some(Speed::UltraBullet | Speed::Bullet)) => Self::Bullet,
            (_, Some(Speed::Blitz) | None) => Self::Blitz,
            _ => Self::Rapid,
        }
    }

    pub fn norms(self) -> &'static FieldNorms {
        &NORMS.fields[&self]
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Norm {
    pub at_1500: f32,
    pub per_1000: f32,
    /// The ratings that the line was fitted on, beyond which it is not followed.
    pub ratings: (u16, u16),
    /// The standard deviation among players of one rating, without what chance adds.
    pub spread: f32,
    /// One player's standard error after a single occasion.
    pub noise: f32,
    /// The correlation between players' odd and even games, after allowing for rating.
    pub stability: f32,
    /// How many players it was measured on.
    pub players: usize,
}

/// Where a player stands among their peers, in standard deviations.
pub(super) struct Standing {
    /// Drawn toward zero, the more so the smaller the sample.
    pub estimate: f32,
    /// The share of the estimate that the sample has earned, from 0 to 1.
    pub weight: f32,
}

/// From 1 to 99, for so many standard deviations above the mean.
pub(super) fn percentile(z: f32) -> u8 {
    // Within 0.02 of a percentile of the normal distribution function.
    let below = 1.0 / (1.0 + (-1.5976 * z - 0.070_566 * z.powi(3)).exp());
    (100.0 * below).round().clamp(1.0, 99.0) as u8
}

impl Standing {
    pub fn percentile(&self) -> u8 {
        percentile(self.estimate)
    }

    /// The percentiles between which it lies, nine times in ten.
    pub fn interval(&self) -> (u8, u8) {
        let margin = 1.645 * (1.0 - self.weight).sqrt();
        (
            percentile(self.estimate - margin),
            percentile(self.estimate + margin),
        )
    }
}

impl Norm {
    /// `rating` is on the common scale.
    pub fn typical(&self, rating: u16) -> f32 {
        let rating = rating.clamp(self.ratings.0, self.ratings.1);
        (self.at_1500 + self.per_1000 * (f32::from(rating) - 1500.0) / 1000.0).max(0.0)
    }

    pub(super) fn is_stable(&self) -> bool {
        self.stability >= STABLE
    }

    pub(super) fn standing(&self, tally: Tally, rating: u16) -> Option<Standing> {
        let weight = 1.0 / (1.0 + (self.standard_error(tally) / self.spread).powi(2));
        Some(Standing {
            estimate: weight * (tally.mean()? - self.typical(rating)) / self.spread,
            weight,
        })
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

/// By trait id.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct FieldNorms(pub BTreeMap<String, Norm>);

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Norms {
    pub fields: BTreeMap<Field, FieldNorms>,
    /// For each legend and trait id, how far they lie above the legends' mean, in the legends'
    /// standard deviations.
    pub legends: BTreeMap<String, BTreeMap<String, f32>>,
}

static NORMS: LazyLock<Norms> = LazyLock::new(|| {
    serde_json::from_str(include_str!("norms.json")).expect("the embedded norms are valid")
});

impl FieldNorms {
    pub(super) fn of(&self, index: usize) -> Option<Norm> {
        self.0.get(TRAITS[index].id).copied()
    }

    /// How unlike `usual` the `tallies` are: a mean of squared surprises over the
    /// traits that need no opening moves, clock or search.
    pub fn distance(&self, tallies: &[Tally], usual: impl Fn(usize) -> Option<f32>) -> Option<f32> {
        let comparable = (0..TRAITS.len())
            .filter(|&index| matches!(TRAITS[index].metric, Metric::Move(_) | Metric::Result(_)));
        let surprises =
            comparable.filter_map(|index| self.of(index)?.surprise(tallies[index], usual(index)?));
        let squares: Vec<f32> = surprises.map(|surprise| surprise * surprise).collect();
        (!squares.is_empty()).then(|| squares.iter().sum::<f32>() / squares.len() as f32)
    }
}

/// The legend who leans among legends most as this play does among its peers. Only the direction
/// counts, or the most extreme legend would be nearest to anyone who stands out at all.
pub(super) fn nearest_legend(tallies: &[Tally], rating: Rating) -> Option<String> {
    let norms = Field::of(rating.pool).norms();
    let likeness = |leanings: &BTreeMap<String, f32>| {
        let of_moves =
            (0..TRAITS.len()).filter(|&index| matches!(TRAITS[index].metric, Metric::Move(_)));
        let pairs = of_moves.filter_map(|index| {
            Some((
                norms
                    .of(index)?
                    .standing(tallies[index], rating.common())?
                    .estimate,
                leanings.get(TRAITS[index].id)?,
            ))
        });
        let (along, length) = pairs.fold((0.0, 0.0), |sum, (own, theirs)| {
            (sum.0 + own * theirs, sum.1 + theirs * theirs)
        });
        (along > 0.0).then(|| along / f32::sqrt(length))
    };
    let alike = NORMS
        .legends
        .iter()
        .filter_map(|(name, leanings)| Some((name, likeness(leanings)?)));
    alike
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(name, _)| name.clone())
}
