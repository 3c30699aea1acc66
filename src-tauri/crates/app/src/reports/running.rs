//! Reports that take seconds: their progress, cancelling them, and not making one twice.

use std::{
    collections::{HashMap, VecDeque},
    hash::{DefaultHasher, Hash, Hasher},
    ops::ControlFlow,
    sync::Mutex,
};

use copychess_coach::{Cancelled, ReviewedMove};
use serde::{Deserialize, Serialize};
use tokio_util::sync::CancellationToken;
use ts_rs::TS;

use crate::{Error, ErrorKind, Event, Result, Session, lock};

/// How many reports of each kind are kept in memory.
const REMEMBERED: usize = 8;

/// Chosen by the caller, to tell its report's progress from others' and to cancel it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct ReportJob(pub u32);

#[derive(Serialize, TS)]
pub struct ReportProgress {
    pub job: ReportJob,
    pub fraction: f32,
    /// For a review, the moves that have just been graded.
    pub moves: Vec<ReviewedMove>,
}

impl Event for ReportProgress {
    const NAME: &'static str = "report-progress";
}

/// Tells how far a report is, and answers whether it is still wanted.
pub(crate) type Tell<'a> = &'a dyn Fn(f32, &[ReviewedMove]) -> ControlFlow<()>;

#[derive(Default)]
pub(super) struct Running(Mutex<HashMap<ReportJob, CancellationToken>>);

impl Running {
    pub fn token(&self, session: &Session, job: ReportJob) -> CancellationToken {
        lock(&self.0)
            .entry(job)
            .or_insert_with(|| session.until_sign_out())
            .clone()
    }

    pub fn end(&self, job: ReportJob) {
        if let Some(token) = lock(&self.0).remove(&job) {
            token.cancel();
        }
    }
}

/// The last few reports of one kind, for those that are not stored.
pub(crate) struct Recent<T>(Mutex<VecDeque<(u64, T)>>);

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> Recent<T> {
    /// Makes a report, unless one was made lately from the same `inputs`.
    pub fn get_or_make(&self, inputs: impl Hash, make: impl FnOnce() -> Result<T>) -> Result<T> {
        let mut hasher = DefaultHasher::new();
        inputs.hash(&mut hasher);
        let key = hasher.finish();
        if let Some((_, report)) = lock(&self.0).iter().find(|(known, _)| *known == key) {
            return Ok(report.clone());
        }
        let report = make()?;
        let mut recent = lock(&self.0);
        recent.push_front((key, report.clone()));
        recent.truncate(REMEMBERED);
        Ok(report)
    }
}

impl From<Cancelled> for Error {
    fn from(_: Cancelled) -> Self {
        Self::new(ErrorKind::Cancelled, "The report was cancelled.")
    }
}
