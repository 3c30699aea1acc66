//! A calculation as numbers: for the re-ranker, and for what one player is good and bad at.

use copychess_engine::{
    Motif, Score,
    material::{after, exchange},
    tactics,
};
use shakmaty::{Chess, Move, Position};

use super::{Calculation, STAGES};
use crate::moment::{Moment, path};

pub const INPUTS: usize = 40;
pub type Inputs = [f32; INPUTS];

const TACTICS: usize = 5;
/// What a move gives away at a glance, what more a longer look finds, and by which tactic; then
/// which tactic it wins by.
pub const SKILLS: usize = 2 + 2 * TACTICS;
pub type Skills = [f32; SKILLS];
/// In centipawns: less than this is won or lost by no tactic.
const TACTICAL: f32 = 120.0;
/// The plies of a line in which its tactic shows.
const TACTIC_PLIES: usize = 5;

/// From 0 to 1.
fn chances(centipawns: f32) -> f32 {
    Score::Centipawns(centipawns as i32).win_percent() / 100.0
}

/// Fine near zero, and still rising at a mate.
fn soft(centipawns: f32) -> f32 {
    (centipawns / 30.0).asinh() / 3.0
}

/// The kind of tactic in the `line` of the side to move.
fn tactic(position: &Chess, previous: Option<Move>, line: &[Move]) -> Option<usize> {
    let to_own_last_move = line.len().min(TACTIC_PLIES).checked_sub(1)? | 1;
    Some(
        match tactics(position, previous, &line[..to_own_last_move])
            .first()?
            .motif
        {
            Motif::Mate | Motif::BackRankMate => 0,
            Motif::HangingPiece => 1,
            Motif::Fork => 2,
            Motif::Pin | Motif::Skewer => 3,
            Motif::DiscoveredAttack | Motif::TrappedPiece => 4,
            _ => return None,
        },
    )
}

impl Calculation {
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
    pub fn inputs(&self, moment: &Moment, moves: &[Move], pattern: &[f32]) -> Vec<Inputs> {
        let (position, us, last) = (&moment.position, moment.mover(), self.stages() - 1);
        let best = self.best[last][0];
        let usual_regret: f32 = (pattern.iter().enumerate())
            .map(|(place, log_prob)| log_prob.exp() * soft(self.regret(place, last)))
            .sum();
        let scene = [
            f32::from(last >= 1),
            f32::from(last >= 2),
            f32::from(last >= 3),
            (f32::from(moment.setting.ratings[us].clamp(1200, 3100)) - 2200.0) / 400.0,
            (moment.seconds_a_move() / 30.0).ln() / 2.0,
            soft(best),
            soft(best).abs(),
            soft(self.lead()),
            usual_regret,
            pattern.iter().copied().fold(f32::MIN, f32::max).exp(),
            position.board().occupied().count() as f32 / 10.0 - 2.0,
            (-f32::from(moment.ply) / 16.0).exp(),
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

    /// For each move. A positive weight on any of these is a player who sees more than their peers.
    pub fn skills(&self, moment: &Moment, moves: &[Move]) -> Vec<Skills> {
        let (position, last, lead) = (&moment.position, self.stages() - 1, self.lead());
        let of_move = |(place, &mv): (usize, &Move)| {
            let (line, regret) = (&self.moves[place].line, self.regret(place, last));
            let mut skills = [0.0; SKILLS];
            skills[0] = -soft(self.regret(place, 0)).min(soft(regret));
            skills[1] = -soft(regret) - skills[0];
            // Naming a tactic takes time, so only for the moves that were worth a second look.
            if self.moves[place].values.len() >= 2 {
                if regret >= TACTICAL
                    && let Some(kind) = tactic(&after(position, mv), Some(mv), &line[1..])
                {
                    skills[2 + kind] = -1.0;
                } else if regret == 0.0
                    && lead >= TACTICAL
                    && let Some(kind) = tactic(position, moment.recent_moves[0], line)
                {
                    skills[2 + TACTICS + kind] = 1.0;
                }
            }
            skills
        };
        moves.iter().enumerate().map(of_move).collect()
    }
}
