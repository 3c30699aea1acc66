//! The kinds of job. The queue knows of a kind only what this file tells it.

use copychess_games::Handle;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{download, job::Job, training};
use crate::{Account, Error, Result, RivalId, rivals::name_and_recipe};

/// What a job is to do. Its JSON is the job's key, so the names and their order must not change.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[ts(rename = "JobTask")]
pub enum Task {
    /// Downloads what a rival's sources have, and trains its model.
    Train { rival: RivalId },
    /// Brings the games of one of the owner's usernames into the library.
    Download { handle: Handle },
}

impl From<RivalId> for Task {
    fn from(rival: RivalId) -> Self {
        Self::Train { rival }
    }
}

impl Task {
    pub fn download(handle: &Handle) -> Self {
        let mut handle = handle.clone();
        handle.username.make_ascii_lowercase();
        Self::Download { handle }
    }

    /// The rival whose deletion ends the job.
    pub fn rival(&self) -> Option<RivalId> {
        match self {
            Self::Train { rival } => Some(*rival),
            Self::Download { .. } => None,
        }
    }

    pub(super) fn title(&self, db: &Connection) -> Result<String> {
        Ok(match self {
            Self::Train { rival } => name_and_recipe(db, *rival)?.0,
            Self::Download { handle } => format!("Your games on {}", handle.site),
        })
    }

    pub(super) fn run(&self, job: &Job) -> Result<()> {
        match self {
            Self::Train { rival } => {
                let (_, recipe) = job.save(|db| name_and_recipe(db, *rival))?;
                download::for_rival(job, *rival, &recipe)?;
                training::run(job, *rival, &recipe)
            }
            Self::Download { handle } => download::for_owner(job, handle),
        }
    }

    /// A sentence for a notification.
    pub(super) fn outcome(&self, title: &str, error: Option<&Error>) -> String {
        let (success, failure) = match self {
            Self::Train { .. } => ("is ready to play", "could not be trained"),
            Self::Download { .. } => ("are in the library", "could not be downloaded"),
        };
        match error {
            None => format!("{title} {success}."),
            Some(error) => format!("{title} {failure}. {error}"),
        }
    }

    pub(super) fn abandon(&self, account: &Account, db: &Connection) -> Result<()> {
        match self {
            Self::Train { rival } => account.abandon_training(db, *rival),
            Self::Download { .. } => Ok(()),
        }
    }
}
