//! The positions that the owner spars from.

use copychess_chess::{MoveLine, PositionKey};
use copychess_library::sql::{self, Json};
use rusqlite::Connection;
use shakmaty::Color;

use crate::{OpponentId, Result};

/// Its id, key, name, line, whether the owner has White, and the opponent.
pub(crate) type Row = (u32, i64, String, Json<MoveLine>, bool, Json<OpponentId>);

/// Saving it again renames it.
pub(crate) fn save(
    db: &Connection,
    key: PositionKey,
    name: &str,
    line: &MoveLine,
    side: Color,
    opponent: OpponentId,
) -> Result<()> {
    let insert = "INSERT INTO saved_positions VALUES (NULL, ?, ?, ?, ?, ?, ?)
                  ON CONFLICT DO UPDATE SET name = excluded.name, changed = excluded.changed";
    let values = (
        i64::from(key),
        side.to_string(),
        name,
        Json(line),
        Json(opponent),
        sql::now(),
    );
    Ok(sql::run(db, insert, values).map(drop)?)
}

pub(crate) fn delete(db: &Connection, id: u32) -> Result<()> {
    Ok(sql::run(db, "DELETE FROM saved_positions WHERE id = ?", [id]).map(drop)?)
}

/// The newest first.
pub(crate) fn all(db: &Connection) -> Result<Vec<Row>> {
    let query = "SELECT id, position_key, name, line, side = 'white', opponent FROM saved_positions ORDER BY id DESC";
    Ok(sql::rows(db, query, [])?)
}
