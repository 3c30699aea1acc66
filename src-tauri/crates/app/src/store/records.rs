//! JSON in the database: in any column, and as small documents by key.

use rusqlite::{
    Connection, OptionalExtension, ToSql,
    types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef},
};
use serde::{Serialize, de::DeserializeOwned};

use crate::Result;

/// A column that holds `T` as JSON.
pub(crate) struct Json<T>(pub T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self, parameter: Assign) -> rusqlite::Result<()> {
        let text = serde_json::to_string(&self.0)
            .map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))?;
        text.to_sql(parameter)
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?)
            .map(Json)
            .map_err(FromSqlError::other)
    }
}

pub(crate) fn save(db: &Connection, key: &str, value: &impl Serialize) -> Result<()> {
    db.execute(
        "INSERT OR REPLACE INTO records (key, json) VALUES (?, ?)",
        (key, Json(value)),
    )?;
    Ok(())
}

pub(crate) fn load<T: DeserializeOwned>(db: &Connection, key: &str) -> Result<Option<T>> {
    let found = db.query_row("SELECT json FROM records WHERE key = ?", [key], |row| {
        row.get(0)
    });
    Ok(found.optional()?.map(|Json(value)| value))
}

pub(crate) fn forget(db: &Connection, key: &str) -> Result<()> {
    db.execute("DELETE FROM records WHERE key = ?", [key])?;
    Ok(())
}
