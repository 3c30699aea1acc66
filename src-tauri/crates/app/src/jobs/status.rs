//! What the interface is told of jobs.

use copychess_coach::{GamePlan, ReviewedMove};
use copychess_games::Handle;
use copychess_imitation::Stage;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Error, Event, RivalId};

/// A stored job has a number above 0. A request has one below 0, which its caller chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct JobId(pub i32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Priority {
    /// The owner waits for it, so it runs beside all others.
    AtOnce = -1,
    InTurn = 0,
    /// Gives way to every job that takes turns.
    Chore = 1,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "state", rename_all = "camelCase")]
pub enum JobStatus {
    Waiting,
    Preparing,
    /// Going through some games.
    Working {
        done: u32,
        games: u32,
    },
    Downloading {
        handle: Handle,
        games: u32,
        expected: u32,
    },
    /// The service asked for a pause, or the download broke and is about to go on.
    Pausing {
        reason: String,
        seconds: u32,
    },
    FetchingPrior,
    FetchingFile {
        fraction: f32,
    },
    Importing {
        file: String,
        games: usize,
        fraction: f32,
    },
    /// One of many steps, in words. `fraction` is of them all.
    Step {
        text: String,
        fraction: f32,
    },
    Reporting {
        fraction: f32,
        /// For a review, the moves that have just been graded.
        moves: Vec<ReviewedMove>,
    },
    /// A plan as far as it has got.
    Planning {
        #[ts(as = "GamePlan")]
        plan: serde_json::Value,
    },
    Training {
        stage: Stage,
        fraction: f32,
    },
    /// Also a job that was cancelled. A retry goes on from where it stopped.
    Failed {
        error: Error,
    },
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct QueuedJob {
    pub id: JobId,
    pub kind: String,
    pub title: String,
    /// The rival that it is for, if any.
    pub rival: Option<RivalId>,
    pub priority: Priority,
    pub status: JobStatus,
}

impl QueuedJob {
    pub(super) fn has_failed(&self) -> bool {
        matches!(self.status, JobStatus::Failed { .. })
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct JobProgress {
    pub id: JobId,
    pub status: JobStatus,
}

impl Event for JobProgress {
    const NAME: &'static str = "job-progress";
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct JobFinished {
    pub kind: String,
    pub rival: Option<RivalId>,
    /// A sentence for a notification.
    pub message: String,
    pub error: Option<Error>,
}

impl Event for JobFinished {
    const NAME: &'static str = "job-finished";
}
