//! Resigning, and offering and answering draws.

mod buckets;

use std::sync::LazyLock;

use copychess_chess::Game;
use copychess_games::PlayerGame;
use rand::{Rng, RngExt};
use shakmaty::{Color, Position};

pub use self::buckets::{BUCKETS, EndingCounts};
use self::buckets::{EvalBucket, eval, stage};

/// Where each row of `rates.json` after the first starts.
pub const RATING_BANDS: [u16; 4] = [1200, 1600, 2000, 2400];
const GAMES_TO_FIT: usize = 150;
/// Others of the player's rating count as this many of the player's own endings.
const TRUST: f32 = 2.0;
/// A one-ply search can take a sacrifice for a loss, so any decision is checked by this search.
const VERIFICATION_NODES: u64 = 15_000;
/// At each stage, the best evaluation in which an ordinary player takes a draw.
const TAKES_DRAW_BELOW: [f32; 4] = [-100.0, -50.0, 30.0, 60.0];
const ORDINARY_DRAW_RATE: f32 = 0.003;

static BY_RATING: LazyLock<[[f32; BUCKETS]; RATING_BANDS.len() + 1]> = LazyLock::new(|| {
    serde_json::from_str(include_str!("rates.json")).expect("the embedded rates are JSON")
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    /// In place of the move.
    Resign,
    /// With the move.
    OfferDraw,
}

/// The row of `rates.json` for a rating.
pub fn band(rating: u16) -> usize {
    RATING_BANDS.partition_point(|&start| start <= rating)
}

/// In each bucket, the chance at each turn that the player ends the game.
pub struct Manners(pub [f32; BUCKETS]);

impl Manners {
    /// `games` are oldest first.
    pub fn of(rating: u16, games: &[PlayerGame]) -> Self {
        let mut counts = EndingCounts::default();
        for played in games.iter().rev().take(GAMES_TO_FIT) {
            counts.add(played);
        }
        let usual = BY_RATING[band(rating)];
        Self(std::array::from_fn(|bucket| {
            (counts.endings[bucket] + TRUST) / (counts.turns[bucket] + TRUST / usual[bucket])
        }))
    }

    pub(crate) fn gesture(&self, so_far: &Game, rng: &mut impl Rng) -> Option<Gesture> {
        let position = so_far.final_position();
        let bucket = |nodes| EvalBucket::of(&position, eval(&position, position.turn(), nodes)?);
        let shallow = bucket(1)?;
        if rng.random::<f32>() >= self.0[shallow.index()] {
            return None;
        }
        // Nobody gives up to an opponent who cannot win, or a game that has only just been set up.
        let can_lose = !position.has_insufficient_material(!position.turn());
        match (shallow, bucket(VERIFICATION_NODES)?) {
            _ if so_far.plies.len() < 6 => None,
            (EvalBucket::Losing(_), EvalBucket::Losing(_)) if can_lose => Some(Gesture::Resign),
            (EvalBucket::Level(_), EvalBucket::Level(_)) => Some(Gesture::OfferDraw),
            _ => None,
        }
    }

    pub(crate) fn accepts_draw(&self, so_far: &Game, side: Color) -> bool {
        let position = so_far.final_position();
        let stage = stage(&position);
        let peacefulness = (self.0[EvalBucket::Level(stage).index()] / ORDINARY_DRAW_RATE).ln();
        let limit = (TAKES_DRAW_BELOW[stage] + 30.0 * peacefulness).clamp(-200.0, 70.0);
        eval(&position, side, VERIFICATION_NODES).is_some_and(|own| (own as f32) < limit)
    }
}
