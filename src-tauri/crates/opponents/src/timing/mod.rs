//! How long a person thinks: a linear model of the time's logarithm, learned
//! from all players and then moved toward one.

mod features;
pub mod ridge;

use std::{sync::LazyLock, time::Duration};

use copychess_chess::Game;
use copychess_games::{PlayerGame, prelude::*};
use copychess_imitation::Imitator;
use rand::{Rng, RngExt};
use rand_distr::StandardNormal;
use shakmaty::{Color, Move};

pub use self::features::{FEATURES, Features};
use self::features::{MoveContext, log_think};

const GAMES_TO_FIT: usize = 25;
/// In moves: how much evidence takes a weight halfway from everyone's to the player's.
const RIDGE_PENALTY: f64 = 60.0;
/// The standard deviation of a real log think-time around the predicted one.
const SPREAD: f32 = 0.45;
const SHORTEST_SECONDS: f32 = 0.25;
const LARGEST_SHARE_OF_CLOCK: f32 = 0.15;
/// A move from the repertoire takes this share of the time, and no more than `IN_BOOK_AT_MOST`.
const IN_BOOK: f32 = 0.6;
const IN_BOOK_AT_MOST: Duration = Duration::from_secs(2);

static EVERYONE: LazyLock<Vec<f32>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("weights.json")).expect("the embedded weights are JSON")
});

/// One player's model of think-times.
pub struct Timing {
    weights: Vec<f32>,
    rating: u16,
    /// Tells how hard a choice is. A player's own model would find their old games too easy.
    typical: Imitator,
}

impl Timing {
    /// Fitted to the newest of `games` that have clocks.
    pub fn of(rating: u16, games: &[PlayerGame]) -> Self {
        let mut timing = Self {
            weights: EVERYONE.clone(),
            rating,
            typical: Imitator::generic_by_pattern(rating),
        };
        let newest = games.iter().rev().filter(|played| is_timed(&played.game));
        let samples: Vec<_> = newest
            .take(GAMES_TO_FIT)
            .flat_map(|played| timing.samples(&played.game, played.side))
            .collect();
        if !samples.is_empty() {
            timing.weights = ridge::fit(samples.into_iter(), &EVERYONE, RIDGE_PENALTY);
        }
        timing
    }

    /// None when there is no legal move.
    pub(crate) fn consider<'a>(&'a self, so_far: &'a Game) -> Option<ThinkTime<'a>> {
        let policy = self.typical.policy(so_far);
        policy.first()?;
        let context = MoveContext {
            game: so_far,
            ply: so_far.plies.len(),
            position: so_far.final_position(),
            policy,
            rating: self.rating,
        };
        Some(ThinkTime {
            timing: self,
            context,
        })
    }

    /// The features and the real log think-time of each timed move of `side`.
    pub fn samples(&self, game: &Game, side: Color) -> Vec<(Features, f32)> {
        let Some(control) = game.time_control_of(side) else {
            return Vec::new();
        };
        let positions: Vec<_> = game.positions().collect();
        let sample = |(ply, policy): (usize, _)| {
            let real = log_think(game, ply, control.increment)?;
            let (position, played) = positions[ply].clone();
            let context = MoveContext {
                game,
                ply,
                position,
                policy,
                rating: self.rating,
            };
            Some((context.features(played.mv), real))
        };
        let policy = self.typical.policy_by_ply(game, Some(side));
        policy.into_iter().filter_map(sample).collect()
    }

    /// The logarithm of one more than the seconds expected.
    pub fn predict(&self, features: &Features) -> f32 {
        let terms = features.iter().zip(&self.weights);
        terms.map(|(feature, weight)| feature * weight).sum()
    }
}

/// Whether a game has a time control and clock readings.
pub fn is_timed(game: &Game) -> bool {
    game.time_control().is_some() && game.plies.last().is_some_and(|ply| ply.clock.is_some())
}

/// The time that one choice will take.
pub(crate) struct ThinkTime<'a> {
    timing: &'a Timing,
    context: MoveContext<'a>,
}

impl ThinkTime<'_> {
    pub fn pause(&self, mv: Move, rng: &mut impl Rng) -> Duration {
        let expected = self.timing.predict(&self.context.features(mv));
        // Reflexes vary less than thought does.
        let spread = SPREAD * expected.clamp(0.3, 1.0);
        let luck = rng.sample::<f32, _>(StandardNormal).clamp(-2.5, 2.5);
        let seconds = (expected + spread * luck).exp_m1().max(SHORTEST_SECONDS);
        let affordable = self.context.seconds_left(2) * LARGEST_SHARE_OF_CLOCK;
        Duration::from_secs_f32(seconds.min(affordable))
    }

    pub fn pause_in_book(&self, mv: Move, rng: &mut impl Rng) -> Duration {
        self.pause(mv, rng).mul_f32(IN_BOOK).min(IN_BOOK_AT_MOST)
    }
}
