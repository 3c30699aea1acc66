//! Rivals: whom each one copies, where its games come from, and its finished model.

mod download;
mod improving;
mod listing;
mod models;
mod own;
mod plan;
mod prior;
mod reference;
mod training;

pub use copychess_games::{GameFilter, Handle, Profile, Site};
pub use copychess_imitation::{RivalRecipe, RivalSubject};
use rusqlite::Connection;

pub(crate) use self::{
    improving::Improve, models::refresh_cards, plan::LEARNED_NOTE, training::Train,
};
pub use self::{
    listing::{ModelSummary, Rival, RivalList, SourceSummary},
    plan::RivalPlan,
    prior::PriorChoice,
};
pub use crate::store::sources::{RivalSource, SourceId};
use crate::{
    Error, ErrorKind, Result, RivalId, Session,
    jobs::{JobStatus, Queue},
    library::rename_in_games,
    names::tidy_name,
    people::People,
    services::Services,
    store::{records, rivals, sources},
};

/// The account's rivals: their sources, their training and their models.
#[derive(Clone)]
pub struct Rivals {
    session: Session,
    queue: Queue,
    services: Services,
    people: People,
}

impl Rivals {
    pub(crate) fn new(
        session: &Session,
        queue: &Queue,
        services: &Services,
        people: &People,
    ) -> Self {
        Self {
            session: session.clone(),
            queue: queue.clone(),
            services: services.clone(),
            people: people.clone(),
        }
    }
}

const DEFAULT_LIMIT: u32 = 20;
const HIGHEST_LIMIT: u32 = 500;

impl Rivals {
    pub fn rename_rival(&self, id: RivalId, name: &str) -> Result<()> {
        let name = tidy_name(name)?;
        self.queue.change(|db| {
            rivals::update(
                db,
                &rivals::RivalRow {
                    name,
                    ..rivals::get(db, id)?
                },
            )?;
            crate::store::jobs::retitle(db, &Train(id))?;
            crate::store::jobs::retitle(db, &Improve(id))?;
            rename_in_games(db, id)
        })
    }

    /// Puts a rival in the bin, and ends its job. Games played against it stay in the library.
    pub fn delete_rival(&self, id: RivalId) -> Result<()> {
        (self.session.store()).erase(&[id], |db, _| self.drop_rival(db, id))?;
        self.queue.change(|_| Ok(()))
    }

    fn drop_rival(&self, db: &Connection, id: RivalId) -> Result<()> {
        self.queue.remove(db, &Train(id))?;
        self.queue.remove(db, &Improve(id))?;
        abandon_training(db, id)?;
        rivals::set_deleted(db, id, true)
    }

    pub(crate) fn bring_back(&self, id: RivalId) -> Result<()> {
        self.queue.change(|db| {
            ensure_room(db)?;
            rivals::set_deleted(db, id, false)?;
            self.improve_if_draft(db, id)?;
            self.catch_up(db, &rivals::get(db, id)?)
        })?;
        self.queue_outdated_models()
    }

    /// Brings the queue in line with a rival that another device has changed. With `is_behind`, its
    /// model has learned from other sources than it has.
    pub(crate) fn follow_merge(&self, db: &Connection, id: RivalId, is_behind: bool) -> Result<()> {
        let Some(rival) = rivals::all(db)?.into_iter().find(|rival| rival.id == id) else {
            self.queue.remove(db, &Train(id))?;
            return self.queue.remove(db, &Improve(id));
        };
        let is_outdated = rivals::model_file(db, id)?
            .is_some_and(|(_, file)| models::parse(&file).is_ok_and(|it| models::is_outdated(&it)));
        if is_behind
            || is_outdated
            || rival
                .model
                .is_some_and(|it| it.filter != rival.recipe.filter)
        {
            self.queue.enqueue(db, &Train(id))?;
        } else if let Some(JobStatus::Failed { .. }) = self.queue.status(db, &Train(id))? {
            // The other device has done what this one could not, as when it was offline.
            self.queue.remove(db, &Train(id))?;
        }
        crate::store::jobs::retitle(db, &Train(id))?;
        self.improve_if_draft(db, id)
    }

    /// Fetches a rival's new games and retrains it, under `filter` if one is given.
    /// Its old model plays until the new one is ready.
    pub fn refresh_rival(&self, id: RivalId, filter: Option<GameFilter>) -> Result<()> {
        self.queue.change(|db| {
            make_due(db, id, filter)?;
            self.queue.enqueue(db, &Train(id))
        })
    }

    /// Sets how many rivals the account may have. Lowering it deletes none.
    pub fn set_model_limit(&self, limit: u32) -> Result<()> {
        if !(1..=HIGHEST_LIMIT).contains(&limit) {
            return Err(Error::invalid(format!(
                "Choose a limit from 1 to {HIGHEST_LIMIT}."
            )));
        }
        self.queue
            .change(|db| records::save(db, records::MODEL_LIMIT, &limit))
    }
}

/// Has the rival's next job download from all its online sources, under `filter` if one is given.
fn make_due(db: &Connection, id: RivalId, filter: Option<GameFilter>) -> Result<()> {
    let mut rival = rivals::get(db, id)?;
    let new_filter = filter.filter(|filter| *filter != rival.recipe.filter);
    for mut source in sources::of(db, id)? {
        // Games that the old filter passed over may be wanted now, and so are those that were deleted.
        if new_filter.is_some() || sources::games(db, &source, RivalSubject::Player)?.is_empty() {
            (source.cursor, source.report) = Default::default();
        }
        source.is_due = true;
        sources::save(db, &source)?;
    }
    rival.recipe.filter = new_filter.unwrap_or(rival.recipe.filter);
    rivals::update(db, &rival)
}

/// Takes back what a removed job was to change, so that the page tells of the model that there is.
/// A rival without one waits, untrained, until the owner trains or deletes it.
fn abandon_training(db: &Connection, id: RivalId) -> Result<()> {
    let Some(model) = rivals::get(db, id)?.model else {
        return Ok(());
    };
    sources::end_pending(db, id, false)?;
    make_due(db, id, Some(model.filter))
}

fn model_limit(db: &Connection) -> Result<u32> {
    Ok(records::load(db, records::MODEL_LIMIT)?.unwrap_or(DEFAULT_LIMIT))
}

fn insert(db: &Connection, name: &str, recipe: &RivalRecipe, own: bool) -> Result<RivalId> {
    ensure_room(db)?;
    rivals::insert(db, &tidy_name(name)?, recipe, own)
}

fn ensure_room(db: &Connection) -> Result<()> {
    let limit = model_limit(db)?;
    if rivals::all(db)?.len() >= limit as usize {
        return Err(Error::new(
            ErrorKind::LimitReached,
            format!(
                "This account is at its limit of rivals ({limit}). Delete one, or raise the limit in Settings."
            ),
        ));
    }
    Ok(())
}
