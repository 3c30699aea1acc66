//! Asking the engine about the moves of a game.

use std::{cmp::Ordering, ops::Range};

use copychess_chess::BoardEnding;
use copychess_engine::{Engine, Limit, Query, Score, budget, material::after};
use shakmaty::{Chess, Move, Position};

use crate::{
    Grade,
    grading::{MISTAKE, loss},
    reasons::played_out,
    replay::Replay,
    theory,
};

/// How many times longer a position is searched once a move there looks wrong.
const VERIFICATION_FACTOR: u64 = 3;
/// A move that seems to lose so many points may turn out to be an error.
const DOUBTFUL: f32 = 3.5;
/// A move that loses so many points in a long search is a mistake, and so many in two is a drill.
pub(crate) const PROVEN: f32 = 10.0;
const CERTAIN: f32 = 13.0;
/// A move that loses so many in a short one needs no long one.
const OBVIOUS: f32 = 30.0;
/// With winning chances under this after the best move, a game is lost anyway.
const LOST: f32 = 25.0;
/// With so few men, a win or a draw is often too far off for a search to see.
const FEW_MEN: usize = 7;
/// How many times longer such an ending is searched before a move in it is called an error.
const ENDING_FACTOR: u64 = 15;
/// What a win counts as that the tablebases know and the search does not see.
const TABLEBASE_WIN: i32 = 1000;

/// A position's score for the side to move, and the best play from it, if there is a move.
#[derive(Clone, Debug)]
pub(crate) struct Evaluation {
    pub score: Score,
    pub line: Vec<Move>,
    /// Whether the tablebases vouch for it.
    pub is_exact: bool,
}

impl Evaluation {
    pub fn of(engine: &mut Engine, start: &Chess, moves: &[Move], nodes: u64) -> Self {
        let query = Query::new(start, moves, Limit::nodes(nodes));
        let position = query.position();
        let (score, line) = match engine.analyse(&query).pop() {
            Some(best) => (best.score, best.moves),
            None if position.is_check() => (Score::Mated(0), Vec::new()),
            None => (Score::Centipawns(0), Vec::new()),
        };
        let searched = Self {
            score,
            line,
            is_exact: false,
        };
        searched.corrected(engine, &position).unwrap_or(searched)
    }

    /// By the tablebases, if they have the position.
    fn corrected(&self, engine: &Engine, position: &Chess) -> Option<Self> {
        let tables = engine.tablebases()?;
        let score = match (tables.result(position)?, self.score) {
            (Ordering::Greater, Score::Mates(_)) | (Ordering::Less, Score::Mated(_)) => self.score,
            (result, _) => Score::Centipawns(TABLEBASE_WIN * result as i32),
        };
        let correction = self
            .line
            .first()
            .and_then(|&mv| tables.correction(position, mv));
        let line = correction.map_or_else(|| self.line.clone(), |mv| vec![mv]);
        Some(Self {
            score,
            line,
            is_exact: true,
        })
    }
}

/// A move beside the engine's choice.
#[derive(Clone, Debug)]
pub(crate) struct Judged {
    pub position: Chess,
    /// The move that led to `position`.
    pub previous: Option<Move>,
    pub played: Move,
    pub best: Evaluation,
    /// The position after the move, as the opponent sees it.
    pub reply: Evaluation,
    /// The rule by which the move draws the game, or lets the opponent claim a draw.
    pub draw: Option<BoardEnding>,
    /// Whether the answer to the move was a threat before it.
    pub was_threatened: bool,
}

impl Judged {
    /// Judges one move of a game, looking twice if it seems an error.
    pub fn at(engine: &mut Engine, replay: &Replay<'_>, ply: usize, nodes: u64) -> Self {
        judge(engine, replay, ply..ply + 1, nodes).remove(0)
    }

    /// The move, if a long search bears out that it is a mistake.
    pub fn proven(engine: &mut Engine, replay: &Replay<'_>, ply: usize) -> Option<Self> {
        let mut look = |nodes| skim(engine, replay, ply..ply + 1, nodes).remove(0);
        let judged = match look(budget::CHECK) {
            quick if quick.loss() < PROVEN / 2.0 => return None,
            quick if quick.loss() >= OBVIOUS => look(2 * budget::CHECK),
            _ => look(budget::PROOF),
        };
        (judged.loss() >= PROVEN).then(|| judged.explained(engine, budget::REVIEW))
    }

    pub fn is_worth_retrying(&self) -> bool {
        self.best.score.win_percent() >= LOST
    }

    /// Whether it is opening theory that the engine doubts.
    pub fn is_theory(&self) -> bool {
        let loss = loss(self.best.score, self.after());
        let is_mate =
            matches!(self.best.score, Score::Mates(_)) || matches!(self.after(), Score::Mated(_));
        loss >= DOUBTFUL
            && !is_mate
            && !self.is_best()
            && theory::excuses(&self.position, self.played, loss)
    }

    pub fn is_best(&self) -> bool {
        self.best.line.first() == Some(&self.played)
    }

    /// The mover's score after the move.
    pub fn after(&self) -> Score {
        self.draw
            .map_or(-self.reply.score, |_| Score::Centipawns(0))
    }

