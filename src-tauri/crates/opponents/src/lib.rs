//! Whole opponents: which move, after how long, and when to resign or take a draw.
//!
//! A [`Player`] is a copied person, a typical player of a rating, or a [`BuiltIn`] one.
//! A [`Duel`] sets two against each other. `docs/opponents.md` tells how they choose.

mod duel;
mod engine;
mod human;
mod legends;
#[doc(hidden)]
pub mod manners;
mod personality;
mod player;
mod roster;
mod series;
#[doc(hidden)]
pub mod timing;

pub use duel::{Duel, Termination};
pub use engine::{ENGINE_LEVELS, EngineSettings, PlayingStyle};
#[doc(hidden)]
pub use human::SearchSettings;
pub use legends::Legend;
pub use manners::Gesture;
pub use personality::Personality;
pub use player::{Choice, Player};
pub use roster::{BuiltIn, Equipment, UnknownOpponent};
pub use series::{Series, SeriesScore};
