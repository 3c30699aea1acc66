//! What the interface is told of jobs.

use copychess_games::Handle;
use copychess_imitation::Stage;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Error, Event, RivalId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct JobId(pub u32);

#[derive(Clone, Debug, Serialize, TS)]
#[serde(
    tag = "state",
    rename_all = "camelCase",
    rename_all_fields = "camelCase"
)]
pub enum JobStatus {
    Waiting,
    Preparing,
    /// Going through some games.
    Working {
        done: u32,
        games: u32,
        seconds_left: Option<u32>,
    },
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
    pub id: JobId,
    pub kind: String,
    pub title: String,
    /// The rival that it is for, if any.
    pub rival: Option<RivalId>,
    pub status: JobStatus,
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
    pub rival: Option<RivalId>,
    /// A sentence for a notification.
    pub message: String,
    pub error: Option<Error>,
}

impl Event for JobFinished {
    const NAME: &'static str = "job-finished";
}
