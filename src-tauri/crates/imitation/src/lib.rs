//! What a person would play.
//!
//! An [`Imitator`] gives a policy, the probability of every legal move, for a rating or for one
//! player, whose [`PlayerModel`] comes from [`train`]. `docs/model.md` tells how.

mod base;
mod blend;
mod calculation;
mod embedded;
mod features;
pub mod fitting;
mod imitator;
mod model;
mod moment;
mod network;
mod personal;
mod prior;
mod score;
mod sealed;
mod softmax;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod thought;

pub use base::{Base, BaseError, BaseReport, BaseTraining, train_base};
pub use embedded::signature;
pub use imitator::{GENERIC_RATINGS, Imitator, MoveProbability};
pub use model::{ModelError, PlayerModel, Recipe, Subject};
pub use personal::{
    book::Precedent,
    errors::ErrorRates,
    likeness::{Comparison, Likeness, Share},
    persona::typical_rating,
    training::{MIN_GAMES, Progress, Stage, TrainError, Training, Watcher, train},
};
pub use prior::{PRIOR_CREDIT, PRIOR_URL, Prior, PriorError, PriorId, download_prior};
pub use score::{Sample, Score};
