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

use crate::{Account, Error, ErrorKind, Event, Result, lock};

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

#[derive(Default)]
struct Running(Mutex<HashMap<ReportJob, CancellationToken>>);

struct Recent<T>(Mutex<VecDeque<(u64, T)>>);

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

/// Tells the interface how far a report is, and answers whether it is still wanted.
pub(super) type Tell<'a> = &'a dyn Fn(f32, &[ReviewedMove]) -> ControlFlow<()>;

impl Account {
    /// Stops a report. It may be called before the report has begun.
    pub fn cancel_report(&self, job: ReportJob) {
        self.report_token(job).cancel();
    }

    fn report_token(&self, job: ReportJob) -> CancellationToken {
        lock(&self.state::<Running>().0)
            .entry(job)
            .or_insert_with(|| self.until_sign_out())
            .clone()
    }

    /// Makes a report, unless one was made lately from the same `inputs`.
    pub(super) fn run_report<T: Clone + Send + 'static>(
        &self,
        job: ReportJob,
        inputs: impl Hash,
        make: impl FnOnce(Tell<'_>) -> Result<T, Cancelled>,
    ) -> Result<T> {
        let mut hasher = DefaultHasher::new();
        inputs.hash(&mut hasher);
        let (key, recent) = (hasher.finish(), self.state::<Recent<T>>());
        if let Some((_, report)) = lock(&recent.0).iter().find(|(known, _)| *known == key) {
            return Ok(report.clone());
        }
        let token = self.report_token(job);
        let made = make(&|fraction, moves| {
            if token.is_cancelled() {
                return ControlFlow::Break(());
            }
            self.emit(&ReportProgress {
                job,
                fraction,
                moves: moves.to_vec(),
            });
            ControlFlow::Continue(())
        });
        lock(&self.state::<Running>().0).remove(&job);
        let report =
            made.map_err(|_| Error::new(ErrorKind::Cancelled, "The report was cancelled."))?;
        let mut recent = lock(&recent.0);
        recent.push_front((key, report.clone()));
        recent.truncate(REMEMBERED);
        Ok(report)
    }
}
