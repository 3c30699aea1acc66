//! What a person would play.
//!
//! An [`Imitator`] gives a policy, the probability of every legal move, for a rating or for one
//! player, whose [`PlayerModel`] comes from [`train`], or at once from [`draft`]. `docs/contributing/methods.md` tells how.

mod base;
mod blend;
mod calculation;
mod embedded;
mod features;
pub mod fitting;
mod imitator;
mod maia;
mod model;
mod network;
mod opening;
mod personal;
mod position_context;
mod score;
mod scored_moves;
mod sealed;
mod softmax;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

pub use base::{Base, BaseError, BaseReport, BaseTraining, train_base};
pub use embedded::signature;
pub use imitator::{GENERIC_RATINGS, Imitator, MoveProbability};
pub use maia::{MAIA_CREDIT, MAIA_URL, Maia, MaiaError, MaiaId, download_maia};
pub use model::{ModelError, PlayerModel, RivalRecipe, RivalSubject};
pub use opening::own::Precedent;
pub use personal::{
    draft::draft,
    errors::ErrorRates,
    likeness::{Comparison, Likeness, Share},
    persona::typical_rating,
    training::{Progress, Stage, TrainError, Training, Watcher, train},
};
pub use score::{Sample, Score};
