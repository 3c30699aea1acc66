//! The reference games: a second library, of other people's games, in the app's data folder.
//!
//! Any number of readers, in any process, go on while one [`Editor`] changes it. Each change is
//! stored with how far it has come, so asking for it again goes on from there.

mod add;
mod broadcasts;
mod database;
mod error;
mod remove;
mod source;

use tokio_util::sync::CancellationToken;

pub use self::{
    add::{Added, Input},
    broadcasts::{DEFAULT_MONTHS, Offer, Update},
    database::{Editor, Reference},
    error::{Error, Result},
    source::{Collection, Contents},
};

/// How far a change has come.
#[derive(Clone, Debug)]
pub enum Progress<'a> {
    /// `fraction` is of the whole change, here and below.
    Downloading {
        name: &'a str,
        fraction: f32,
    },
    Reading {
        name: &'a str,
        games: u32,
        fraction: f32,
    },
    Removing {
        fraction: f32,
    },
    /// Lichess has asked for a pause.
    Waiting {
        seconds: u32,
    },
    /// A file or a month is in, whole.
    Done(&'a Added),
}

/// Whoever waits for a change.
#[derive(Clone, Copy)]
pub struct Watcher<'a> {
    /// Ends the change with [`Error::Stopped`]. What was done is kept.
    pub stop: &'a CancellationToken,
    pub tell: &'a dyn Fn(Progress),
}

impl Watcher<'_> {
    fn ensure_wanted(self) -> Result<()> {
        match self.stop.is_cancelled() {
            true => Err(Error::Stopped),
            false => Ok(()),
        }
    }
}
