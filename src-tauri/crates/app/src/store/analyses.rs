//! A game's review, kept with the stamp of all that made it, so that it is computed once.

use rusqlite::{Connection, OptionalExtension};
use serde_json::Value;

use super::{games::GameId, records::Json};
use crate::Result;

/// None if there is none, or if it was made under another `stamp`.
pub(crate) fn load(db: &Connection, game: GameId, stamp: &str) -> Result<Option<Value>> {
    let query = "SELECT json FROM analyses WHERE game_id = ? AND stamp = ?";
    let found = db
        .query_row(query, (game.0, stamp), |row| row.get(0))
        .optional()?;
    Ok(found.map(|Json(review)| review))
}

pub(crate) fn save(db: &Connection, game: GameId, stamp: &str, review: &Value) -> Result<()> {
    // A game that was deleted meanwhile needs none.
    let insert = "INSERT OR REPLACE INTO analyses (game_id, stamp, json) SELECT id, ?, ? FROM games WHERE id = ? AND listed";
    db.execute(insert, (stamp, Json(review), game.0))?;
    Ok(())
}
