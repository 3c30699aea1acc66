//! A calculation as numbers for the re-ranker.

use copychess_engine::{
    Score,
    material::{after, exchange},
};
use shakmaty::{Move, Position};

use super::{CandidateSearch, STAGES};
use crate::position_context::{PositionContext, path};

pub const INPUTS: usize = 40;
pub type Inputs = [f32; INPUTS];

/// From 0 to 1.
fn chances(centipawns: f32) -> f32 {
    Score::Centipawns(centipawns as i32).win_percent() / 100.0
}

/// Fine near zero, and still rising at a mate.
fn soft(centipawns: f32) -> f32 {
    (centipawns / 30.0).asinh() / 3.0
}

impl CandidateSearch {
    /// How far the best move is ahead of the next, in centipawns.
    fn lead(&self) -> f32 {
        let last = self.stages() - 1;
        let mut regrets: Vec<_> = (0..self.moves.len())
            .map(|place| self.regret(place, last))
            .collect();
        regrets.sort_by(f32::total_cmp);
        regrets[1]
    }

    /// For each move.
    pub fn inputs(
        &self,
        context: &PositionContext,
        moves: &[Move],
        pattern: &[f32],
    ) -> Vec<Inputs> {
        let (position, us, last) = (&context.position, context.mover(), self.stages() - 1);
        let best = self.best[last][0];
        let usual_regret: f32 = (pattern.iter().enumerate())
            .map(|(place, log_prob)| log_prob.exp() * soft(self.regret(place, last)))
            .sum();
        let scene = [
            f32::from(last >= 1),
            f32::from(last >= 2),
            f32::from(last >= 3),
            (f32::from(context.setting.ratings[us].clamp(1200, 3100)) - 2200.0) / 400.0,
            (context.seconds_a_move() / 30.0).ln() / 2.0,
            soft(best),
            soft(best).abs(),
            soft(self.lead()),
            usual_regret,
            pattern.iter().copied().fold(f32::MIN, f32::max).exp(),
            position.board().occupied().count() as f32 / 10.0 - 2.0,
            (-f32::from(context.ply) / 16.0).exp(),
        ];
        let of_move = |(place, &mv): (usize, &Move)| {
            let valuation = &self.moves[place];
            let by_stage: [[f32; 3]; STAGES] = std::array::from_fn(|stage| {
                let [value, best] = self.against_best(place, stage.min(last));
                let was_kept = valuation.values.len() > stage;
                [
                    soft(best - value),
                    (chances(best) - chances(value)).sqrt() * 2.0,
                    was_kept.into(),
                ]
            });
            let steady = self.best[valuation.values.len().max(1) - 1][1] - valuation.steady;
            let (regret, reply) = (self.regret(place, last), valuation.line.get(1));
            let [value, _] = self.against_best(place, last);
            let (from, to) = path(mv);
            let own = [
                pattern[place].max(-12.0) / 3.0 + 1.0,
                pattern[place].exp() * 2.0,
                soft(steady.max(0.0)),
                (-steady.max(0.0) / 25.0).exp(),
                (-regret / 12.0).exp(),
                (regret / 200.0).min(3.0),
                soft(value),
                f32::from(value == 0.0),
                f32::from(value.abs() > 2_000.0) * value.signum(),
                mv.is_capture().into(),
                after(position, mv).is_check().into(),
                f32::from(exchange(position, mv) < 0),
                f32::from(us.relative_rank(to.rank()) < us.relative_rank(from.rank())),
                reply.is_some_and(|reply| reply.is_capture()).into(),
                reply
                    .is_some_and(|reply| reply.is_capture() && reply.to() == to)
                    .into(),
                valuation
                    .line
                    .get(2)
                    .is_some_and(|next| next.is_capture())
                    .into(),
            ];
            let mut numbers = scene.iter().chain(by_stage.as_flattened()).chain(&own);
            std::array::from_fn(|_| numbers.next().copied().unwrap_or(0.0))
        };
        moves.iter().enumerate().map(of_move).collect()
    }
}
