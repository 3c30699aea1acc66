//! How often a model finds its player's move in games that it had not seen.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::errors::ErrorRates;

/// Plies before this one count as the opening.
const OPENING_PLIES: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Likeness {
    /// The newest games, which were held back from the model that was scored.
    pub games: u32,
    pub all: Comparison,
    /// The first five moves.
    pub opening: Comparison,
    pub later: Comparison,
    /// There were too few games, or too little to learn from them, to tune the network. Past its
    /// openings, only its habits set the model apart from others of its rating.
    pub leans_on_base: bool,
    /// None with too few positions, and on a card that an earlier release made.
    #[serde(default)]
    pub errors: Option<ErrorRates>,
}

/// Shares of positions in which the first choice was the move played.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Comparison {
    pub positions: u32,
    pub model: Share,
    /// A generic player of the same rating.
    pub generic: Share,
    /// The model's share less the generic player's.
    pub gain: Share,
}

/// A fraction or a ratio, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Share {
    pub value: f32,
    pub low: f32,
    pub high: f32,
}

/// Whether each of the two found the move at one ply.
#[derive(Clone, Copy)]
pub struct Trial {
    pub ply: usize,
    pub model: bool,
    pub generic: bool,
}

impl Likeness {
    pub(crate) fn of(
        games: &[Vec<Trial>],
        leans_on_base: bool,
        errors: Option<ErrorRates>,
    ) -> Self {
        Self {
            games: games.len() as u32,
            all: compare(games, |_| true),
            opening: compare(games, |ply| ply < OPENING_PLIES),
            later: compare(games, |ply| ply >= OPENING_PLIES),
            leans_on_base,
            errors,
        }
    }
}

fn compare(games: &[Vec<Trial>], counts: fn(usize) -> bool) -> Comparison {
    let share = |lowest: f32, outcome: fn(&Trial) -> f32| {
        let outcomes = |game: &Vec<Trial>| {
            game.iter()
                .filter(|trial| counts(trial.ply))
                .map(outcome)
                .collect()
        };
        estimate(&games.iter().map(outcomes).collect::<Vec<_>>(), lowest)
    };
    Comparison {
        positions: games
            .iter()
            .flatten()
            .filter(|trial| counts(trial.ply))
            .count() as u32,
        model: share(0.0, |trial| trial.model.into()),
        generic: share(0.0, |trial| trial.generic.into()),
        gain: share(-1.0, |trial| {
            f32::from(trial.model) - f32::from(trial.generic)
        }),
    }
}

/// Moves of one game are not independent, so the spread is taken between games,
/// unless that between moves is wider, as it can be with few games.
fn estimate(games: &[Vec<f32>], lowest: f32) -> Share {
    let count = games.iter().map(Vec::len).sum::<usize>() as f32;
    if count == 0.0 {
        return Share {
            value: 0.0,
            low: lowest,
            high: 1.0,
        };
    }
    let value = games.iter().flatten().sum::<f32>() / count;
    let deviation = |outcomes: &[f32]| {
        outcomes
            .iter()
            .map(|outcome| outcome - value)
            .sum::<f32>()
            .powi(2)
    };
    let between_games: f32 = games.iter().map(|game| deviation(game)).sum();
    // One more miss or hit keeps the interval open when every outcome was the same.
    let between_moves = 1.0
        + games
            .iter()
            .flat_map(|game| game.chunks(1))
            .map(deviation)
            .sum::<f32>();
    let margin = 1.96 * between_games.max(between_moves).sqrt() / count;
    Share {
        value,
        low: (value - margin).max(lowest),
        high: (value + margin).min(1.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(model: impl Fn(usize) -> bool) -> Vec<Trial> {
        (0..40)
            .step_by(2)
            .map(|ply| Trial {
                ply,
                model: model(ply),
                generic: ply % 4 == 0,
            })
            .collect()
    }

    #[test]
    fn opening_and_later_play_are_counted_apart() {
        let likeness = Likeness::of(&vec![game(|ply| ply < 10); 10], false, None);
        assert_eq!(
            (likeness.opening.positions, likeness.later.positions),
            (50, 150)
        );
        assert_eq!(
            (likeness.opening.model.value, likeness.later.model.value),
            (1.0, 0.0)
        );
        assert_eq!(
            (likeness.all.generic.value, likeness.all.gain.value),
            (0.5, -0.25)
        );
        assert!(likeness.opening.model.low < 1.0);
    }

    #[test]
    fn games_that_differ_widen_the_interval() {
        let width = |games: &[Vec<Trial>]| {
            let share = Likeness::of(games, false, None).all.model;
            assert_eq!(share.value, 0.5);
            share.high - share.low
        };
        let even = vec![game(|ply| ply < 20); 20];
        let streaky: Vec<_> = (0..20).map(|index| game(|_| index % 2 == 0)).collect();
        assert!((width(&even) - 0.098).abs() < 0.001);
        assert!((width(&streaky) - 0.438).abs() < 0.001);
    }
}
