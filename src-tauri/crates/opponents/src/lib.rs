//! Whole opponents: which move, after how long, and when to resign or take a draw.
//!
//! A [`OpponentSpec`] names an opponent of any kind, and a [`Player`] is one ready to move.
//! A [`Duel`] sets two against each other. `docs/contributing/methods.md` tells how they choose.

mod duel;
mod engine;
mod legends;
pub mod manners;
mod names;
mod personality;
mod player;
mod series;
mod spec;
mod technique;
pub mod timing;

pub use duel::{Duel, Termination};
pub use engine::{ENGINE_LEVELS, EngineProgram, EngineSettings, PlayingStyle};
pub use legends::Legend;
pub use manners::Gesture;
pub use names::{UnknownOpponent, generic_rating};
pub use personality::Personality;
pub use player::{Choice, Constraints, Player};
pub use series::{Series, SeriesScore, first_players_side};
pub use spec::{Equipment, OpponentId, OpponentSpec, RivalId};
