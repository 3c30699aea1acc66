use std::sync::atomic::{AtomicBool, Ordering};

use shakmaty::{Chess, Move, MoveList, Position};

use crate::{Limit, Score};

/// A position to analyse, with the moves that led to it so that repetitions count.
#[derive(Clone, Copy, Debug)]
pub struct Query<'a> {
    pub start: &'a Chess,
    /// Legal moves from `start`.
    pub moves: &'a [Move],
    pub limit: Limit,
    /// How many of the best moves to score, as UCI's `MultiPV`.
    pub lines: usize,
    /// The only moves to look at, as UCI's `searchmoves`; all of them if it names no legal one.
    pub only: &'a [Move],
    /// Setting this ends the search at once, with the lines that it has.
    pub stop: Option<&'a AtomicBool>,
}

impl<'a> Query<'a> {
    /// Asks for the best line.
    pub fn new(start: &'a Chess, moves: &'a [Move], limit: Limit) -> Self {
        Self {
            start,
            moves,
            limit,
            lines: 1,
            only: &[],
            stop: None,
        }
    }

    /// Also stops at so many nodes.
    pub fn with_nodes(mut self, nodes: u64) -> Self {
        self.limit.nodes = Some(nodes);
        self
    }

    pub fn with_lines(self, lines: usize) -> Self {
        Self { lines, ..self }
    }

    /// Asks for a line for each of `candidates`, and for no other move.
    pub fn for_each_of(self, candidates: &'a [Move]) -> Self {
        Self {
            lines: candidates.len(),
            only: candidates,
            ..self
        }
    }

    /// The position to analyse.
    pub fn position(&self) -> Chess {
        let mut position = self.start.clone();
        for &mv in self.moves {
            position.play_unchecked(mv);
        }
        position
    }

    /// The moves to look at in `position`, which is the query's.
    pub fn root_moves(&self, position: &Chess) -> MoveList {
        let mut moves = position.legal_moves();
        if moves.iter().any(|mv| self.only.contains(mv)) {
            moves.retain(|mv| self.only.contains(mv));
        }
        moves
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed))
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

/// What a search holds at some point.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Iteration {
    /// Every line has been searched this deep.
    pub depth: u8,
    /// Since the search began.
    pub nodes: u64,
    /// Best first; none if there is no legal move.
    pub lines: Vec<PvLine>,
}
