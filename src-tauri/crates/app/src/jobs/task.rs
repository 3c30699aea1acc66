//! What a kind of job must say for the queue to run it.

use rusqlite::Connection;
use serde::{Serialize, de::DeserializeOwned};

use super::{Job, Priority};
use crate::{Result, RivalId};

/// The work of one job. It is stored as JSON, and two that are equal are one job.
pub(crate) trait Task: Serialize + DeserializeOwned + 'static {
    /// Stored, so it never changes.
    const KIND: &'static str;
    /// Unless [`Self::title`] works one out.
    const TITLE: &'static str = "A job";
    const PRIORITY: Priority = Priority::InTurn;
    /// What follows the title when it succeeds, and when it fails, unless it ends quietly.
    const OUTCOMES: Option<[&'static str; 2]> = None;
    /// The part of the account that does the work.
    type Part: Clone + Send + Sync + 'static;

    fn title(&self, _: &Connection) -> Result<String> {
        Ok(Self::TITLE.into())
    }

    /// The rival whose deletion ends the job.
    fn rival(&self) -> Option<RivalId> {
        None
    }

    /// Saves through `job`, ends with [`Job::complete`], and goes on from what an earlier run saved.
    fn run(&self, part: &Self::Part, job: &Job) -> Result<()>;

    /// Takes back what was changed for a job that is removed unfinished.
    fn abandon(&self, _: &Self::Part, _: &Connection) -> Result<()> {
        Ok(())
    }
}

type Step<T> = Box<dyn Fn(&str, &T) -> Result<()> + Send + Sync>;

/// A kind of task with its part, for the queue to call with the task's JSON.
pub(crate) struct Kind {
    pub name: &'static str,
    pub priority: Priority,
    pub outcomes: Option<[&'static str; 2]>,
    pub run: Step<Job>,
    pub abandon: Step<Connection>,
}

pub(crate) fn kind<T: Task>(part: &T::Part) -> Kind {
    let (runner, undoer) = (part.clone(), part.clone());
    Kind {
        name: T::KIND,
        priority: T::PRIORITY,
        outcomes: T::OUTCOMES,
        run: Box::new(move |task, job| serde_json::from_str::<T>(task)?.run(&runner, job)),
        abandon: Box::new(move |task, db| serde_json::from_str::<T>(task)?.abandon(&undoer, db)),
    }
}
