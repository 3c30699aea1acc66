//! Whether a copy errs as much as its player does, in the same positions.

use copychess_chess::Game;
use copychess_engine::{Engine, Query, budget};
use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde::{Deserialize, Serialize};
use shakmaty::Move;
use ts_rs::TS;

use super::likeness::Share;
use crate::scored_moves::query_at;

/// So many of the held-back positions are judged, at most.
pub const JUDGED: usize = 600;
/// With fewer, the ratio would mean nothing.
const MIN_MOVES: usize = 30;

/// In points of winning chances a move, by the built-in engine.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct ErrorRates {
    pub positions: u32,
    pub player: f32,
    pub copy: f32,
    /// The copy's over the player's.
    pub ratio: Share,
}

/// What the player's move at `ply` lost, and what a draw from the copy's `odds` does.
pub fn losses(game: &Game, ply: usize, odds: &[(Move, f32)], has_calculated: bool) -> [f32; 2] {
    let (moves, rng) = (
        game.moves(),
        &mut StdRng::seed_from_u64((game.plies.len() << 16 | ply) as u64),
    );
    let drawn = odds
        .choose_weighted(rng, |&(_, odds)| odds)
        .map_or(moves[ply], |&(mv, _)| mv);
    // The judge has to see about as far as the copy does.
    let nodes = if has_calculated {
        budget::CHECK / 2
    } else {
        budget::PROBE / 4
    };
    let (mut engine, query) = (
        Engine::built_in(),
        query_at(game, &moves, ply).with_nodes(nodes),
    );
    let mut chances = |query: &Query<'_>| {
        engine
            .analyse(query)
            .pop()
            .map(|line| (line.moves[0], line.score.win_percent()))
    };
    let Some((best, most)) = chances(&query) else {
        return [0.0; 2];
    };
    let mut loss = |mv| match mv == best {
        true => 0.0,
        false => chances(&query.for_each_of(&[mv])).map_or(0.0, |(_, left)| (most - left).max(0.0)),
    };
    let player = loss(moves[ply]);
    [
        player,
        if drawn == moves[ply] {
            player
        } else {
            loss(drawn)
        },
    ]
}

impl ErrorRates {
    /// None if there are too few `losses`, or the player made no error in them.
    pub(crate) fn of(losses: &[[f32; 2]]) -> Option<Self> {
        let count = losses.len() as f32;
        let [player, copy] =
            [0, 1].map(|who| losses.iter().map(|pair| pair[who]).sum::<f32>() / count);
        if losses.len() < MIN_MOVES || player <= 0.0 || copy <= 0.0 {
            return None;
        }
        // The delta method, on the ratio's logarithm.
        let squares = losses
            .iter()
            .map(|[own, drawn]| (drawn / copy - own / player).powi(2));
        let (value, margin) = (
            copy / player,
            (1.96 * squares.sum::<f32>().sqrt() / count).exp(),
        );
        Some(Self {
            positions: losses.len() as u32,
            player,
            copy,
            ratio: Share {
                value,
                low: value / margin,
                high: value * margin,
            },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::game;

    #[test]
    fn a_blunder_loses_much_whoever_makes_it() {
        let blundered = game("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6");
        let sound = game("1. e4 e5 2. Bc4 Nc6 3. Qh5 g6");
        for (played, drawn, who) in [(&blundered, &sound, 0), (&sound, &blundered, 1)] {
            let lost = losses(played, 5, &[(drawn.plies[5].mv, 1.0)], true);
            assert!(lost[who] > 40.0 && lost[1 - who] < 3.0, "{lost:?}");
        }
    }

    #[test]
    fn the_interval_narrows_with_more_positions_and_needs_some() {
        let losses = |count| [[0.0, 6.0], [4.0, 0.0], [2.0, 6.0]].repeat(count);
        let [few, many] = [10, 1000].map(|count| ErrorRates::of(&losses(count)).unwrap().ratio);
        assert_eq!((few.value, many.value), (2.0, 2.0));
        assert!(
            few.low < 1.5 && many.low > 1.85 && many.high < 2.15,
            "{few:?} {many:?}"
        );
        assert_eq!(ErrorRates::of(&losses(9)), None);
        assert_eq!(ErrorRates::of(&[[0.0, 1.0]; 50]), None);
    }
}
