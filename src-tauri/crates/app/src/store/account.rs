//! The one row that says whose the database is.

use std::collections::BTreeSet;

use copychess_library::sql;
use rusqlite::{Connection, ErrorCode};

use super::records;
use crate::{Error, Result};

#[derive(Default)]
pub(crate) struct AccountRow {
    pub name: String,
    pub password_hash: Option<String>,
    pub failed_tries: u32,
    pub last_failure_ms: i64,
    pub signed_in: bool,
}

pub(crate) fn load(db: &Connection) -> Result<AccountRow> {
    let query = "SELECT name, password_hash, failed_tries, last_failure_ms, signed_in FROM account";
    let found = db.query_row(query, [], |row| row.try_into());
    let (name, password_hash, failed_tries, last_failure_ms, signed_in) =
        found.map_err(|error| match error.sqlite_error_code() {
            // No such table, or no row in it: the file was emptied, or is another program's.
            None | Some(ErrorCode::Unknown) => Error::damaged_store(),
            Some(_) => error.into(),
        })?;
    Ok(AccountRow {
        name,
        password_hash,
        failed_tries,
        last_failure_ms,
        signed_in,
    })
}

pub(crate) fn save(db: &Connection, row: &AccountRow) -> Result<()> {
    let values = (
        &row.name,
        &row.password_hash,
        row.failed_tries,
        row.last_failure_ms,
        row.signed_in,
    );
    Ok(sql::run(db, "REPLACE INTO account VALUES (1, ?, ?, ?, ?, ?)", values).map(drop)?)
}

pub(crate) fn update(db: &Connection, change: impl FnOnce(&mut AccountRow)) -> Result<()> {
    let mut row = load(db)?;
    change(&mut row);
    save(db, &row)
}

const IDS_KEY: &str = "account-ids";

/// Those under which the account is known on the owner's devices.
pub(crate) fn ids(db: &Connection) -> Result<BTreeSet<String>> {
    Ok(records::load(db, IDS_KEY)?.unwrap_or_default())
}

pub(crate) fn add_ids(db: &Connection, mut more: BTreeSet<String>) -> Result<()> {
    more.extend(ids(db)?);
    records::save(db, IDS_KEY, &more)
}
