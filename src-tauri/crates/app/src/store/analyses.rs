//! A game's review, kept with the stamp of all that made it, so that it is computed once.

use copychess_coach::Digest;
use copychess_library::{GameId, sql};
use rusqlite::{Connection, OptionalExtension};
use serde_json::Value;

use super::Json;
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
    let insert = "INSERT OR REPLACE INTO analyses (game_id, stamp, json) SELECT id, ?, ? FROM games WHERE id = ?";
    db.execute(insert, (stamp, Json(review), game.0))?;
    Ok(())
}

pub(crate) fn load_digest(db: &Connection, game: GameId, stamp: &str) -> Result<Option<Digest>> {
    let mut query = db.prepare_cached(
        "SELECT digest FROM analyses WHERE game_id = ? AND stamp = ? AND digest IS NOT NULL",
    )?;
    let found = query
        .query_row((game.0, stamp), |row| row.get(0))
        .optional()?;
    Ok(found.map(|Json(digest)| digest))
}

/// False if the review that it was made from is gone.
pub(crate) fn save_digest(
    db: &Connection,
    game: GameId,
    stamp: &str,
    digest: &Digest,
) -> Result<bool> {
    let update = "UPDATE analyses SET digest = ? WHERE game_id = ? AND stamp = ?";
    Ok(db.execute(update, (Json(digest), game.0, stamp))? > 0)
}

/// The plies at which a tactic was there to be played, by so many reviews chosen at random.
pub(crate) fn tactical_plies(db: &Connection, reviews: u32) -> Result<Vec<(GameId, usize)>> {
    let query = "SELECT game_id, (value ->> 'ply') + (value ->> '$.tactic.role' = 'allowed')
                 FROM analyses, json_each(analyses.json, '$.report.data.moves')
                 WHERE game_id IN (SELECT game_id FROM analyses ORDER BY random() LIMIT ?)
                   AND value ->> '$.tactic.role' IS NOT NULL";
    super::rows(db, query, [reviews], |row| {
        Ok((GameId(row.get(0)?), row.get::<_, u32>(1)? as usize))
    })
}

/// Each game that has a digest, with it.
pub(crate) fn digests(db: &Connection) -> Result<Vec<(GameId, Json<Digest>)>> {
    Ok(sql::rows(
        db,
        "SELECT game_id, digest FROM analyses WHERE digest IS NOT NULL",
        [],
    )?)
}
