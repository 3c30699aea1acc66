//! Small aids to writing SQL.

use std::time::SystemTime;

use rusqlite::{
    Connection, Params, Row, ToSql,
    types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef},
};
use serde::{Serialize, de::DeserializeOwned};

/// A column that holds `T` as JSON.
pub struct Json<T>(pub T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self, parameter: Assign) -> rusqlite::Result<()> {
        json(&self.0).to_sql(parameter)
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?)
            .map(Json)
            .map_err(FromSqlError::other)
    }
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data always encodes")
}

/// Every row of a query, as a tuple.
pub fn rows<T>(db: &Connection, sql: &str, params: impl Params) -> rusqlite::Result<Vec<T>>
where
    T: for<'a> TryFrom<&'a Row<'a>, Error = rusqlite::Error>,
{
    let mut query = db.prepare_cached(sql)?;
    query.query_map(params, |row| row.try_into())?.collect()
}

/// The first column of every row.
pub fn column<T: FromSql>(
    db: &Connection,
    sql: &str,
    params: impl Params,
) -> rusqlite::Result<Vec<T>> {
    let mut query = db.prepare_cached(sql)?;
    query.query_map(params, |row| row.get(0))?.collect()
}

/// The first column of the only row, if there is one.
pub fn value<T: FromSql>(
    db: &Connection,
    sql: &str,
    params: impl Params,
) -> rusqlite::Result<Option<T>> {
    Ok(column(db, sql, params)?.pop())
}

/// Gives how many rows were changed.
pub fn run(db: &Connection, sql: &str, params: impl Params) -> rusqlite::Result<usize> {
    db.prepare_cached(sql)?.execute(params)
}

/// In milliseconds since 1970.
pub fn now() -> i64 {
    SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_millis() as i64
}

impl ToSql for crate::GameId {
    fn to_sql(&self, parameter: Assign) -> rusqlite::Result<()> {
        self.0.to_sql(parameter)
    }
}

impl FromSql for crate::GameId {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        u32::column_result(value).map(Self)
    }
}
