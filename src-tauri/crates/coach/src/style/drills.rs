//! Positions from a player's own games to practise on.

use copychess_engine::{Analyst, Motif, budget};

use super::{catalogue::Metric, moves::Turn, sample::Sample};
use crate::{
    Cancelled, Diagram, OnProgress, Phase, TacticRole, grading::INACCURACY, judge::Judged,
    notation::title, replay::Replay, workers::par_map_built_in,
};

const DRILLS: usize = 3;
/// How many mistakes are searched again for each topic, at most.
const TRIES: usize = 6;

/// A kind of error.
#[derive(Clone, Copy)]
pub(super) enum Topic {
    Tactic(TacticRole, Motif),
    AnyMissedTactic,
    Phase(Phase),
    /// The better move shows more of a trait than the one played, or less.
    Habit {
        metric: fn(&Turn<'_>) -> Option<f32>,
        more: bool,
    },
}

impl Topic {
    /// The errors that illustrate a trait, for those traits that count errors.
    pub fn of_trait(metric: Metric) -> Option<Self> {
        match metric {
            Metric::Accuracy(phase) => Some(Self::Phase(phase)),
            Metric::MissedTactics => Some(Self::AnyMissedTactic),
            _ => None,
        }
    }

    fn covers(self, replay: &Replay<'_>, ply: usize, judged: &Judged) -> bool {
        match self {
            Self::Tactic(role, motif) => judged.main_tactic() == Some((role, motif)),
            Self::AnyMissedTactic => matches!(judged.main_tactic(), Some((TacticRole::Missed, _))),
            Self::Phase(phase) => replay.phases[ply] == phase,
            Self::Habit { metric, more } => {
                let amount = |mv| metric(&Turn::new(replay, ply, mv));
                let amounts = amount(judged.best.line[0]).zip(amount(judged.played));
                amounts.is_some_and(|(better, played)| {
                    if more {
                        better > played
                    } else {
                        better < played
                    }
                })
            }
        }
    }
}

/// For each topic, recent errors of that kind that a longer search confirms.
pub(super) fn drills(
    sample: &Sample<'_>,
    topics: &[Topic],
    on_progress: OnProgress<'_>,
) -> Result<Vec<Vec<Diagram>>, Cancelled> {
    let work = |analyst: &mut Analyst, &topic: &Topic| {
        let candidates = sample.mistakes.iter().rev().filter_map(|mistake| {
            let replay = Replay::new(&sample.games[mistake.game].game);
            topic
                .covers(&replay, mistake.ply, &mistake.judged)
                .then_some((replay, mistake))
        });
        let mut candidates: Vec<_> = candidates.take(4 * TRIES).collect();
        // Errors in one game are often the same error, a move apart.
        candidates.dedup_by_key(|(_, mistake)| mistake.game);
        let confirmed = candidates
            .into_iter()
            .take(TRIES)
            .filter_map(|(replay, mistake)| {
                let judged = Judged::at(analyst, &replay, mistake.ply, budget::CHECK);
                let holds =
                    judged.loss() >= INACCURACY && topic.covers(&replay, mistake.ply, &judged);
                holds.then(|| judged.diagram(title(replay.game)))
            });
        confirmed.take(DRILLS).collect()
    };
    par_map_built_in(topics, work, on_progress)
}
