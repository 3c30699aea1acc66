//! The coach's reports on an account's games and rivals.

mod analyse;
mod game;
mod player;
mod running;
mod viewing;

use std::fmt::Display;

pub use copychess_coach::{GameStyle, Profile, ReviewedMove, Scouting};
use serde::Serialize;
use ts_rs::TS;

pub(crate) use self::analyse::Analyse;
use self::running::{Recent, Running};
pub use self::{
    game::{StoredReview, grade_move},
    running::{ReportJob, ReportProgress},
    viewing::{GameRef, OpenedGame},
};
use crate::{
    Session, library::Library, opponents::Opponents, people::People, queue::Queue, watch::Watch,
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
    profiles: Recent<Report<Profile>>,
    scouting: Recent<Report<Scouting>>,
}

/// A report, and the same as text to copy.
#[derive(Clone, Serialize, TS)]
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
