//! The queue that downloads and trains rivals, one at a time, for the signed-in account.
//!
//! A job is a row in the database until its model is stored, so it survives any quit. A job
//! starts, is interrupted and saves its work only inside a write transaction; so once it has
//! been interrupted, nothing more of its work is stored.

mod download;
#[cfg(test)]
mod full_disk_tests;
mod job;
mod services;
mod training;
mod worker;

use std::{collections::HashMap, sync::Mutex};

use copychess_games::Handle;
use copychess_imitation::Stage;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use tokio::sync::Notify;
use ts_rs::TS;

use self::job::Job;
pub(crate) use self::worker::start;
use crate::{Account, Error, Event, Result, RivalId, lock, rivals, store, store::records::Json};

#[derive(Clone, Debug, Serialize, TS)]
#[serde(
    tag = "state",
    rename_all = "camelCase",
    rename_all_fields = "camelCase"
)]
pub enum JobStatus {
    Waiting,
    Preparing,
    Downloading {
        handle: Handle,
        games: u32,
        expected: u32,
        seconds_left: Option<u32>,
    },
    /// The service asked for a pause, or the download broke and is about to go on.
    Pausing {
        reason: String,
        seconds: u32,
    },
    FetchingPrior,
    Training {
        stage: Stage,
        fraction: f32,
        seconds_left: Option<u32>,
    },
    /// Also a job that was cancelled. A retry goes on from where it stopped.
    Failed {
        error: Error,
    },
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct JobProgress {
    pub rival: RivalId,
    pub status: JobStatus,
}

impl Event for JobProgress {
    const NAME: &'static str = "job-progress";
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct JobFinished {
    pub rival: RivalId,
    /// A sentence for a notification.
    pub message: String,
    pub error: Option<Error>,
}

impl Event for JobFinished {
    const NAME: &'static str = "job-finished";
}

#[derive(Default)]
struct Queue {
    changed: Notify,
    running: Mutex<Option<(Job, JobStatus)>>,
    /// Failures that could not be stored, as on a full disk.
    unsaved_failures: Mutex<HashMap<RivalId, Error>>,
}

impl Account {
    /// Stops a job. What it has downloaded and learned is kept for a retry.
    pub fn cancel_job(&self, id: RivalId) -> Result<()> {
        self.change_rivals(|db| {
            interrupt(self, id);
            set_failure(db, id, Some(&Error::cancelled()))
        })
    }

    pub fn retry_job(&self, id: RivalId) -> Result<()> {
        self.change_rivals(|db| {
            lock(&self.state::<Queue>().unsaved_failures).remove(&id);
            set_failure(db, id, None)
        })
    }

    /// Forgets a job, and with it a rival that has no model yet.
    pub fn dismiss_job(&self, id: RivalId) -> Result<()> {
        self.change_rivals(|db| {
            interrupt(self, id);
            db.execute("DELETE FROM jobs WHERE rival_id = ?", [id.0])?;
            db.execute(
                "DELETE FROM rivals WHERE id = ? AND id NOT IN (SELECT rival_id FROM models)",
                [id.0],
            )?;
            Ok(())
        })
    }

    /// Moves a job to `place` in the queue, from 0. A running job that is passed gives way,
    /// and later goes on from where it stopped.
    pub fn move_job(&self, id: RivalId, place: usize) -> Result<()> {
        self.change_rivals(|db| {
            let query = "SELECT rival_id FROM jobs WHERE rival_id != ? ORDER BY position";
            let mut order = store::rows(db, query, [id.0], |row| Ok(RivalId(row.get(0)?)))?;
            order.insert(place.min(order.len()), id);
            for (position, rival) in (0..).zip(order) {
                db.execute(
                    "UPDATE jobs SET position = ? WHERE rival_id = ?",
                    (position, rival.0),
                )?;
            }
            let first = self.state::<Queue>().first_waiting(db)?;
            self.state::<Queue>()
                .interrupt_if(|running| Some(running) != first);
            Ok(())
        })
    }
}

impl Queue {
    fn first_waiting(&self, db: &Connection) -> Result<Option<RivalId>> {
        let query = "SELECT rival_id FROM jobs WHERE failure IS NULL ORDER BY position";
        let waiting = store::rows(db, query, [], |row| Ok(RivalId(row.get(0)?)))?;
        Ok(waiting
            .into_iter()
            .find(|id| !lock(&self.unsaved_failures).contains_key(id)))
    }

    fn interrupt_if(&self, wanted: impl FnOnce(RivalId) -> bool) {
        if let Some((job, _)) = lock(&self.running).take_if(|(job, _)| wanted(job.rival)) {
            job.stop.cancel();
        }
    }
}

/// Queues a rival afresh, keeping its place if it has one.
pub(crate) fn enqueue(account: &Account, db: &Connection, id: RivalId) -> Result<()> {
    rivals::name_and_recipe(db, id)?;
    interrupt(account, id);
    lock(&account.state::<Queue>().unsaved_failures).remove(&id);
    db.execute(
        "INSERT INTO jobs (rival_id, position) VALUES (?, (SELECT coalesce(max(position), 0) + 1 FROM jobs))
         ON CONFLICT DO UPDATE SET failure = NULL, checkpoint = NULL",
        [id.0],
    )?;
    Ok(())
}

/// Stops the rival's job if it is the one running. Call this inside a write transaction.
pub(crate) fn interrupt(account: &Account, id: RivalId) {
    account
        .state::<Queue>()
        .interrupt_if(|running| running == id);
}

pub(crate) fn wake(account: &Account) {
    account.state::<Queue>().changed.notify_one();
}

pub(crate) fn status(account: &Account, id: RivalId, stored_failure: Option<Error>) -> JobStatus {
    let queue = account.state::<Queue>();
    if let Some(error) = stored_failure.or_else(|| lock(&queue.unsaved_failures).get(&id).cloned())
    {
        return JobStatus::Failed { error };
    }
    match &*lock(&queue.running) {
        Some((job, status)) if job.rival == id => status.clone(),
        _ => JobStatus::Waiting,
    }
}

fn set_failure(db: &Connection, id: RivalId, failure: Option<&Error>) -> Result<()> {
    db.execute(
        "UPDATE jobs SET failure = ? WHERE rival_id = ?",
        (failure.map(Json), id.0),
    )?;
    Ok(())
}
