//! Copying a database row by row into a fresh one: how a damaged store is rescued and a backup
//! restored. Only data crosses, never the source's own tables, views or triggers.

use std::{
    fs::File,
    io::{self, Write},
    path::Path,
};

use copychess_library::{DERIVED_TABLES, sql};
use rusqlite::{Connection, MAIN_DB, OpenFlags, params_from_iter, types::Value};

use super::{FILE_NAME, FULL_SYNC, SHRINKABLE, migrate, peek};
use crate::{ErrorKind, Result};

/// How many rows in a run may be unreadable before the rest of a table is given up.
const LONGEST_GAP: u32 = 100_000;

/// Opens a database, to read what can be read of it.
pub(crate) fn open_damaged(path: &Path) -> Result<Connection> {
    let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    // The first lets SQLite read a file that was cut short.
    db.execute_batch("PRAGMA writable_schema = ON; PRAGMA trusted_schema = OFF")?;
    Ok(db)
}

/// Makes a store in `folder` from the database at `source`. False if some of it could not be read.
pub(crate) fn copy_into(source: &Path, folder: &Path) -> Result<bool> {
    let source = open_damaged(source)?;
    let mut target = Connection::open(folder.join(FILE_NAME))?;
    target.execute_batch(FULL_SYNC)?;
    target.execute_batch(SHRINKABLE)?;
    target.execute_batch("PRAGMA foreign_keys = OFF")?;
    let version = migrate::version(&source)?.max(1);
    migrate::to_version(&mut target, version)?;

    let target = target.transaction()?;
    let mut whole = true;
    let known = tables(&source)?;
    // What the migrations wrote would be there twice.
    for table in ["records", "sqlite_sequence"]
        .iter()
        .filter(|it| known.iter().any(|known| known == *it))
    {
        target.execute(&format!("DELETE FROM {table}"), [])?;
    }
    for table in tables(&target)?.iter().filter(|table| !is_derived(table)) {
        whole &= known.contains(table) && copy_table(&source, &target, table)?;
    }
    if !migrate::MOVING_GAMES.contains(&version) {
        whole &= drop_orphans(&target, version)? == 0;
    }
    target.commit()?;
    Ok(whole)
}

/// Writes the store in `folder` as one database, without what can be worked out again. The copy
/// is made in `scratch` or, if that disk is full, in memory.
pub(crate) fn write_snapshot(folder: &Path, scratch: &Path, output: &mut impl Write) -> Result<()> {
    let on_disk = || -> Result<_> {
        let draft = tempfile::tempdir_in(scratch)?;
        let file = draft.path().join(FILE_NAME);
        snapshot(folder, &file.to_string_lossy())?;
        Ok((File::open(file)?, draft))
    };
    match on_disk() {
        Ok((mut file, _draft)) => drop(io::copy(&mut file, output)?),
        Err(error) if error.kind == ErrorKind::DiskFull => {
            let memory = format!("file:{}?mode=memory&cache=shared", rand::random::<u64>());
            output.write_all(&snapshot(folder, &memory)?.serialize(MAIN_DB)?)?;
        }
        Err(error) => return Err(error),
    }
    Ok(())
}

fn snapshot(folder: &Path, target: &str) -> Result<Connection> {
    let copy = Connection::open(target)?;
    // A connection of its own, so that the library stays usable meanwhile.
    peek(&folder.join(FILE_NAME))?.execute("VACUUM INTO ?", [target])?;
    // Each deleted page is zeroed, and so takes no room in a zip.
    copy.execute_batch("PRAGMA journal_mode = OFF; PRAGMA secure_delete = ON")?;
    for table in DERIVED_TABLES {
        copy.execute(&format!("DELETE FROM {table}"), [])?;
    }
    Ok(copy)
}

/// Also the index of positions of earlier versions, and FTS5's own tables.
fn is_derived(table: &str) -> bool {
    DERIVED_TABLES.contains(&table) || table.starts_with("position_") || table.starts_with("words_")
}

/// SQLite's table of the last ids comes first, so that inserting the others only raises them.
fn tables(db: &Connection) -> Result<Vec<String>> {
    let query =
        "SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY name != 'sqlite_sequence'";
    Ok(sql::column(db, query, [])?)
}

fn copy_table(source: &Connection, target: &Connection, table: &str) -> Result<bool> {
    let columns = target
        .prepare(&format!("SELECT * FROM {table}"))?
        .column_names()
        .collect::<Vec<_>>()
        .join(", ");
    let width = columns.split(',').count();
    let Ok(mut select) = source.prepare(&format!(
        "SELECT {columns}, rowid FROM {table} WHERE rowid > ? ORDER BY rowid"
    )) else {
        return Ok(false);
    };
    let mut insert = target.prepare(&format!(
        "INSERT INTO {table} VALUES ({})",
        vec!["?"; width].join(", ")
    ))?;

    let (mut last, mut gap, mut whole) = (0_i64, 0, true);
    while gap < LONGEST_GAP {
        let found = select.query_map([last], |row| {
            let values = (0..width)
                .map(|column| row.get(column))
                .collect::<rusqlite::Result<Vec<Value>>>()?;
            Ok((row.get::<_, i64>(width)?, values))
        })?;
        let mut reached_end = true;
        for row in found {
            let Some((rowid, values)) = row.ok().filter(|(rowid, _)| *rowid > last) else {
                reached_end = false;
                break;
            };
            (last, gap) = (rowid, 0);
            match insert.execute(params_from_iter(values)) {
                Ok(_) => {}
                Err(error) if is_bad_row(&error) => whole = false,
                Err(error) => return Err(error.into()),
            }
        }
        if reached_end {
            break;
        }
        // Steps over the unreadable page, one row id at a time.
        (last, gap, whole) = (last.saturating_add(1), gap + 1, false);
    }
    Ok(whole)
}

fn is_bad_row(error: &rusqlite::Error) -> bool {
    use rusqlite::ErrorCode::{ConstraintViolation, TypeMismatch};
    matches!(
        error.sqlite_error_code(),
        Some(ConstraintViolation | TypeMismatch)
    )
}

/// Removes rows that make no sense without one that was lost, and counts them.
fn drop_orphans(db: &Connection, version: u32) -> Result<usize> {
    let mut dropped = 0;
    if version < *migrate::MOVING_GAMES.start() {
        dropped = db.execute(
            "DELETE FROM games WHERE id NOT IN (SELECT game_id FROM game_texts)",
            [],
        )?;
    }
    // Dropping a source orphans its games in turn.
    loop {
        let orphans: Vec<(String, i64)> = sql::rows(db, "PRAGMA foreign_key_check", [])?;
        if orphans.is_empty() {
            return Ok(dropped);
        }
        for (table, rowid) in orphans {
            dropped += db.execute(&format!("DELETE FROM {table} WHERE rowid = ?"), [rowid])?;
        }
    }
}
