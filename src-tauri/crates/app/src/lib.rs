//! The store, and the typed parts of an account over it.
//!
//! A host opens one [`App`]. Everything that a person owns is reached through the
//! [`Account`] that is signed in. Calls block, so hosts make them off the main thread.

mod account;
pub mod accounts;
pub mod analysis;
mod app;
pub mod bin;
pub mod commands;
pub mod drills;
mod error;
mod events;
#[cfg(test)]
mod full_disk_tests;
mod host;
pub mod jobs;
pub mod library;
pub mod listening;
mod local_time;
mod names;
mod opponents;
pub mod people;
pub mod play;
pub mod prepare;
pub mod reference;
pub mod repertoires;
pub mod reports;
pub mod rivals;
mod services;
mod session;
mod small_file;
mod store;
pub mod sync;
pub mod visualisation;
pub mod watch;

pub use account::Account;
pub use app::App;
pub use error::{Error, ErrorKind, Result};
pub use events::{Event, EventSink, FilesDropped};
pub use host::Config;
pub use local_time::set_utc_offset;
pub use names::safe_file_name;
pub use opponents::{
    ChosenEngine, EngineProgram, ListedOpponent, Opponent, OpponentCatalogue, OpponentId,
    OpponentSummary, RivalId,
};
pub use session::Session;

/// Locks a mutex even if a holder panicked: transactions, not locks, keep the data whole.
pub(crate) fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex
        .lock()
        .unwrap_or_else(std::sync::PoisonError::into_inner)
}
