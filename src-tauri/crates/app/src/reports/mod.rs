//! The coach's reports on an account's games and rivals.

mod analyse;
mod game;
mod own;
mod player;
mod running;
mod viewing;

use std::{fmt::Display, ops::ControlFlow};

pub use copychess_coach::{Diagnosis, GameStyle, ReviewedMove, Scouting, StyleProfile};
use serde::{Deserialize, Serialize};
use tokio_util::sync::CancellationToken;
use ts_rs::TS;

use self::running::{Running, Tell};
pub(crate) use self::{analyse::Analyse, own::ReviewOwn, player::identity, running::Recent};
pub use self::{
    game::{Attempt, grade_move, judge_attempt},
    own::Losses,
    running::{ReportJob, ReportProgress},
    viewing::GameRef,
};
pub use crate::store::analyses::StoredReview;
use crate::{
    Result, Session, library::Library, opponents::Opponents, people::People, queue::Queue,
    watch::Watch,
};
use std::sync::Arc;

/// The coach's reports on the account's games, its owner and its rivals.
#[derive(Clone)]
pub struct Reports {
    session: Session,
    queue: Queue,
    people: People,
    library: Library,
    opponents: Opponents,
    watch: Watch,
    memory: Arc<Memory>,
}

impl Reports {
    pub(crate) fn new(
        session: &Session,
        queue: &Queue,
        people: &People,
        library: &Library,
        opponents: &Opponents,
        watch: &Watch,
    ) -> Self {
        Self {
            session: session.clone(),
            queue: queue.clone(),
            people: people.clone(),
            library: library.clone(),
            opponents: opponents.clone(),
            watch: watch.clone(),
            memory: Arc::default(),
        }
    }

    /// Makes a report for the interface, which hears of its progress and may cancel it.
    pub(crate) fn run<T>(
        &self,
        job: ReportJob,
        make: impl FnOnce(Tell<'_>) -> Result<T>,
    ) -> Result<T> {
        self.until_cancelled(job, |cancelled| {
            make(&|fraction, moves| {
                if cancelled.is_cancelled() {
                    return ControlFlow::Break(());
                }
                self.session.emit(&ReportProgress {
                    job,
                    fraction,
                    moves: moves.to_vec(),
                });
                ControlFlow::Continue(())
            })
        })
    }

    /// The token is cancelled by [`Self::cancel_report`], and in any case once `work` is done.
    pub(crate) fn until_cancelled<T>(
        &self,
        job: ReportJob,
        work: impl FnOnce(&CancellationToken) -> Result<T>,
    ) -> Result<T> {
        self.session.ensure_open()?;
        let done = work(&self.memory.running.token(&self.session, job));
        self.memory.running.end(job);
        done
    }

    /// Stops a report. It may be called before the report has begun.
    pub fn cancel_report(&self, job: ReportJob) {
        self.memory.running.token(&self.session, job).cancel();
    }
}

#[derive(Default)]
struct Memory {
    running: Running,
    /// Of games that are not in the library.
    reviews: Recent<StoredReview>,
    profiles: Recent<Report<StyleProfile>>,
    diagnoses: Recent<Report<Diagnosis>>,
    scouting: Recent<Report<Scouting>>,
}

/// A report, and the same as text to copy.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Report<T> {
    pub data: T,
    pub text: String,
}

impl<T: Display> From<T> for Report<T> {
    fn from(data: T) -> Self {
        Self {
            text: data.to_string(),
            data,
        }
    }
}
