//! Preparing for a rival: the owner's repertoires, the plan, rehearsing it, and positions to spar from.

mod rehearsal;
mod repertoires;
mod saved;

use std::sync::Arc;

use copychess_coach::{Cancelled, GamePlan, Preparation};
use copychess_games::prelude::*;
use serde::Serialize;
use ts_rs::TS;

pub use self::{
    rehearsal::Rehearsal,
    repertoires::{RepertoireChange, Repertoires},
    saved::SavedPosition,
};
use crate::{
    Event, Result, RivalId, Session,
    opponents::Opponents,
    play::PlayerSide,
    reports::{Recent, Report, ReportJob, Reports, identity},
};

#[derive(Clone)]
pub struct Prepare {
    session: Session,
    opponents: Opponents,
    reports: Reports,
    repertoires: Repertoires,
    plans: Arc<Recent<GamePlan>>,
}

/// A plan as far as it has got.
#[derive(Serialize, TS)]
pub struct PlanProgress {
    pub job: ReportJob,
    pub plan: GamePlan,
}

impl Event for PlanProgress {
    const NAME: &'static str = "plan-progress";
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
    pub fn plan(
        &self,
        job: ReportJob,
        rival: RivalId,
        side: PlayerSide,
    ) -> Result<Report<GamePlan>> {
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
        let plan = self.reports.run(job, |tell| {
            self.plans.get_or_make(
                (
                    &rival.name,
                    identity(&model),
                    revision,
                    side == PlayerSide::White,
                ),
                || {
                    let show = |plan: &GamePlan| {
                        tell(0.0, &[])?;
                        self.session.emit(&PlanProgress {
                            job,
                            plan: plan.clone(),
                        });
                        std::ops::ControlFlow::Continue(())
                    };
                    let mut plan = preparation.outline();
                    show(&plan).continue_value().ok_or(Cancelled)?;
                    plan.evaluate(show)?;
                    plan.traps = Some(preparation.traps(&mut |done| tell(done, &[]))?);
                    Ok(plan)
                },
            )
        })?;
        Ok(plan.into())
    }

    /// A name for its file, and its PGN.
    pub fn export_plan(
        &self,
        job: ReportJob,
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
