//! Playing: drawing a move from the odds, and pausing as a person would.

use std::time::Duration;

use copychess_games::Game;
use rand::{Rng, RngExt, seq::IndexedRandom};
use shakmaty::Move;

use crate::{Imitator, MoveOdds};

/// Moves this much less likely than the first are never played. Their odds are
/// mostly the network's own doubt, and playing them looks like a random blunder.
const LEAST_SHARE_OF_FIRST: f32 = 0.03;

const SHORTEST_PAUSE: f32 = 0.3;
const LONGEST_PAUSE: f32 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub mv: Move,
    /// How long to seem to think.
    pub pause: Duration,
}

impl Imitator {
    /// None when there is no legal move.
    pub fn choose(&self, so_far: &Game, rng: &mut impl Rng) -> Option<Choice> {
        let mut odds = self.odds(so_far);
        let least = odds.first()?.probability * LEAST_SHARE_OF_FIRST;
        odds.retain(|odds| odds.probability >= least);
        let mv = odds
            .choose_weighted(rng, |odds| odds.probability)
            .unwrap_or(odds.first()?)
            .mv;
        Some(Choice {
            mv,
            pause: pause(so_far, &odds, rng),
        })
    }
}

/// Longer for a hard choice, and shorter in the opening or with little time left.
fn pause(so_far: &Game, odds: &[MoveOdds], rng: &mut impl Rng) -> Duration {
    let doubt: f32 = odds
        .iter()
        .map(|odds| -odds.probability * odds.probability.ln())
        .sum();
    let settled_in = (so_far.plies.len() as f32 / 16.0).clamp(0.25, 1.0);
    let seconds =
        SHORTEST_PAUSE + (0.4 + 1.5 * doubt) * settled_in * rng.random_range(-0.7f32..0.7).exp();
    let own_last = so_far.plies.iter().rev().nth(1).and_then(|ply| ply.clock);
    let left = own_last.or(so_far.time_control().map(|control| control.initial));
    let affordable = left.map_or(LONGEST_PAUSE, |left| left.as_secs_f32() / 30.0);
    Duration::from_secs_f32(seconds.min(affordable).min(LONGEST_PAUSE))
}
