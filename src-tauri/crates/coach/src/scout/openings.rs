//! The openings of one player with one colour.

use std::cmp::Reverse;

use copychess_chess::{PositionIndex, PositionKey, fen_of, opening_at};
use copychess_engine::material::after;
use copychess_games::PlayerGame;
use serde::Serialize;
use shakmaty::{Chess, Color, Move, Position};
use ts_rs::TS;

use crate::{NamedMove, results::points_of};

const DEEPEST: usize = 24;
/// A move is in the tree if at least this many games had it, and one in this many of all.
const MIN_GAMES: usize = 2;
const RAREST: usize = 200;
/// In games.
const HALF_LIFE: f32 = 40.0;

/// The games in which a move was played.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MoveStats {
    pub games: usize,
    finished: usize,
    /// The player's, whoever made the move.
    points: f32,
    /// The games, each weighed by how lately it was played.
    pub recent: f32,
    /// The newest of them, as an index of a game and a ply.
    pub latest: (usize, usize),
}

/// The moves of both sides by position, so that transpositions meet.
pub struct Openings {
    side: Color,
    positions: PositionIndex<MoveStats>,
}

/// A move in the tree of a repertoire.
#[derive(Clone, Debug, Serialize, TS)]
pub struct RepertoireBranch {
    pub played: NamedMove,
    /// Whether it is the player's own move or an opponent's.
    pub own: bool,
    /// The position after it.
    pub fen: String,
    pub games: usize,
    /// Its share of the games that reached the position before it.
    pub share: f32,
    /// The player's points a game after it, from 0 to 1; missing if none was finished.
    pub score: Option<f32>,
    pub opening: Option<&'static str>,
    pub replies: Vec<RepertoireBranch>,
}

impl Openings {
    /// From those of `games` in which the player had `side`.
    pub fn of(games: &[PlayerGame], side: Color) -> Self {
        let mut positions = PositionIndex::<MoveStats>::default();
        for (index, own) in games.iter().enumerate().filter(|(_, own)| own.side == side) {
            let points = points_of(own);
            let opening = own.game.positions().take(DEEPEST).enumerate();
            for (ply, (position, played)) in opening.skip(own.game.given_plies()) {
                let key = PositionKey::of(&position);
                // A game that repeats a position counts there once.
                if positions
                    .moves(key)
                    .iter()
                    .any(|(_, stats)| stats.latest.0 == index)
                {
                    continue;
                }
                let stats = positions.entry(key, played.mv);
                stats.games += 1;
                stats.recent += 0.5_f32.powf((games.len() - index) as f32 / HALF_LIFE);
                stats.finished += usize::from(points.is_some());
                stats.points += points.unwrap_or(0.0);
                stats.latest = (index, ply);
            }
        }
        positions.sort_by_key(|stats| Reverse(stats.games));
        Self { side, positions }
    }

    /// The commonest first.
    pub(crate) fn moves(&self, key: PositionKey) -> &[(Move, MoveStats)] {
        self.positions.moves(key)
    }

    pub(crate) fn games_at(&self, key: PositionKey) -> usize {
        self.moves(key).iter().map(|(_, stats)| stats.games).sum()
    }

    /// In how many games `mv` was played in `position`, and how many reached it.
    pub fn frequency(&self, position: &Chess, mv: Move) -> (usize, usize) {
        let key = PositionKey::of(position);
        let stats = self.positions.get(key, mv);
        (stats.map_or(0, |stats| stats.games), self.games_at(key))
    }

    /// The moves that were played twice or more, and in a fifth of the games that got there.
    pub(super) fn habits(&self) -> impl Iterator<Item = MoveStats> {
        self.positions.positions().flat_map(|(key, moves)| {
            let fewest = MIN_GAMES.max(self.games_at(key).div_ceil(5));
            moves
                .iter()
                .map(|&(_, stats)| stats)
                .filter(move |stats| stats.games >= fewest)
        })
    }

    pub(super) fn tree(&self) -> Vec<RepertoireBranch> {
        let start = Chess::new();
        let fewest = MIN_GAMES.max(self.games_at(PositionKey::of(&start)) / RAREST);
        self.branches(&start, usize::MAX, fewest, DEEPEST)
    }

    /// `reach` bounds how many games came this way, which keeps transpositions from multiplying.
    fn branches(
        &self,
        position: &Chess,
        reach: usize,
        fewest: usize,
        plies: usize,
    ) -> Vec<RepertoireBranch> {
        let total = self.games_at(PositionKey::of(position));
        let branches = self
            .moves(PositionKey::of(position))
            .iter()
            .filter_map(|&(mv, stats)| {
                let reach = reach.min(total) * stats.games / total;
                let next = after(position, mv);
                (reach >= fewest && plies > 0).then(|| RepertoireBranch {
                    played: NamedMove::new(position, mv),
                    own: position.turn() == self.side,
                    fen: fen_of(&next),
                    games: stats.games,
                    share: stats.games as f32 / total as f32,
                    score: (stats.finished > 0).then(|| stats.points / stats.finished as f32),
                    opening: opening_at(&next).map(|opening| opening.name),
                    replies: self.branches(&next, reach, fewest, plies - 1),
                })
            });
        branches.collect()
    }
}
