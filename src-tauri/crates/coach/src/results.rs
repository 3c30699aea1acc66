//! Points, and what ratings lead one to expect.

use std::fmt;

use copychess_chess::Game;
use copychess_games::{PlayerGame, prelude::*};
use serde::Serialize;
use shakmaty::{Color, Outcome};
use ts_rs::TS;

/// What the first move is worth, in rating points.
const FIRST_MOVE: f32 = 30.0;

/// None for a game that is not over.
pub fn points(outcome: Outcome, side: Color) -> Option<f32> {
    let winner = outcome.known()?.winner();
    Some(winner.map_or(0.5, |winner| f32::from(winner == side)))
}

pub(crate) fn points_of(own: &PlayerGame) -> Option<f32> {
    points(own.game.outcome(), own.side)
}

/// By Elo's formula. Where a rating is missing, the two are taken for equals.
pub(crate) fn expected_points(PlayerGame { game, side }: &PlayerGame) -> f32 {
    let ratings = Game::rating(game, *side).zip(game.rating(!*side));
    let lead = ratings.map_or(0.0, |(own, theirs)| f32::from(own) - f32::from(theirs));
    1.0 / (1.0 + 10_f32.powf(-(lead + side.fold_wb(FIRST_MOVE, -FIRST_MOVE)) / 400.0))
}

/// Displays as `+13 =2 -6`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct ResultsRecord {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl ResultsRecord {
    pub fn games(self) -> u32 {
        self.wins + self.draws + self.losses
    }

    pub fn points(self) -> f32 {
        self.wins as f32 + self.draws as f32 / 2.0
    }

    /// Points a game.
    pub fn score(self) -> Option<f32> {
        (self.games() > 0).then(|| self.points() / self.games() as f32)
    }
}

/// From each game's points.
impl FromIterator<f32> for ResultsRecord {
    fn from_iter<I: IntoIterator<Item = f32>>(games: I) -> Self {
        let mut record = Self::default();
        for points in games {
            *match points {
                1.0 => &mut record.wins,
                0.0 => &mut record.losses,
                _ => &mut record.draws,
            } += 1;
        }
        record
    }
}

impl fmt::Display for ResultsRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+{} ={} -{}", self.wins, self.draws, self.losses)
    }
}
