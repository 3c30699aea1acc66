//! Two opponents against each other: one game to watch, or a series in the background.

mod game;
mod matchup;
mod pace;
mod series;
mod series_record;
mod theatre;

pub use game::{WatchResult, WatchView, WatchedPlayer};
pub use matchup::Matchup;
pub use pace::Pace;
pub use series::SeriesChanged;
pub use series_record::{SeriesGame, SeriesView};
