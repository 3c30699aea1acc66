//! Each item's history, as of the last file that was sent or merged.

use std::collections::BTreeMap;

use copychess_library::sql;
use rusqlite::Connection;

use crate::{
    Result,
    sync::{
        history::StoredHistory,
        item::{Key, decode, encode},
    },
};

/// An item whose history is damaged counts as new, so that a merge keeps both it and the other side's.
pub(crate) fn all(db: &Connection) -> Result<BTreeMap<Key, StoredHistory>> {
    let rows: Vec<(Vec<u8>, Vec<u8>)> = sql::rows(db, "SELECT key, history FROM versions", [])?;
    let read = |(key, history): &(Vec<u8>, Vec<u8>)| decode(key).ok().zip(decode(history).ok());
    Ok(rows.iter().filter_map(read).collect())
}

pub(crate) fn save(db: &Connection, key: &Key, history: &StoredHistory) -> Result<()> {
    let values = (encode(key), encode(history));
    Ok(sql::run(db, "REPLACE INTO versions VALUES (?, ?)", values).map(drop)?)
}
