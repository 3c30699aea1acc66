//! The second kind of thinking. The engine values the moves that come to mind, in stages that look
//! at fewer moves more deeply, and a learned re-ranker says what a person makes of that.

mod budget;
mod inputs;
mod reranker;
mod temperature;
#[cfg(test)]
mod tests;

use std::time::Instant;

use copychess_engine::{Engine, PvLine, Query, Score};
use serde::{Deserialize, Serialize};
use shakmaty::Move;

pub use self::{
    budget::{STAGES, SearchBudget},
    inputs::{INPUTS, Inputs},
    reranker::{HIDDEN, Reranker},
    temperature::{Temperature, TemperatureWeights},
};
pub(crate) use temperature::log_probs_at;

/// A move that gives away this many centipawns is e times less worth a closer look.
const TOLERANCE: f32 = 70.0;
/// The most that is held against a move before each stage. A shallow search can take a trap for a
/// win, and then every sound move seems to give much away.
const DOUBT: [f32; STAGES] = [0.0, 150.0, 250.0, 350.0];
/// Moves this far behind the most promising, in logarithms, get no closer look.
const HOPELESS: f32 = 6.0;
/// What a move is taken to give away when there were too many to look at.
const UNSEEN: f32 = 300.0;
/// Past about this lead or deficit, a pawn matters less and less.
const DECISIVE: f32 = 300.0;

/// What a decision keeps of a search.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Calculation {
    pub stages: usize,
    /// What the re-ranker adds to each move's score.
    pub corrections: Vec<f32>,
    /// By [`CandidateSearch::losses`].
    pub losses: Vec<f32>,
}

/// What the engine found of one move.
#[derive(Clone, Default)]
struct Valuation {
    /// In centipawns, at each stage that kept the move.
    values: Vec<f32>,
    /// The mean over the last few depths of the last such stage, which wavers less.
    steady: f32,
    line: Vec<Move>,
}

/// The engine's values for the moves of a shortlist.
pub(crate) struct CandidateSearch {
    moves: Vec<Valuation>,
    /// The best value, and the best steady one, at each stage.
    best: Vec<[f32; 2]>,
}

/// A mate counts for more than any material, and a short one for more than a long.
fn centipawns(score: Score) -> f32 {
    match score {
        Score::Centipawns(value) => value.clamp(-1_500, 1_500) as f32,
        Score::Mates(moves) => 2_000.0 + 1_000.0 / moves.max(1) as f32,
        Score::Mated(moves) => -2_000.0 - 1_000.0 / moves.max(1) as f32,
    }
}

impl CandidateSearch {
    /// `query` is for the position of `moves`, whose log-probabilities are `pattern`. Its time or
    /// its flag ends the work after the last whole stage. None if there was no such stage.
    pub fn run(
        query: &Query<'_>,
        budget: SearchBudget,
        moves: &[Move],
        pattern: &[f32],
    ) -> Option<Self> {
        if budget.stages() == 0 || moves.len() < 2 {
            return None;
        }
        let (started, mut engine) = (Instant::now(), Engine::built_in());
        engine.expect_nodes(budget.plans().filter_map(|(_, limit)| limit.nodes).sum());
        let mut found = Self {
            moves: vec![Valuation::default(); moves.len()],
            best: Vec::new(),
        };
        for (most, limit) in budget.plans() {
            let places = found.most_promising(pattern, most);
            let kept: Vec<_> = places.iter().map(|&place| moves[place]).collect();
            let left = query
                .limit
                .time
                .map(|time| time.saturating_sub(started.elapsed()));
            let stage = Query {
                limit: limit.within(left),
                ..query.for_each_of(&kept)
            };
            // With one move left there is nothing to weigh, and its value stands.
            let mut depths: Vec<Vec<PvLine>> = Vec::new();
            if kept.len() > 1 {
                let last = engine.deepen(&stage, |iteration| depths.push(iteration.lines.clone()));
                if query.is_stopped()
                    || query
                        .limit
                        .time
                        .is_some_and(|time| started.elapsed() >= time)
                {
                    break;
                } else if depths.is_empty() {
                    depths.push(last.lines);
                }
            }
            found.add_stage(&places, moves, &depths[depths.len().saturating_sub(3)..]);
        }
        (!found.best.is_empty()).then_some(found)
    }

    pub fn stages(&self) -> usize {
        self.best.len()
    }

    /// What each move gives away, in pawns of a level position.
    pub fn losses(&self) -> Vec<f32> {
        let last = self.stages() - 1;
        let pawns = |centipawns: f32| (centipawns / DECISIVE).asinh() * DECISIVE / 100.0;
        let loss = |place: usize| {
            let [value, best] = self.against_best(place, last);
            // A move that was dropped early has not been seen to be sound.
            let was_dropped = self.moves[place].values.len() <= last;
            pawns(best) - pawns(value - TOLERANCE * f32::from(was_dropped))
        };
        (0..self.moves.len()).map(loss).collect()
    }

    /// Of the moves that the last stage kept. The best by value is always among them.
    fn most_promising(&self, pattern: &[f32], most: usize) -> Vec<usize> {
        let stages = self.stages();
        let regret = |place| {
            stages
                .checked_sub(1)
                .map_or(0.0, |stage| self.regret(place, stage))
        };
        let promise = |place: usize| pattern[place] - regret(place).min(DOUBT[stages]) / TOLERANCE;
        let is_kept = |&place: &usize| self.moves[place].values.len() == stages;
        let mut places: Vec<_> = (0..pattern.len()).filter(is_kept).collect();
        places.sort_by(|&a, &b| promise(b).total_cmp(&promise(a)));
        if stages > 0 {
            let least = promise(places[0]) - HOPELESS;
            let best = places.iter().position(|&place| regret(place) == 0.0);
            let is_wanted = |&(rank, place): &(usize, usize)| {
                Some(rank) == best
                    || (promise(place) >= least && rank + usize::from(Some(rank) < best) < most)
            };
            places = places
                .into_iter()
                .enumerate()
                .filter(is_wanted)
                .map(|(_, place)| place)
                .collect();
        }
        places.truncate(most);
        places
    }

    fn add_stage(&mut self, places: &[usize], moves: &[Move], depths: &[Vec<PvLine>]) {
        let mut best = [f32::NEG_INFINITY; 2];
        for &place in places {
            let valuation = &mut self.moves[place];
            let mut lines = depths
                .iter()
                .flatten()
                .filter(|line| line.moves[0] == moves[place]);
            let values: Vec<_> = lines.clone().map(|line| centipawns(line.score)).collect();
            if let Some(line) = lines.next_back() {
                valuation.line.clone_from(&line.moves);
                valuation.steady = values.iter().sum::<f32>() / values.len() as f32;
            }
            let value = values
                .last()
                .or(valuation.values.last())
                .copied()
                .unwrap_or(0.0);
            valuation.values.push(value);
            best = [best[0].max(value), best[1].max(valuation.steady)];
        }
        self.best.push(best);
    }

    /// A move's value and the best one's, at `stage` or at the last before it that kept the move.
    fn against_best(&self, place: usize, stage: usize) -> [f32; 2] {
        let values = &self.moves[place].values;
        match values.len().min(stage + 1).checked_sub(1) {
            Some(stage) => [values[stage], self.best[stage][0]],
            None => [self.best[0][0] - UNSEEN, self.best[0][0]],
        }
    }

    fn regret(&self, place: usize, stage: usize) -> f32 {
        let [value, best] = self.against_best(place, stage);
        best - value
    }
}
