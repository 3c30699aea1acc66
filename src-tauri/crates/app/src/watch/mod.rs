//! Two opponents against each other: one game to watch, or a series in the background.

mod game;
mod matchup;
mod pace;
mod series;
mod series_record;
mod watching;

use crate::{Session, opponents::Opponents};
pub use game::{WatchResult, WatchView, WatchedPlayer};
pub use matchup::Matchup;
pub use pace::Pace;
pub use series::SeriesChanged;
pub use series_record::{SeriesGame, SeriesView};
use std::sync::{Arc, Mutex};

/// The watched game and the series.
#[derive(Clone)]
pub struct Watch {
    session: Session,
    opponents: Opponents,
    watching: Arc<Mutex<watching::Watching>>,
    runner: Arc<Mutex<series::Runner>>,
}

impl Watch {
    pub(crate) fn new(session: &Session, opponents: &Opponents) -> Self {
        Self {
            session: session.clone(),
            opponents: opponents.clone(),
            watching: Arc::default(),
            runner: Arc::default(),
        }
    }
}
