//! What to learn from games: a review of one, a player's style, and a plan against a rival.
//!
//! Each report is plain data that serialises for the interface, and displays as text.

mod combination;
mod explain;
mod grading;
mod habits;
mod history;
mod judge;
pub mod level;
mod notation;
mod phase;
mod replay;
mod review;
mod scout;
pub mod style;
mod workers;

pub use explain::TacticRole;
pub use grading::Grade;
pub use habits::Habits;
pub use history::History;
pub use level::{Level, PlayedLike};
pub use notation::{Diagram, NamedMove};
pub use phase::Phase;
pub use review::{Person, Review, ReviewedMove, Reviewer, accuracy_by_side};
pub use scout::{Repertoire, Scouting};
pub use style::{GAMES_MEASURED, GameStyle, Profile};
pub use workers::{Cancelled, OnProgress};