    /// Whether the result of an ending stands, or the engine cannot see far enough to say that it fell.
    fn is_unproven_in_ending(&self) -> bool {
        let board = self.position.board();
        let fall = loss(self.best.score, self.after());
        if self.best.is_exact && self.reply.is_exact {
            return fall < MISTAKE;
        }
        let is_plain = self.draw.is_some() || matches!(self.after(), Score::Mated(_));
        is_few_men(&self.position)
            && !is_plain
            && (fall < MISTAKE || board.pawns().is_empty())
            && Grade::of(self.best.score, self.after()).is_error()
            && !self.has_tactical_cause()
    }

    /// The engine's own choice loses nothing, whatever it sees a move later, and nor does theory.
    fn is_excused(&self) -> bool {
        self.is_best() || self.is_theory() || self.is_unproven_in_ending()
    }

    pub fn loss(&self) -> f32 {
        if self.is_excused() {
            0.0
        } else {
            loss(self.best.score, self.after())
        }
    }

    pub fn grade(&self) -> Grade {
        if self.is_excused() {
            Grade::Good
        } else {
            Grade::of(self.best.score, self.after())
        }
    }

    /// With lines that hold against best defence, and the threat, if there was one. A search's own
    /// line is trusted only at its start.
    fn explained(mut self, engine: &mut Engine, nodes: u64) -> Self {
        let next = after(&self.position, self.played);
        self.best.line = played_out(engine, &self.position, &self.best.line, nodes);
        self.reply.line = played_out(engine, &next, &self.reply.line, nodes);
        let passed = self.position.clone().swap_turn().ok();
        self.was_threatened = passed.is_some_and(|passed| {
            let threat = Evaluation::of(engine, &passed, &[], nodes);
            threat
                .line
                .first()
                .is_some_and(|mv| self.reply.line.first() == Some(mv))
                && loss(self.best.score, -threat.score) >= 0.7 * self.loss()
        });
        self
    }
}

fn is_few_men(position: &Chess) -> bool {
    position.board().occupied().count() <= FEW_MEN
}

/// From a search of that move alone.
pub(crate) fn score_of(engine: &mut Engine, position: &Chess, mv: Move, nodes: u64) -> Score {
    let query = Query::new(position, &[], Limit::nodes(nodes));
    let line = engine.analyse(&query.for_each_of(&[mv])).pop();
    line.map_or(Score::Centipawns(0), |line| line.score)
}

/// A second opinion on an error that loses `cost`, from each move alone: of many mistakes, the first search flatters some.
pub(crate) fn is_beyond_doubt(
    engine: &mut Engine,
    position: &Chess,
    [better, played]: [Move; 2],
    cost: f32,
) -> bool {
    let mut gap = |nodes| {
        let [better, played] =
            [better, played].map(|mv| score_of(engine, position, mv, nodes).win_percent());
        better - played
    };
    cost >= OBVIOUS && gap(2 * budget::CHECK) >= OBVIOUS || gap(2 * budget::PROOF) >= CERTAIN
}

/// Judges the moves at `plies` with one search of each position.
pub(crate) fn skim(
    engine: &mut Engine,
    replay: &Replay<'_>,
    plies: Range<usize>,
    nodes: u64,
) -> Vec<Judged> {
    // Backwards, so that each search knows what came of the move played.
    let mut reply = evaluate_at(engine, replay, plies.end, nodes);
    let backwards = plies.rev().map(|ply| {
        let best = evaluate_at(engine, replay, ply, nodes);
        Judged {
            position: replay.positions[ply].clone(),
            previous: replay.earlier(ply, 1),
            played: replay.moves[ply],
            draw: replay.draw_after(ply),
            was_threatened: false,
            reply: std::mem::replace(&mut reply, best.clone()),
            best,
        }
    });
    let mut judged: Vec<Judged> = backwards.collect();
    judged.reverse();
    judged
}

/// As [`skim`], then searches longer around every move that is an error or nearly one, and plays
/// out the lines of the errors.
pub(crate) fn judge(
    engine: &mut Engine,
    replay: &Replay<'_>,
    plies: Range<usize>,
    nodes: u64,
) -> Vec<Judged> {
    let mut judged = skim(engine, replay, plies.clone(), nodes);
    let mut looked_twice = vec![false; judged.len() + 1];
    while let Some(index) = (0..judged.len())
        .rev()
        .filter(|&index| judged[index].grade().is_error() || judged[index].loss() >= DOUBTFUL)
        .flat_map(|index| [index + 1, index])
        .find(|&index| !looked_twice[index])
    {
        looked_twice[index] = true;
        let ply = plies.start + index;
        let factor = if is_few_men(&replay.positions[ply]) {
            ENDING_FACTOR
        } else {
            VERIFICATION_FACTOR
        };
        let evaluation = evaluate_at(engine, replay, ply, factor * nodes);
        if let Some(earlier) = index.checked_sub(1) {
            judged[earlier].reply = evaluation.clone();
        }
        if let Some(here) = judged.get_mut(index) {
            here.best = evaluation;
        }
    }
    let explain = |judged: Judged| match judged.grade().is_error() {
        true => judged.explained(engine, nodes),
        false => judged,
    };
    judged.into_iter().map(explain).collect()
}

fn evaluate_at(engine: &mut Engine, replay: &Replay<'_>, ply: usize, nodes: u64) -> Evaluation {
    Evaluation::of(engine, &replay.positions[0], &replay.moves[..ply], nodes)
}
