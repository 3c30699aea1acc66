//! Rivals: whom each one copies, where its games come from, and its finished model.

mod download;
mod games;
mod listing;
pub(crate) mod models;
mod own;
mod plan;
mod prior;
mod sources;
mod training;

pub use copychess_games::{GameFilter, Handle, Profile, Site};
pub use copychess_imitation::{Recipe, Subject};
use rusqlite::{Connection, OptionalExtension};

pub use self::{
    listing::{ModelSummary, Rival, RivalList},
    plan::RivalPlan,
    prior::PriorChoice,
    sources::{Source, SourceId, SourceSummary},
};
pub(crate) use self::{models::refresh_cards, training::Train};
use crate::{
    Error, ErrorKind, Result, RivalId, Session,
    names::tidy_name,
    people::People,
    queue::Queue,
    services::Services,
    store::games as rows,
    store::records::{self, Json},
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

const LIMIT_KEY: &str = "model-limit";
const DEFAULT_LIMIT: u32 = 20;
const HIGHEST_LIMIT: u32 = 500;

impl Rivals {
    pub fn rename_rival(&self, id: RivalId, name: &str) -> Result<()> {
        let name = tidy_name(name)?;
        self.queue.change(|db| {
            match db.execute("UPDATE rivals SET name = ? WHERE id = ?", (name, id.0))? {
                0 => Err(gone()),
                _ => {
                    self.queue.retitle(db, &Train(id))?;
                    rows::rename_in_games(db, id)
                }
            }
        })
    }

    /// Deletes a rival with its model and job. Games played against it stay in the library.
    pub fn delete_rival(&self, id: RivalId) -> Result<()> {
        (self.session.store()).erase(&[id], |db, _| self.drop_rival(db, id))?;
        self.queue.change(|_| Ok(()))
    }

    fn drop_rival(&self, db: &Connection, id: RivalId) -> Result<()> {
        self.queue.remove(db, &Train(id))?;
        db.execute("DELETE FROM rivals WHERE id = ?", [id.0])?;
        rows::drop_unused(db)
    }

    /// Takes back what a removed job was to change, so that the page tells of the model that there is.
    fn abandon_training(&self, db: &Connection, id: RivalId) -> Result<()> {
        let query = "SELECT coalesce(trained_filter, '{}') FROM rivals JOIN models ON rival_id = id WHERE id = ?";
        match db.query_row(query, [id.0], |row| row.get(0)).optional()? {
            Some(Json(filter)) => {
                set_filter(db, id, filter)?;
                sources::undo_pending(db, id)
            }
            // It waits, untrained, until the owner trains or deletes it.
            None => Ok(()),
        }
    }

    /// Fetches a rival's new games and retrains it, under `filter` if one is given.
    /// Its old model plays until the new one is ready.
    pub fn refresh_rival(&self, id: RivalId, filter: Option<GameFilter>) -> Result<()> {
        self.queue.change(|db| {
            if let Some(filter) = filter {
                set_filter(db, id, filter)?;
            }
            sources::make_due(db, id)?;
            name_and_recipe(db, id)?;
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
        self.queue.change(|db| records::save(db, LIMIT_KEY, &limit))
    }
}

pub(crate) fn name_and_recipe(db: &Connection, id: RivalId) -> Result<(String, Recipe)> {
    let found = db.query_row(
        "SELECT name, recipe FROM rivals WHERE id = ?",
        [id.0],
        |row| row.try_into(),
    );
    found
        .optional()?
        .map(|(name, Json(recipe))| (name, recipe))
        .ok_or_else(gone)
}

fn set_filter(db: &Connection, id: RivalId, filter: GameFilter) -> Result<()> {
    let (_, recipe) = name_and_recipe(db, id)?;
    if filter != recipe.filter {
        // Games that the old filter passed over may be wanted now.
        db.execute(
            "UPDATE rival_sources SET cursor = NULL, report = NULL WHERE rival_id = ?",
            [id.0],
        )?;
        db.execute(
            "UPDATE rivals SET recipe = ? WHERE id = ?",
            (Json(Recipe { filter, ..recipe }), id.0),
        )?;
    }
    Ok(())
}

fn model_limit(db: &Connection) -> Result<u32> {
    Ok(records::load(db, LIMIT_KEY)?.unwrap_or(DEFAULT_LIMIT))
}

fn insert(db: &Connection, name: &str, recipe: &Recipe) -> Result<RivalId> {
    let limit = model_limit(db)?;
    if db.query_row("SELECT count(*) >= ? FROM rivals", [limit], |row| {
        row.get(0)
    })? {
        return Err(Error::new(
            ErrorKind::LimitReached,
            format!(
                "This account is at its limit of rivals ({limit}). Delete one, or raise the limit in Settings."
            ),
        ));
    }
    let insert = "INSERT INTO rivals (name, recipe) VALUES (?, ?) RETURNING id";
    Ok(RivalId(db.query_row(
        insert,
        (tidy_name(name)?, Json(recipe)),
        |row| row.get(0),
    )?))
}

pub(crate) fn gone() -> Error {
    Error::not_found("That rival no longer exists.")
}
