//! The queue that runs the signed-in account's jobs, one at a time.
//!
//! A job is a row in the database until its work is stored, so it survives any quit. A job
//! starts, is interrupted and saves its work only inside a write transaction; so once it has
//! been interrupted, nothing more of its work is stored.

mod download;
#[cfg(test)]
mod full_disk_tests;
mod job;
mod services;
mod task;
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
pub use self::task::Task;
pub(crate) use self::{download::forget_own_cursor, services::TOKEN_FILE, worker::start};
use crate::{Account, Error, Event, Result, lock, store, store::records::Json};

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
pub struct QueuedJob {
    pub task: Task,
    pub title: String,
    pub status: JobStatus,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct JobProgress {
    pub task: Task,
    pub status: JobStatus,
}

impl Event for JobProgress {
    const NAME: &'static str = "job-progress";
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct JobFinished {
    pub task: Task,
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
    unsaved_failures: Mutex<HashMap<Task, Error>>,
}

impl Account {
    /// Stops a job. What it has done is kept for a retry.
    pub fn cancel_job(&self, task: impl Into<Task>) -> Result<()> {
        let task = task.into();
        self.change_rivals(|db| {
            self.state::<Queue>()
                .interrupt_if(|running| *running == task);
            set_failure(db, &task, Some(&Error::cancelled()))
        })
    }

    pub fn retry_job(&self, task: impl Into<Task>) -> Result<()> {
        let task = task.into();
        self.change_rivals(|db| {
            lock(&self.state::<Queue>().unsaved_failures).remove(&task);
            set_failure(db, &task, None)
        })
    }

    /// Forgets a job, and takes back what was changed for it.
    pub fn dismiss_job(&self, task: impl Into<Task>) -> Result<()> {
        let task = task.into();
        self.change_rivals(|db| {
            remove(self, db, &task)?;
            task.abandon(self, db)
        })
    }

    /// Moves a job to `place` in the queue, from 0. A running job that is passed gives way,
    /// and later goes on from where it stopped.
    pub fn move_job(&self, task: impl Into<Task>, place: usize) -> Result<()> {
        let task = task.into();
        self.change_rivals(|db| {
            let mut order: Vec<_> = stored(db)?.into_iter().map(|(task, _)| task).collect();
            order.retain(|other| *other != task);
            order.insert(place.min(order.len()), task);
            for (position, task) in (0..).zip(order) {
                db.execute(
                    "UPDATE jobs SET position = ? WHERE task = ?",
                    (position, Json(task)),
                )?;
            }
            let queue = self.state::<Queue>();
            let first = queue.first_waiting(db)?;
            queue.interrupt_if(|running| Some(running) != first.as_ref());
            Ok(())
        })
    }
}

impl Queue {
    fn first_waiting(&self, db: &Connection) -> Result<Option<Task>> {
        let waiting = stored(db)?.into_iter().find(|(task, failure)| {
            failure.is_none() && !lock(&self.unsaved_failures).contains_key(task)
        });
        Ok(waiting.map(|(task, _)| task))
    }

    /// Call this inside a write transaction.
    fn interrupt_if(&self, wanted: impl FnOnce(&Task) -> bool) {
        if let Some((job, _)) = lock(&self.running).take_if(|(job, _)| wanted(&job.task)) {
            job.stop.cancel();
        }
    }

    fn reset(&self, task: &Task) {
        self.interrupt_if(|running| running == task);
        lock(&self.unsaved_failures).remove(task);
    }

    fn status(&self, task: &Task, stored_failure: Option<Error>) -> JobStatus {
        if let Some(error) =
            stored_failure.or_else(|| lock(&self.unsaved_failures).get(task).cloned())
        {
            return JobStatus::Failed { error };
        }
        match &*lock(&self.running) {
            Some((job, status)) if job.task == *task => status.clone(),
            _ => JobStatus::Waiting,
        }
    }
}

/// Queues a task afresh, keeping its place if it has one.
pub(crate) fn enqueue(account: &Account, db: &Connection, task: Task) -> Result<()> {
    account.state::<Queue>().reset(&task);
    db.execute(
        "INSERT INTO jobs (task, rival_id, position) VALUES (?, ?, (SELECT coalesce(max(position), 0) + 1 FROM jobs))
         ON CONFLICT DO UPDATE SET failure = NULL, checkpoint = NULL",
        (Json(&task), task.rival().map(|id| id.0)),
    )?;
    Ok(())
}

pub(crate) fn remove(account: &Account, db: &Connection, task: &Task) -> Result<()> {
    account.state::<Queue>().reset(task);
    delete(db, task)
}

pub(crate) fn wake(account: &Account) {
    account.state::<Queue>().changed.notify_one();
}

pub(crate) fn listing(account: &Account, db: &Connection) -> Result<Vec<QueuedJob>> {
    let listed = stored(db)?.into_iter().map(|(task, failure)| {
        Ok(QueuedJob {
            title: task.title(db)?,
            status: account.state::<Queue>().status(&task, failure),
            task,
        })
    });
    listed.collect()
}

/// Each job's task and failure, in the queue's order.
fn stored(db: &Connection) -> Result<Vec<(Task, Option<Error>)>> {
    store::rows(
        db,
        "SELECT task, failure FROM jobs ORDER BY position",
        [],
        |row| {
            let (Json(task), failure) = row.try_into()?;
            Ok((task, Option::map(failure, |Json(failure)| failure)))
        },
    )
}

fn delete(db: &Connection, task: &Task) -> Result<()> {
    db.execute("DELETE FROM jobs WHERE task = ?", [Json(task)])?;
    Ok(())
}

fn set_failure(db: &Connection, task: &Task, failure: Option<&Error>) -> Result<()> {
    db.execute(
        "UPDATE jobs SET failure = ? WHERE task = ?",
        (failure.map(Json), Json(task)),
    )?;
    Ok(())
}
