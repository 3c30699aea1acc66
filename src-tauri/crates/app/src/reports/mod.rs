//! The coach's reports on an account's games and rivals.

mod analyse;
mod game;
mod own;
mod player;
mod recent;
mod tablebases;
mod viewing;

use std::{fmt::Display, ops::ControlFlow};

pub use copychess_coach::{Diagnosis, GameStyle, ReviewedMove, Scouting, StyleProfile};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub(crate) use self::{
    analyse::Analyse,
    own::{ReviewOwn, remake_drills},
    player::identity,
    recent::Recent,
};
pub use self::{
    game::{RetryAttempt, grade_move, judge_attempt},
    own::{Losses, ReportScope},
    viewing::GameRef,
};
pub use crate::store::analyses::StoredReview;
use crate::{
    Error, Result, Session,
    jobs::{JobId, Queue},
    library::Library,
    opponents::Opponents,
    people::People,
    watch::Watch,
};
use std::sync::Arc;

/// Tells how far a report is, and answers whether it is still wanted.
pub(crate) type Tell<'a> = &'a dyn Fn(f32, &[ReviewedMove]) -> ControlFlow<()>;

/// The coach's reports on the account's games, its owner and its rivals.
#[derive(Clone)]
pub struct Reports {
    session: Session,
    pub(crate) queue: Queue,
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
    pub(crate) fn run<T>(&self, job: JobId, make: impl FnOnce(Tell<'_>) -> Result<T>) -> Result<T> {
        (self.queue).request(job, |job| {
            make(&|fraction, moves| job.tell(fraction, moves))
        })
    }
}

impl From<copychess_coach::Cancelled> for Error {
    fn from(_: copychess_coach::Cancelled) -> Self {
        Self::cancelled()
    }
}

#[derive(Default)]
struct Memory {
    /// Of games that are not in the library.
    reviews: Recent<StoredReview>,
    profiles: Recent<Report<StyleProfile>>,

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
