//! What a rival's real games say of a position.

use std::collections::HashMap;

use copychess_chess::{Game, PositionKey, opening_of, uci_of};
use copychess_games::{PlayerGame, prelude::*};
use serde::Serialize;
use shakmaty::{Chess, Color, Move, Position};
use ts_rs::TS;

use super::Repertoire;
use crate::{
    CitedGame, Outcomes, Visit,
    notation::numbered,
    results::{expected_points, points_of},
};

/// Nobody prepares further than so many plies.
const DEEPEST: usize = 70;
const LONGEST_SEQUEL: usize = 16;
const GAMES_NAMED: usize = 4;
/// A weak spot lies within so many plies, has so many games, and cost so many points in all and a game.
const SPOT_PLIES: usize = 14;
const SPOT_GAMES: usize = 3;
const SPOT_SHORTFALL: (f32, f32) = (1.0, 0.12);
const SPOTS_SHOWN: usize = 4;

/// A game's place among the rival's, and the ply at which it reached a position.
type Arrival = (usize, usize);

pub(super) struct Precedents<'a> {
    games: &'a [PlayerGame],
    /// Oldest first.
    arrivals: HashMap<PositionKey, Vec<Arrival>>,
}

/// How their real games went on from a position.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Sequel {
    pub moves: Vec<String>,
    pub text: String,
    /// How many had all these moves.
    pub games: usize,
}

/// An opening in which a rival has scored less than the ratings led one to expect.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct WeakSpot {
    pub moves: Vec<String>,
    pub text: String,
    pub opening: Option<&'static str>,
    #[serde(flatten)]
    pub outcomes: Outcomes,
    /// Points a game.
    pub expected: f32,
    pub in_repertoire: bool,
}

impl<'a> Precedents<'a> {
    /// From the games in which the rival had `side`.
    pub fn of(games: &'a [PlayerGame], side: Color) -> Self {
        let mut arrivals = HashMap::<_, Vec<Arrival>>::new();
        for (index, own) in games
            .iter()
            .enumerate()
            .filter(|(_, own)| own.side == side && !own.game.plies.is_empty())
        {
            let positions = own.game.every_position();
            for (ply, position) in positions
                .enumerate()
                .take(DEEPEST)
                .skip(own.game.given_plies())
            {
                let known = arrivals.entry(PositionKey::of(&position)).or_default();
                if known.last().is_none_or(|&(last, _)| last != index) {
                    known.push((index, ply));
                }
            }
        }
        Self { games, arrivals }
    }

    pub fn at(&self, position: &Chess) -> &[Arrival] {
        self.arrivals
            .get(&PositionKey::of(position))
            .map_or(&[], Vec::as_slice)
    }

    fn next(&self, (index, ply): Arrival) -> Option<Move> {
        self.games[index].game.plies.get(ply).map(|ply| ply.mv)
    }

    pub fn outcomes(&self, arrivals: &[Arrival]) -> Outcomes {
        Outcomes::of(arrivals.iter().map(|&arrival| Visit {
            next: self.next(arrival),
            points: points_of(&self.games[arrival.0]),
            date: self.games[arrival.0].game.date(),
        }))
    }

    /// Oldest first.
    pub fn games_at(
        &self,
        position: &Chess,
    ) -> impl ExactSizeIterator<Item = &PlayerGame> + DoubleEndedIterator {
        self.at(position)
            .iter()
            .map(|&(index, _)| &self.games[index])
    }

    /// The newest first.
    pub fn cited(&self, position: &Chess) -> Vec<CitedGame> {
        let newest = self.games_at(position).rev().take(GAMES_NAMED);
        newest.map(|own| CitedGame::theirs(&own.game)).collect()
    }

    pub fn has_gone_on_with(&self, position: &Chess, mv: Move) -> bool {
        self.at(position)
            .iter()
            .any(|&arrival| self.next(arrival) == Some(mv))
    }

    /// The commonest way on, for as long as two games share it; or that of a single game.
    pub fn sequel(&self, position: &Chess) -> Option<Sequel> {
        let (mut along, mut moves) = (self.at(position).to_vec(), Vec::new());
        while moves.len() < LONGEST_SEQUEL {
            let with = |mv: Move| {
                along
                    .iter()
                    .filter(move |&&arrival| self.next(arrival) == Some(mv))
            };
            let Some(mv) = along
                .iter()
                .filter_map(|&arrival| self.next(arrival))
                .max_by_key(|&mv| with(mv).count())
            else {
                break;
            };
            let onward: Vec<_> = with(mv).map(|&(index, ply)| (index, ply + 1)).collect();
            if onward.len() == 1 && along.len() > 1 && !moves.is_empty() {
                break;
            }
            along = onward;
            moves.push(mv);
        }
        (!moves.is_empty()).then(|| Sequel {
            text: numbered(position, &moves),
            moves: moves.into_iter().map(uci_of).collect(),
            games: along.len(),
        })
    }

    /// The clearest first. No two rest mostly on the same games.
    pub fn weak_spots(&self, repertoire: &Repertoire) -> Vec<WeakSpot> {
        let mut spots = Vec::new();
        for arrivals in self
            .arrivals
            .values()
            .filter(|arrivals| arrivals.len() >= SPOT_GAMES)
        {
            let finished = arrivals.iter().filter_map(|&(index, _)| {
                Some((
                    expected_points(&self.games[index]),
                    points_of(&self.games[index])?,
                ))
            });
            let (games, expected, points) = finished.fold((0.0, 0.0, 0.0), |sum, game| {
                (sum.0 + 1.0, sum.1 + game.0, sum.2 + game.1)
            });
            let (shortfall, (index, ply)): (f32, _) =
                (expected - points, arrivals[arrivals.len() - 1]);
            if (1..=SPOT_PLIES).contains(&ply)
                && self.games[index].game.start == Chess::new()
                && shortfall >= SPOT_SHORTFALL.0.max(SPOT_SHORTFALL.1 * games)
            {
                spots.push((
                    shortfall / f32::sqrt(games),
                    (ply, index),
                    expected / games,
                    arrivals,
                ));
            }
        }
        spots.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        let mut shown: Vec<(&Vec<Arrival>, WeakSpot)> = Vec::new();
        for (_, (ply, index), expected, arrivals) in spots {
            let overlaps = |(other, _): &(&Vec<Arrival>, _)| {
                let shared = arrivals
                    .iter()
                    .filter(|ours| other.iter().any(|theirs| theirs.0 == ours.0));
                2 * shared.count() > arrivals.len().min(other.len())
            };
            if shown.len() < SPOTS_SHOWN && !shown.iter().any(overlaps) {
                let line: Game = self.games[index].game.beginning(ply);
                let is_ours = |(at, ply): (Chess, &copychess_chess::Ply)| {
                    at.turn() != repertoire.side || repertoire.moves(&at).any(|mv| mv == ply.mv)
                };
                let spot = WeakSpot {
                    moves: line.moves().into_iter().map(uci_of).collect(),
                    text: numbered(&line.start, &line.moves()),
                    opening: opening_of(&line).map(|opening| opening.name),
                    outcomes: self.outcomes(arrivals),
                    expected,
                    in_repertoire: line.positions().all(is_ours),
                };
                shown.push((arrivals, spot));
            }
        }
        shown.into_iter().map(|(_, spot)| spot).collect()
    }
}
