//! The jobs, as the parts that start them see them.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use rusqlite::Connection;
use tokio::sync::watch;

use super::{Job, JobId, JobStatus, Priority, QueuedJob, Task};
use crate::{
    Error, Result, Session,
    events::AccountChanged,
    lock,
    store::{self, jobs},
};

#[derive(Clone)]
pub(crate) struct Queue {
    pub(super) session: Session,
    pub(super) changed: watch::Sender<()>,
    /// The jobs that run, and those whose failure could not be stored, as on a full disk.
    pub(super) live: Arc<Mutex<HashMap<JobId, Live>>>,
}

pub(super) struct Live {
    pub stop: tokio_util::sync::CancellationToken,
    pub status: JobStatus,
}

impl Queue {
    pub fn new(session: &Session) -> Self {
        Self {
            session: session.clone(),
            changed: watch::Sender::default(),
            live: Arc::default(),
        }
    }

    /// Does `work` on this thread. Cancelling it also cancels the query that it is waiting for.
    pub fn request<T>(&self, id: JobId, work: impl FnOnce(&Job) -> Result<T>) -> Result<T> {
        self.session.ensure_open()?;
        let job = self.job(id);
        let answer = store::reading_until(&job.stop, || work(&job));
        self.interrupt(id);
        answer
    }

    /// Makes a change that may touch jobs, then tells the workers and the interface.
    pub fn change<T>(&self, change: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let outcome = self.session.store().write(change);
        self.announce();
        outcome
    }

    /// Queues a task afresh, keeping its place if it has one.
    pub fn enqueue(&self, db: &Connection, task: &impl Task) -> Result<()> {
        self.interrupt(jobs::put(db, task)?);
        self.give_way(db)
    }

    /// The same, ahead of the others of its priority.
    pub fn enqueue_first(&self, db: &Connection, task: &impl Task) -> Result<()> {
        let id = jobs::put(db, task)?;
        jobs::move_to_front(db, id)?;
        self.interrupt(id);
        self.give_way(db)
    }

    /// Queues a task unless it is there already, be it waiting, running or stopped.
    pub fn ensure(&self, db: &Connection, task: &impl Task) -> Result<()> {
        match jobs::find(db, task)? {
            Some(_) => Ok(()),
            None => self.enqueue(db, task),
        }
    }

    pub fn remove(&self, db: &Connection, task: &impl Task) -> Result<()> {
        jobs::find(db, task)?.map_or(Ok(()), |id| self.delete(db, id))
    }

    /// In the order that they run.
    pub fn listing(&self, db: &Connection) -> Result<Vec<QueuedJob>> {
        let mut listed = jobs::all(db)?;
        for job in listed.iter_mut().filter(|job| !job.has_failed()) {
            if let Some(live) = lock(&self.live).get(&job.id) {
                job.status = live.status.clone();
            }
        }
        Ok(listed)
    }

    pub fn status(&self, db: &Connection, task: &impl Task) -> Result<Option<JobStatus>> {
        let (id, mut listed) = (jobs::find(db, task)?, self.listing(db)?.into_iter());
        Ok(listed.find(|job| Some(job.id) == id).map(|job| job.status))
    }

    /// Blocks until a task is done, or has failed.
    pub fn wait_for(&self, task: &impl Task) -> Result<()> {
        let (mut changed, signed_in) = (self.changed.subscribe(), self.session.until_sign_out());
        while let Some(status) = self.session.store().read(|db| self.status(db, task))?
            && !matches!(status, JobStatus::Failed { .. })
        {
            let next = signed_in.run_until_cancelled(changed.changed());
            let _ = (self.session.runtime().block_on(next)).ok_or_else(Error::locked)?;
        }
        Ok(())
    }

    /// Marks a job as running. A request that was cancelled before it began stays so.
    pub(super) fn job(&self, id: JobId) -> Job {
        let mut live = lock(&self.live);
        let live = live.entry(id).or_insert_with(|| Live {
            stop: self.session.until_sign_out(),
            status: JobStatus::Preparing,
        });
        Job {
            id,
            queue: self.clone(),
            stop: live.stop.clone(),
        }
    }

    pub(super) fn announce(&self) {
        self.changed.send_replace(());
        self.session.emit(&AccountChanged);
    }

    pub(super) fn delete(&self, db: &Connection, id: JobId) -> Result<()> {
        self.interrupt(id);
        jobs::delete(db, id)
    }

    /// For a task, call this inside a write transaction.
    pub(super) fn interrupt(&self, id: JobId) {
        if let Some(live) = lock(&self.live).remove(&id) {
            live.stop.cancel();
        }
    }

    /// Interrupts a job that is no longer the first in turn.
    pub(super) fn give_way(&self, db: &Connection) -> Result<()> {
        let listed = self.listing(db)?.into_iter();
        let in_turn = listed.filter(|job| job.priority != Priority::AtOnce && !job.has_failed());
        in_turn.skip(1).for_each(|job| self.interrupt(job.id));
        Ok(())
    }
}
