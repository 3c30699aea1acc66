//! Small JSON documents, by key.

use copychess_library::sql::{self, Json};
use rusqlite::Connection;
use serde::{Serialize, de::DeserializeOwned};

use crate::Result;

// These travel to the owner's other devices. Any other key belongs to one device, and to its module.
pub(crate) const NEXT_GAME: &str = "next-game";
pub(crate) const VISUALISATION: &str = "picture-training";
/// The positions in which the owner has forgotten their move in a game.
pub(crate) const FORGOTTEN_MOVES: &str = "forgotten-moves";
pub(crate) const OWN_RATING: &str = "own-rating";
pub(crate) const CONTACT: &str = "chess-com-contact";
pub(crate) const MODEL_LIMIT: &str = "model-limit";
/// Followed by a username: how far its download has come, so that no device fetches a deleted game again.
pub(crate) const OWN_CURSOR: &str = "own-cursor:";

pub(crate) fn save(db: &Connection, key: &str, value: &impl Serialize) -> Result<()> {
    let upsert =
        "INSERT INTO records VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET json = ?2, changed = ?3";
    Ok(sql::run(db, upsert, (key, Json(value), sql::now())).map(drop)?)
}

pub(crate) fn load<T: DeserializeOwned>(db: &Connection, key: &str) -> Result<Option<T>> {
    let found = sql::value(db, "SELECT json FROM records WHERE key = ?", [key])?;
    Ok(found.map(|Json(value)| value))
}

pub(crate) fn forget(db: &Connection, key: &str) -> Result<()> {
    Ok(sql::run(db, "DELETE FROM records WHERE key = ?", [key]).map(drop)?)
}

pub(crate) fn forget_all_from(db: &Connection, prefix: &str) -> Result<()> {
    Ok(sql::run(db, "DELETE FROM records WHERE key GLOB ? || '*'", [prefix]).map(drop)?)
}
