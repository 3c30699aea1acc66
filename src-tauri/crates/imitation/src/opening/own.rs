//! The player's own moves, by position.

use copychess_book::DEPTH;
use copychess_chess::PositionKey;
use copychess_games::{GameDate, PlayerGame, prelude::*};
use rustc_hash::FxHashMap;
use shakmaty::{Move, Position};

use super::{Shares, scaled};

/// What is left of a game each time that its position comes up again, at two rates.
const FADES: [f32; 2] = [0.93, 0.6];
/// In years.
const HALF_LIFE: f32 = 1.5;
/// Only so many of a position's newest games are weighed.
const MAX_VISITS: usize = 200;

#[derive(Default)]
pub struct OwnBook {
    /// Oldest first, one for each game.
    visits: FxHashMap<PositionKey, Vec<Visit>>,
    /// When each game was played, in years. One without a date is as new as the one before it.
    dates: Vec<f32>,
}

#[derive(Clone, Copy)]
struct Visit {
    mv: Move,
    /// Its place among the player's games.
    game: u32,
    was_lost: bool,
}

/// The player's games in which they made some move in some position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Precedent {
    pub games: usize,
    /// The newest one's place among the model's games.
    pub newest: usize,
}

pub(super) struct Evidence {
    /// Faded slowly, and quickly, by the times that the position has come up since.
    pub lately: Shares,
    last_few: Shares,
    by_date: Shares,
    /// For each move that was played, the age of its newest game, and whether that was lost.
    newest: Vec<Option<(f32, bool)>>,
    /// The age of the newest game in the position.
    age: f32,
}

fn in_years(date: GameDate) -> f32 {
    let [month, day] = [date.month.unwrap_or(7), date.day.unwrap_or(1)].map(f32::from);
    f32::from(date.year) + (month + day / 31.0) / 12.0
}

impl OwnBook {
    /// `games` are oldest first.
    pub fn of(games: &[PlayerGame]) -> Self {
        let mut book = Self::default();
        games.iter().for_each(|played| book.add(played));
        book
    }

    pub fn add(&mut self, PlayerGame { game, side }: &PlayerGame) {
        let index = self.dates.len() as u32;
        let date = game.date().map(in_years).or(self.dates.last().copied());
        self.dates.push(date.unwrap_or_default());
        let opening = game.positions().take(DEPTH).skip(game.given_plies());
        for (position, ply) in opening.filter(|(position, _)| position.turn() == *side) {
            let visits = self.visits.entry(PositionKey::of(&position)).or_default();
            // A repetition within one game is no further game.
            if visits.last().is_none_or(|last| last.game != index) {
                visits.push(Visit {
                    mv: ply.mv,
                    game: index,
                    was_lost: game.outcome().winner() == Some(!*side),
                });
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.dates.is_empty()
    }

    /// In years before the newest game, as a model does not know what day it is.
    pub(super) fn age(&self, game: usize) -> f32 {
        (self.dates[self.dates.len() - 1] - self.dates[game]).clamp(0.0, 10.0)
    }

    fn newest_first(&self, key: PositionKey) -> impl Iterator<Item = &Visit> + Clone {
        self.visits.get(&key).into_iter().flatten().rev()
    }

    pub fn precedent(&self, key: PositionKey, mv: Move) -> Option<Precedent> {
        let mut visits = self.newest_first(key).filter(|visit| visit.mv == mv);
        Some(Precedent {
            newest: visits.next()?.game as usize,
            games: 1 + visits.count(),
        })
    }

    /// About the share of a move's odds that come from the networks, which give it `probability`.
    /// Only so much of it is theirs to learn: the fiftieth 1. e4 tells nothing more of a taste for pawn moves.
    pub fn sample_weight(&self, key: PositionKey, mv: Move, probability: f32) -> f32 {
        let (games, prior) = (self.faded(key, &[mv], FADES[0]).total, super::PRIOR_GAMES);
        match games {
            0.0 => 1.0,
            _ => prior * probability / (games + prior * probability),
        }
    }

    fn faded(&self, key: PositionKey, moves: &[Move], fade: f32) -> Shares {
        let weights = std::iter::successors(Some(1.0), |weight| Some(weight * fade));
        let played = self.newest_first(key).take(MAX_VISITS).map(|it| it.mv);
        Shares::of(moves, played.zip(weights))
    }

    pub(super) fn evidence(&self, key: PositionKey, moves: &[Move]) -> Evidence {
        let visits = self.newest_first(key).take(MAX_VISITS);
        let age = |visit: &Visit| self.age(visit.game as usize);
        let by_date = |visit: &Visit| (visit.mv, 0.5f32.powf(age(visit) / HALF_LIFE));
        let newest = |&mv: &Move| {
            let visit = visits.clone().find(|visit| visit.mv == mv)?;
            Some((age(visit), visit.was_lost))
        };
        let [lately, last_few] = FADES.map(|fade| self.faded(key, moves, fade));
        Evidence {
            lately,
            last_few,
            by_date: Shares::of(moves, visits.clone().map(by_date)),
            newest: moves.iter().map(newest).collect(),
            age: visits.clone().next().map_or(0.0, age),
        }
    }
}

impl Evidence {
    /// `probability` is the move's among the crowd.
    pub fn inputs(&self, place: usize, probability: f32) -> [f32; 11] {
        let gain = |it: &Shares| scaled(it.updated(place, probability)) - scaled(probability);
        let (age, was_lost) = self.newest[place].unwrap_or_default();
        [
            gain(&self.lately),
            gain(&self.last_few),
            gain(&self.by_date),
            self.lately.updated(place, 0.0) * 2.0,
            self.last_few.updated(place, 0.0) * 3.0,
            self.lately.amount() * 2.0,
            self.by_date.amount(),
            self.newest[place].is_some().into(),
            age.ln_1p(),
            was_lost.into(),
            self.age.ln_1p(),
        ]
    }
}
