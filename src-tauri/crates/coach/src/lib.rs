//! What to learn from games: a review of one, a player's style and losses, and a plan against a rival.
//!
//! Each report is plain data that serialises for the interface, and displays as text.

mod citation;
pub mod diagnosis;
mod dossier;
mod explorer;
mod grading;
mod history;
mod judge;
mod king;
pub mod level;
mod likely;
pub mod notation;
mod phase;
pub mod prepare;
mod reasons;
mod replay;
mod results;
mod retry;
mod review;
mod scout;
pub mod style;
mod theory;
mod workers;

pub use citation::{CitedGame, GameSource, game_key};
pub use copychess_chess::Policy;
pub use diagnosis::{Diagnosis, Digest};
pub use dossier::Dossier;
pub use explorer::{Exploration, Outcomes, Visit};
pub use grading::Grade;
pub use history::History;
pub use level::{PlayedLike, SkillLevel};
pub use notation::{Diagram, NamedMove};
pub use phase::GamePhase;
pub use prepare::{GamePlan, Preparation, Repertoire};
pub use reasons::TacticRole;
pub use results::{ResultsRecord, points};
pub use retry::{Retry, RetryVerdict, is_as_good};
pub use review::{Annotations, GameReview, Person, ReviewedMove, Reviewer, accuracy_by_side};
pub use scout::{Openings, Scouting};
pub use style::{GAMES_MEASURED, GameStyle, StyleProfile};
pub use workers::{Cancelled, OnProgress};
