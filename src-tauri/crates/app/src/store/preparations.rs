//! What is kept of the preparation against one opponent with one colour.

use copychess_library::sql::{self, Json};
use rusqlite::Connection;
use serde::{Serialize, de::DeserializeOwned};
use shakmaty::Color;

use crate::{OpponentId, Result};

/// One kind of thing that is kept, as JSON.
pub(crate) trait Part: Serialize + DeserializeOwned {
    const NAME: &'static str;
}

pub(crate) fn save<T: Part>(
    db: &Connection,
    opponent: OpponentId,
    side: Color,
    part: &T,
) -> Result<()> {
    let rival = match opponent {
        OpponentId::Rival { id } => Some(id.0),
        _ => None,
    };
    let values = (
        Json(opponent),
        side.to_string(),
        T::NAME,
        rival,
        Json(part),
        sql::now(),
    );
    Ok(sql::run(
        db,
        "REPLACE INTO preparations VALUES (?, ?, ?, ?, ?, ?)",
        values,
    )
    .map(drop)?)
}

pub(crate) fn load<T: Part>(
    db: &Connection,
    opponent: OpponentId,
    side: Color,
) -> Result<Option<T>> {
    let query = "SELECT json FROM preparations WHERE opponent = ? AND side = ? AND part = ?";
    Ok(sql::value(db, query, (Json(opponent), side.to_string(), T::NAME))?.map(|Json(part)| part))
}

/// The colour with which a `T` was last saved.
pub(crate) fn last_side<T: Part>(db: &Connection, opponent: OpponentId) -> Result<Option<Color>> {
    let query = "SELECT side = 'white' FROM preparations WHERE opponent = ? AND part = ? ORDER BY rowid DESC";
    Ok(sql::value(db, query, (Json(opponent), T::NAME))?.map(Color::from_white))
}
