//! Two opponents against each other: one game to watch, or a series in the background.

mod game;
mod matchup;
mod pace;
mod series;
mod series_record;
mod watching;

use crate::{Session, jobs::Queue, opponents::Opponents};
pub use game::{WatchResult, WatchView, WatchedPlayer};
pub use matchup::Matchup;
pub use pace::WatchPace;
pub(crate) use series::PlaySeries;
pub use series_record::{SeriesGame, SeriesView};
use std::sync::{Arc, Mutex};

/// The watched game and the series.
#[derive(Clone)]
pub struct Watch {
    session: Session,
    opponents: Opponents,
    watching: Arc<Mutex<watching::Watching>>,
    queue: Queue,
}

impl Watch {
    pub(crate) fn new(session: &Session, queue: &Queue, opponents: &Opponents) -> Self {
        Self {
            session: session.clone(),
            opponents: opponents.clone(),
            watching: Arc::default(),
            queue: queue.clone(),
        }
    }
}
