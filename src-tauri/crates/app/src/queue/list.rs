//! The list of jobs, as the parts that add to it see it.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use rusqlite::{Connection, OptionalExtension};
use tokio::sync::Notify;
use tokio_util::sync::CancellationToken;

use super::{JobId, JobStatus, QueuedJob, Task};
use crate::{
    Error, Result, RivalId, Session,
    events::AccountChanged,
    lock,
    store::{self, Json},
};

#[derive(Clone)]
pub(crate) struct Queue {
    session: Session,
    pub(super) state: Arc<State>,
}

#[derive(Default)]
pub(super) struct State {
    pub changed: Notify,
    pub running: Mutex<Option<Running>>,
    /// Failures that could not be stored, as on a full disk.
    pub unsaved_failures: Mutex<HashMap<JobId, Error>>,
}

pub(super) struct Running {
    pub id: JobId,
    pub is_chore: bool,
    pub stop: CancellationToken,
    pub status: JobStatus,
}

impl Queue {
    pub fn new(session: &Session) -> Self {
        Self {
            session: session.clone(),
            state: Arc::default(),
        }
    }

    /// Makes a change that may touch jobs, then tells the worker and the interface.
    pub fn change<T>(&self, change: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let outcome = self.session.store().write(change);
        self.state.changed.notify_one();
        self.session.emit(&AccountChanged);
        outcome
    }

    /// Queues a task afresh, keeping its place if it has one.
    pub fn enqueue<T: Task>(&self, db: &Connection, task: &T) -> Result<()> {
        let is_chore = T::OUTCOMES.is_none();
        let id = JobId(db.query_row(
            "INSERT INTO jobs (kind, task, title, rival_id, chore, position)
             VALUES (?, ?, ?, ?, ?, (SELECT coalesce(max(position), 0) + 1 FROM jobs))
             ON CONFLICT DO UPDATE SET failure = NULL, checkpoint = NULL RETURNING id",
            (
                T::KIND,
                Json(task),
                task.title(db)?,
                task.rival().map(|id| id.0),
                is_chore,
            ),
            |row| row.get(0),
        )?);
        self.reset(id);
        self.interrupt_if(|running| running.is_chore && !is_chore);
        Ok(())
    }

    pub fn find<T: Task>(&self, db: &Connection, task: &T) -> Result<Option<JobId>> {
        let query = "SELECT id FROM jobs WHERE kind = ? AND task = ?";
        let found = db.query_row(query, (T::KIND, Json(task)), |row| row.get(0));
        Ok(found.optional()?.map(JobId))
    }

    /// Queues a task unless it is there already, be it waiting, running or stopped.
    pub fn ensure(&self, db: &Connection, task: &impl Task) -> Result<()> {
        match self.find(db, task)? {
            Some(_) => Ok(()),
            None => self.enqueue(db, task),
        }
    }

    pub fn remove(&self, db: &Connection, task: &impl Task) -> Result<()> {
        self.find(db, task)?
            .map_or(Ok(()), |id| self.delete(db, id))
    }

    /// Gives a queued task the title that it now has.
    pub fn retitle(&self, db: &Connection, task: &impl Task) -> Result<()> {
        let id = self.find(db, task)?.map(|id| id.0);
        db.execute(
            "UPDATE jobs SET title = ? WHERE id = ?",
            (task.title(db)?, id),
        )?;
        Ok(())
    }

    /// In the order that they run.
    pub fn listing(&self, db: &Connection) -> Result<Vec<QueuedJob>> {
        let query = "SELECT id, kind, title, rival_id, failure FROM jobs ORDER BY chore, position";
        store::rows(db, query, [], |row| {
            let (id, kind, title, rival, failure) = row.try_into()?;
            Ok(QueuedJob {
                id: JobId(id),
                kind,
                title,
                rival: Option::map(rival, RivalId),
                status: self.status(JobId(id), Option::map(failure, |Json(error)| error)),
            })
        })
    }

    fn status(&self, id: JobId, stored_failure: Option<Error>) -> JobStatus {
        let unsaved = || lock(&self.state.unsaved_failures).get(&id).cloned();
        if let Some(error) = stored_failure.or_else(unsaved) {
            return JobStatus::Failed { error };
        }
        match &*lock(&self.state.running) {
            Some(running) if running.id == id => running.status.clone(),
            _ => JobStatus::Waiting,
        }
    }

    pub(super) fn delete(&self, db: &Connection, id: JobId) -> Result<()> {
        self.reset(id);
        db.execute("DELETE FROM jobs WHERE id = ?", [id.0])?;
        Ok(())
    }

    /// Call this inside a write transaction.
    pub(super) fn interrupt_if(&self, wanted: impl FnOnce(&mut Running) -> bool) {
        if let Some(running) = lock(&self.state.running).take_if(wanted) {
            running.stop.cancel();
        }
    }

    fn reset(&self, id: JobId) {
        self.interrupt_if(|running| running.id == id);
        lock(&self.state.unsaved_failures).remove(&id);
    }
}
