//! Preparing for a game: the pairing, the plan and the owner's notes, revising, and positions to spar from.

mod notes;
mod pairing;
mod plan;
mod revising;
mod saved;

pub use self::{
    notes::LineNote,
    pairing::{NextGame, PostMortem},
    plan::PlanView,
    revising::{Recital, Revision},
    saved::SavedPosition,
};
pub(crate) use self::{
    pairing::{next_game, rival_in_tags},
    plan::StoredPlan,
    revising::Revised,
};
use crate::{Session, repertoires::Repertoires, reports::Reports, rivals::Rivals};

#[derive(Clone)]
pub struct Prepare {
    session: Session,
    rivals: Rivals,
    reports: Reports,
    repertoires: Repertoires,
}

impl Prepare {
    pub(crate) fn new(
        session: &Session,
        rivals: &Rivals,
        reports: &Reports,
        repertoires: &Repertoires,
    ) -> Self {
        Self {
            session: session.clone(),
            rivals: rivals.clone(),
            reports: reports.clone(),
            repertoires: repertoires.clone(),
        }
    }
}
