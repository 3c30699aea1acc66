//! Preparing for a rival: the owner's repertoires, the plan, rehearsing it, and positions to spar from.

mod rehearsal;
mod repertoires;
mod saved;

use std::sync::Arc;

use copychess_chess::PlayerSide;
use copychess_coach::{Cancelled, GamePlan, Preparation};
use copychess_games::prelude::*;

pub use self::{
    rehearsal::Rehearsal,
    repertoires::{RepertoireChange, Repertoires},
    saved::SavedPosition,
};
use crate::{
    Result, RivalId, Session,
    jobs::{JobId, JobStatus},
    opponents::Opponents,
    reports::{Recent, Report, Reports, identity},
};

#[derive(Clone)]
pub struct Prepare {
    session: Session,
    opponents: Opponents,
    reports: Reports,
    repertoires: Repertoires,
    plans: Arc<Recent<GamePlan>>,
}

impl Prepare {
    pub(crate) fn new(
        session: &Session,
        opponents: &Opponents,
        reports: &Reports,
        repertoires: &Repertoires,
    ) -> Self {
        Self {
            session: session.clone(),
            opponents: opponents.clone(),
            reports: reports.clone(),
            repertoires: repertoires.clone(),
            plans: Arc::default(),
        }
    }

    /// `side` is the owner's. The lines are told at once, and then each evaluation; the traps come last.
    pub fn plan(&self, job: JobId, rival: RivalId, side: PlayerSide) -> Result<Report<GamePlan>> {
        let (rival, model) = self.reports.rival_to_report(rival)?;
        let (revision, repertoire) = (
            self.repertoires.revision()?,
            self.repertoires.repertoire(side.into())?,
        );
        let preparation = Preparation {
            rival: &rival.name,
            games: model.games(),
            model: &*rival.imitator,
            repertoire: &repertoire,
        };
        let plan = self.reports.queue.request(job, |job| {
            self.plans.get_or_make(
                (
                    &rival.name,
                    identity(&model),
                    revision,
                    side == PlayerSide::White,
                ),
                || {
                    let show = |plan: &GamePlan| {
                        let plan = serde_json::json!(plan);
                        job.report(JobStatus::Planning { plan });
                        job.go_on()
                    };
                    let mut plan = preparation.outline();
                    show(&plan).continue_value().ok_or(Cancelled)?;
                    plan.evaluate(show)?;
                    plan.traps = Some(preparation.traps(&mut |done| job.tell(done, &[]))?);
                    Ok(plan)
                },
            )
        })?;
        Ok(plan.into())
    }

    /// A name for its file, and its PGN.
    pub fn export_plan(
        &self,
        job: JobId,
        rival: RivalId,
        side: PlayerSide,
    ) -> Result<(String, String)> {
        let plan = self.plan(job, rival, side)?.data;
        Ok((
            format!("Plan against {}", plan.rival),
            plan.to_game().to_pgn(),
        ))
    }
}
