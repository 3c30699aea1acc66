//! Where a game, a player or a group of players stands on the axes. `make refit` writes `axes.json`.

use std::{collections::BTreeMap, sync::LazyLock};

use copychess_chess::Game;
use copychess_games::{PlayerGame, prelude::*};
use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Color};
use ts_rs::TS;

use super::{
    axes::AXES,
    course::Course,
    norms::{Field, Standing},
};
use crate::replay::Replay;

/// A shorter game is a forfeit or an accident.
const MIN_PLIES: usize = 16;

/// A constant, the colour, both ratings in thousands above 2000, their gap, and the square of the own.
pub type Circumstances = [f32; 6];

/// One side's counts in one game.
pub struct SideCounts {
    pub field: Field,
    pub circumstances: Circumstances,
    /// For each axis.
    pub counts: [Vec<f32>; AXES.len()],
}

/// What is usual on one axis in one field.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AxisNorm {
    /// What each of the circumstances adds.
    pub expected: Circumstances,
    /// The standard deviations among players, and among one player's games.
    pub spread: f32,
    pub noise: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FittedAxis {
    pub weights: Vec<f32>,
    pub norms: BTreeMap<Field, AxisNorm>,
}

static FITTED: LazyLock<Vec<FittedAxis>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("axes.json")).expect("the embedded axes are valid")
});

pub fn dot(one: &[f32], other: &[f32]) -> f32 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

fn shows_style(game: &Game) -> bool {
    game.start == Chess::new() && game.given_plies() == 0 && game.plies.len() >= MIN_PLIES
}

impl SideCounts {
    /// `rating`, on the common scale, stands in for any that the game lacks.
    pub fn of(game: &Game, side: Color, rating: u16) -> Option<Self> {
        shows_style(game).then(|| {
            let replay = Replay::new(game);
            Self::from_course(&Course::new(&replay, side), game, side, rating)
        })
    }

    fn from_course(course: &Course<'_>, game: &Game, side: Color, rating: u16) -> Self {
        // The fit saw few players beyond these ratings.
        let scaled = |rating: u16| (f32::from(rating.clamp(900, 2900)) - 2000.0) / 1000.0;
        let own = game.common_rating(side).unwrap_or(rating);
        let [own, theirs] = [own, game.common_rating(!side).unwrap_or(own)].map(scaled);
        let colour = f32::from(side.is_white());
        Self {
            field: Field::of(game.rating_pool()),
            circumstances: [1.0, colour, own, theirs, (own - theirs).abs(), own * own],
            counts: AXES.map(|axis| axis.counts.iter().map(|count| count(course)).collect()),
        }
    }

    /// How far the game lies above what its circumstances explain.
    pub fn residual(&self, index: usize, axis: &FittedAxis) -> f32 {
        dot(&axis.weights, &self.counts[index])
            - dot(&axis.norms[&self.field].expected, &self.circumstances)
    }
}

/// One game on one axis, in standard deviations among players.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub value: f32,
    /// How far chance moves it.
    pub noise: f32,
}

/// One game on every axis.
pub(super) struct Placed {
    pub readings: [Reading; AXES.len()],
    /// What shows that it lies on that side of the usual.
    pub evidence: [Option<String>; AXES.len()],
}

impl Placed {
    pub fn of(PlayerGame { game, side }: &PlayerGame, rating: u16) -> Option<Self> {
        let replay = shows_style(game).then(|| Replay::new(game))?;
        let course = Course::new(&replay, *side);
        let counts = SideCounts::from_course(&course, game, *side, rating);
        let readings: [_; AXES.len()] = std::array::from_fn(|index| {
            let norm = &FITTED[index].norms[&counts.field];
            Reading {
                value: counts.residual(index, &FITTED[index]) / norm.spread,
                noise: norm.noise / norm.spread,
            }
        });
        let evidence = |index: usize| (AXES[index].evidence)(&course, readings[index].value > 0.0);
        Some(Self {
            evidence: std::array::from_fn(evidence),
            readings,
        })
    }
}

impl Reading {
    /// Among single games rather than among players.
    pub fn among_games(self) -> f32 {
        self.value / self.noise.hypot(1.0)
    }

    /// Several readings of one thing as one. None if there are none.
    pub fn pooled(readings: impl IntoIterator<Item = Self>) -> Option<Self> {
        let (sum, precision) = readings.into_iter().fold((0.0, 0.0), |(sum, all), it| {
            let precision = it.noise.powi(-2);
            (sum + precision * it.value, all + precision)
        });
        (precision > 0.0).then(|| Self {
            value: sum / precision,
            noise: f32::powf(precision, -0.5),
        })
    }

    /// A player's reading as one of their group, whose members differ as players do.
    pub fn of_member(self) -> Self {
        Self {
            noise: self.noise.hypot(1.0),
            ..self
        }
    }

    pub fn standing(self) -> Standing {
        let weight = 1.0 / (1.0 + self.noise * self.noise);
        Standing {
            estimate: weight * self.value,
            weight,
        }
    }
}

/// A percentile among players of the rating, drawn toward 50 by a small sample.
#[derive(Clone, Copy, Serialize, TS)]
pub struct AxisPlace {
    pub percentile: u8,
    /// The percentiles between which it lies, nine times in ten.
    pub interval: (u8, u8),
}

impl AxisPlace {
    /// Without a reading, anything is possible.
    pub(super) fn of(reading: Option<Reading>) -> Self {
        let unknown = Standing {
            estimate: 0.0,
            weight: 0.0,
        };
        let standing = reading.map_or(unknown, Reading::standing);
        Self {
            percentile: standing.percentile(),
            interval: standing.interval(),
        }
    }

    /// How far the whole interval lies from the middle; not above 0 if it takes the middle in.
    pub(super) fn clearness(self) -> i32 {
        (i32::from(self.interval.0) - 50).max(50 - i32::from(self.interval.1))
    }

    /// Whether it is worth a word. Many games make a slight leaning clear too.
    pub(super) fn is_marked(self) -> bool {
        self.clearness() > 0 && self.percentile.abs_diff(50) >= 15
    }

    /// The index of the nearer pole.
    pub(super) fn pole(self) -> usize {
        usize::from(self.percentile > 50)
    }
}

impl super::Axis {
    /// As a row of a report in plain text.
    pub(super) fn line(&self, place: AxisPlace) -> String {
        let ([low, high], (from, to)) = (self.poles, place.interval);
        let poles = format!("{low} (0) to {} (100)", high.to_lowercase());
        format!("  {poles:<36} {:>2} ({from} to {to})", place.percentile)
    }
}
