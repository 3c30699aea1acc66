use std::time::Duration;

use shakmaty::{Chess, Move, Position};

use crate::Score;

/// When a search stops: at whichever bound it meets first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    pub(crate) nodes: Option<u64>,
    pub(crate) time: Option<Duration>,
}

impl Limit {
    /// Gives the same answer on every machine.
    pub const fn nodes(nodes: u64) -> Self {
        Self {
            nodes: Some(nodes),
            time: None,
        }
    }

    pub const fn time(time: Duration) -> Self {
        Self {
            nodes: None,
            time: Some(time),
        }
    }

    pub const fn or_time(self, time: Duration) -> Self {
        Self {
            time: Some(time),
            ..self
        }
    }

    /// As [`Limit::or_time`], if there is a `time`.
    pub fn within(self, time: Option<Duration>) -> Self {
        time.map_or(self, |time| self.or_time(time))
    }
}

/// A position to analyse, with the moves that led to it so that repetitions count.
#[derive(Clone, Copy, Debug)]
pub struct Query<'a> {
    pub start: &'a Chess,
    /// Legal moves from `start`.
    pub moves: &'a [Move],
    pub limit: Limit,
    /// How many of the best moves to score, as UCI's `MultiPV`.
    pub lines: usize,
}

impl Query<'_> {
    /// The position to analyse.
    pub fn position(&self) -> Chess {
        let mut position = self.start.clone();
        for &mv in self.moves {
            position.play_unchecked(mv);
        }
        position
    }
}

/// A principal variation: a move and the best play after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PvLine {
    /// For the side to move.
    pub score: Score,
    /// Legal, and never empty.
    pub moves: Vec<Move>,
}
