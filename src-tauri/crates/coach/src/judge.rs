//! Asking the engine about the moves of a game.

use std::ops::Range;

use copychess_chess::BoardEnding;
use copychess_engine::{Engine, Limit, Query, Score, budget};
use shakmaty::{Chess, Move, Position};

use crate::{Grade, grading::loss, replay::Replay, theory};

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

/// A position's score for the side to move, and the best play from it, if there is a move.
#[derive(Clone, Debug)]
pub(crate) struct Evaluation {
    pub score: Score,
    pub line: Vec<Move>,
}

impl Evaluation {
    pub fn of(engine: &mut Engine, start: &Chess, moves: &[Move], nodes: u64) -> Self {
        let query = Query::new(start, moves, Limit::nodes(nodes));
        match engine.analyse(&query).pop() {
            Some(best) => Self {
                score: best.score,
                line: best.moves,
            },
            None if query.position().is_check() => Self {
                score: Score::Mated(0),
                line: Vec::new(),
            },
            None => Self {
                score: Score::Centipawns(0),
                line: Vec::new(),
            },
        }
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
        (judged.loss() >= PROVEN).then_some(judged)
    }

    /// A second opinion, from each move alone: of many mistakes, the first search flatters some.
    pub fn is_beyond_doubt(&self, engine: &mut Engine) -> bool {
        let mut chances = |mv: &Move| {
            let query = Query::new(&self.position, &[], Limit::nodes(2 * budget::PROOF));
            let line = engine
                .analyse(&query.for_each_of(std::slice::from_ref(mv)))
                .pop();
            line.map_or(50.0, |line| line.score.win_percent())
        };
        self.loss() >= OBVIOUS
            || (self.best.line.first())
                .is_some_and(|best| chances(best) - chances(&self.played) >= CERTAIN)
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

    /// The engine's own choice loses nothing, whatever it sees a move later, and nor does theory.
    pub fn loss(&self) -> f32 {
        if self.is_best() || self.is_theory() {
            0.0
        } else {
            loss(self.best.score, self.after())
        }
    }

    pub fn grade(&self) -> Grade {
        if self.is_best() || self.is_theory() {
            Grade::Good
        } else {
            Grade::of(self.best.score, self.after())
        }
    }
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
            reply: std::mem::replace(&mut reply, best.clone()),
            best,
        }
    });
    let mut judged: Vec<Judged> = backwards.collect();
    judged.reverse();
    judged
}

/// As [`skim`], then searches longer around every move that is an error or nearly one.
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
        let evaluation = evaluate_at(
            engine,
            replay,
            plies.start + index,
            VERIFICATION_FACTOR * nodes,
        );
        if let Some(earlier) = index.checked_sub(1) {
            judged[earlier].reply = evaluation.clone();
        }
        if let Some(here) = judged.get_mut(index) {
            here.best = evaluation;
        }
    }
    judged
}

fn evaluate_at(engine: &mut Engine, replay: &Replay<'_>, ply: usize, nodes: u64) -> Evaluation {
    Evaluation::of(engine, &replay.positions[0], &replay.moves[..ply], nodes)
}
