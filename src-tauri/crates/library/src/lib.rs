//! Games, their players and their positions, in SQLite.
//!
//! A [`Library`] works inside its caller's transaction. Each change brings all that is worked out
//! from the games up to date before it returns, so a caller has nothing to keep in step.

mod bin;
mod change;
mod description;
mod explore;
mod facts;
mod filing;
mod games;
mod name_search;
mod names;
mod packed;
mod people;
mod portable;
mod positions;
mod search;
mod sources;
pub mod sql;
mod summary;
mod tag_sets;
mod words;

use copychess_games::SkipReason;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::{
    bin::Deletion,
    explore::{ExplorerFilter, Listing},
    filing::{Filed, Filing},
    games::{LibraryGame, NewGame, Played},
    name_search::GameCounts,
    people::{Player, Standing},
    portable::{PortableGame, pack_moves},
    search::{Found, GameOrder, GameOrigin, LibraryQuery, ResultFilter},
    sources::{GameSet, SourceKey},
    summary::Summary,
};

/// Makes the library's tables.
pub const SCHEMA: &str = include_str!("schema.sql");
/// Makes the further tables that the reference games need.
pub const REFERENCE_SCHEMA: &str = include_str!("reference.sql");
/// The tables that [`Library::catch_up`] fills again if they are left out of a copy.
pub const DERIVED_TABLES: [&str; 9] = [
    "names",
    "family_keys",
    "appearances",
    "labels",
    "words",
    "copy_keys",
    "summaries",
    "facts",
    "positions",
];
/// How many games are best added, or erased, in one transaction.
pub const BATCH: usize = positions::SEGMENT as usize;

#[derive(Clone, Copy)]
pub struct Library<'a>(pub &'a Connection);

/// Never used twice in one library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
pub struct GameId(pub u32);

#[derive(Debug, thiserror::Error)]
pub enum LibraryError {
    #[error(transparent)]
    Sql(#[from] rusqlite::Error),
    #[error("there is no such game")]
    NoSuchGame,
    #[error("its notes cannot be read: {0}")]
    UnreadableNotes(SkipReason),
    #[error("packed data cannot be read")]
    Damaged,
}

pub type Result<T, E = LibraryError> = std::result::Result<T, E>;
