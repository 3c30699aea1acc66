//! Small JSON documents, by key.

use copychess_library::sql::{self, Json};
use rusqlite::Connection;
use serde::{Serialize, de::DeserializeOwned};

use crate::Result;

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
