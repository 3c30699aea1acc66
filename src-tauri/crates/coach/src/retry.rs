//! Another try at a position in which an error was made.

use copychess_engine::{Engine, Score, budget};
use serde::Serialize;
use shakmaty::{Chess, Move};
use ts_rs::TS;

use crate::{grading::INACCURACY, judge::score_of, notation::numbered};

/// A try may fall short of the better move by this share of what the error lost.
const SHORTFALL: f32 = 1.0 / 3.0;
/// Moves within so many points of each other are equally good.
const EQUAL: f32 = 1.5;

#[derive(Clone, Debug, Serialize, TS)]
pub struct RetryVerdict {
    pub passed: bool,
    /// It does not give the better move away.
    pub text: String,
}

/// For a position in which no error was made, so that there is nothing to measure a shortfall by.
pub fn is_as_good(engine: &mut Engine, position: &Chess, tried: Move, wanted: Move) -> bool {
    let [tried, wanted] =
        [tried, wanted].map(|mv| score_of(engine, position, mv, budget::PROOF).win_percent());
    wanted - tried <= EQUAL
}

pub struct Retry<'a> {
    pub position: &'a Chess,
    pub played: Move,
    pub better: Move,
}

impl Retry<'_> {
    /// All three moves are searched alike, so that a try is measured against the two that it stands between.
    pub fn judge(&self, engine: &mut Engine, tried: Move) -> RetryVerdict {
        let name = numbered(self.position, &[tried]);
        let verdict = |passed, words: &str| RetryVerdict {
            passed,
            text: format!("{name} {words}."),
        };
        if tried == self.better {
            return verdict(true, "is the best move");
        } else if tried == self.played {
            return verdict(false, "was the move played. There is better");
        }
        let [better, played, attempt] = [self.better, self.played, tried]
            .map(|mv| score_of(engine, self.position, mv, budget::PROOF));
        let gap = better.win_percent() - played.win_percent();
        let shortfall = better.win_percent() - attempt.win_percent();
        let keeps_mate = matches!(attempt, Score::Mates(_))
            || !matches!(better, Score::Mates(_))
            || gap >= INACCURACY;
        if keeps_mate && shortfall <= (gap * SHORTFALL).clamp(0.0, INACCURACY - 1.0) {
            verdict(true, "is as good as the best move")
        } else if attempt.win_percent() >= played.win_percent() + INACCURACY {
            verdict(false, "improves on the move played, but there is better")
        } else {
            verdict(false, "is no better than the move played")
        }
    }
}
