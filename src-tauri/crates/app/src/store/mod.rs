//! An account's SQLite database: opening, migrating, and its two connections.

pub(crate) mod analyses;
mod copy;
pub(crate) mod drills;
pub(crate) mod filing;
pub(crate) mod games;
pub(crate) mod positions;
pub(crate) mod records;
mod reserve;

use std::{path::Path, sync::Mutex};

use rusqlite::{Connection, OpenFlags, TransactionBehavior};

pub(crate) use self::copy::{copy_into, open_damaged, write_snapshot};
use self::reserve::Reserve;
use crate::{Error, ErrorKind, Result, lock};

/// Applied in order; `user_version` counts those done. A released one never changes.
const MIGRATIONS: &[&str] = &[
    include_str!("migrations/001_first.sql"),
    include_str!("migrations/002_people_and_jobs.sql"),
    include_str!("migrations/003_preparation_and_drills.sql"),
    include_str!("migrations/004_ratings_and_speeds.sql"),
    include_str!("migrations/005_shorter_copies.sql"),
];

pub(crate) const FILE_NAME: &str = "store.sqlite";
/// On Apple's systems a plain sync stops at the drive's cache, which a power cut empties.
const FULL_SYNC: &str =
    "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON";

/// Lets the file shrink. An older database takes this on at its next `VACUUM`.
const SHRINKABLE: &str = "PRAGMA auto_vacuum = INCREMENTAL";
const EMPTY_LOG: &str = "PRAGMA wal_checkpoint(TRUNCATE)";
/// The share of the reserve that is left for emptying the log, which may lengthen the database.
const KEPT_FOR_CHECKPOINTS: f32 = 0.4;
const ERASED_AT_ONCE: usize = 512;
/// Few enough for the reserve to hold their log.
const PAGES_FREED_AT_ONCE: u32 = 256;

/// Reads have a connection of their own, so that a search never delays saving a move.
pub(crate) struct Store {
    writer: Mutex<Option<Connection>>,
    reader: Mutex<Option<Connection>>,
    reserve: Reserve,
}

impl Store {
    /// Opens or creates the database in `folder`, and brings it up to date.
    pub fn open(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE_NAME);
        if path.exists() {
            check(&peek(&path)?)?;
        }
        let mut writer = Connection::open(&path)?;
        writer.execute_batch(FULL_SYNC)?;
        writer.execute_batch(SHRINKABLE)?;
        writer.execute_batch("PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON")?;
        migrate(&mut writer, MIGRATIONS.len() as u32)?;
        let reserve = Reserve::beside(&path);
        // Without room for a second copy it stays as it is, until a later start.
        if writer.pragma_query_value(None, "auto_vacuum", |row| row.get(0)) == Ok(0) {
            let _ = writer.execute_batch("VACUUM");
            let _ = writer.execute_batch(EMPTY_LOG);
        }
        Ok(Self {
            reserve,
            reader: Mutex::new(Some(peek(&path)?)),
            writer: Mutex::new(Some(writer)),
        })
    }

    /// Runs `query` on one consistent view of the data.
    pub fn read<T>(&self, query: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        transact(&self.reader, TransactionBehavior::Deferred, query)
    }

    /// Makes all of `change` or none of it. It is on the disk when this returns.
    pub fn write<T>(&self, change: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        transact(&self.writer, TransactionBehavior::Immediate, change)
    }

    /// Deletes `items` a batch at a time, and gives their space back. It works on a full disk too.
    pub fn erase<T>(
        &self,
        mut items: &[T],
        deletion: impl Fn(&Connection, &[T]) -> Result<()>,
    ) -> Result<()> {
        let mut size = ERASED_AT_ONCE;
        while !items.is_empty() {
            let (batch, rest) = items.split_at(size.min(items.len()));
            match self.write_from_reserve(|db| deletion(db, batch)) {
                Ok(()) => items = rest,
                Err(error) if error.kind == ErrorKind::DiskFull && size > 1 => size /= 2,
                Err(error) => return Err(error),
            }
        }
        // The deletion stands, and whatever space is left here goes with the next one.
        while self.write_from_reserve(free_some_pages) == Ok(true) {}
        let _ = self.reserve.spend_on(0.0, || self.empty_log());
        self.keep_reserve();
        Ok(())
    }

    fn write_from_reserve<T>(&self, change: impl Fn(&Connection) -> Result<T>) -> Result<T> {
        self.reserve.spend_on(KEPT_FOR_CHECKPOINTS, || {
            let outcome = self.write(&change);
            if outcome
                .as_ref()
                .is_err_and(|error| error.kind == ErrorKind::DiskFull)
            {
                self.reserve.spend_on(0.0, || self.empty_log())?;
            }
            outcome
        })
    }

    /// Holds a little of the disk back for `erase`.
    pub fn keep_reserve(&self) {
        self.reserve.fill();
    }

    fn empty_log(&self) -> Result<()> {
        let writer = lock(&self.writer);
        let db = writer.as_ref().ok_or_else(Error::locked)?;
        Ok(db.execute_batch(EMPTY_LOG)?)
    }

    pub fn account_name(&self) -> Result<String> {
        self.read(|db| Ok(db.query_row("SELECT name FROM account", [], |row| row.get(0))?))
    }

    pub fn close(&self) {
        // The writer goes last, as the last to close folds the log into the database.
        lock(&self.reader).take();
        lock(&self.writer).take();
    }
}

/// False if there were none to free.
fn free_some_pages(db: &Connection) -> Result<bool> {
    let unused = || db.pragma_query_value(None, "freelist_count", |row| row.get::<_, u32>(0));
    let before = unused()?;
    db.pragma(None, "incremental_vacuum", PAGES_FREED_AT_ONCE, |_| Ok(()))?;
    Ok(unused()? < before)
}

/// Opens a database without changing it, and refuses one from a newer version.
pub(crate) fn peek(path: &Path) -> Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    Reserve::beside(path).spend_on(0.0, || {
        let db = Connection::open_with_flags(path, flags | OpenFlags::SQLITE_OPEN_URI)?;
        version(&db)?;
        Ok(db)
    })
}

fn version(db: &Connection) -> Result<u32> {
    let version: u32 = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if version as usize > MIGRATIONS.len() {
        return Err(Error::new(
            ErrorKind::NewerVersion,
            "This was saved by a newer version of CopyChess. Update the app to open it; nothing was changed.",
        ));
    }
    Ok(version)
}

/// Finds damage before anything is written over it.
fn check(db: &Connection) -> Result<()> {
    let verdict: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict == "ok" {
        Ok(())
    } else {
        Err(Error::damaged_store())
    }
}

fn migrate(db: &mut Connection, to_version: u32) -> Result<()> {
    for (number, migration) in (1..=to_version).zip(MIGRATIONS).skip(version(db)? as usize) {
        let step = db.transaction()?;
        step.execute_batch(migration)?;
        step.pragma_update(None, "user_version", number)?;
        step.commit()?;
    }
    Ok(())
}

fn transact<T>(
    connection: &Mutex<Option<Connection>>,
    behavior: TransactionBehavior,
    work: impl FnOnce(&Connection) -> Result<T>,
) -> Result<T> {
    let mut connection = lock(connection);
    let transaction = connection
        .as_mut()
        .ok_or_else(Error::locked)?
        .transaction_with_behavior(behavior)?;
    let value = work(&transaction)?;
    transaction.commit()?;
    Ok(value)
}

/// Every row of a query, each turned into a value by `convert`.
pub(crate) fn rows<T>(
    db: &Connection,
    sql: &str,
    params: impl rusqlite::Params,
    convert: impl FnMut(&rusqlite::Row) -> Result<T>,
) -> Result<Vec<T>> {
    db.prepare_cached(sql)?
        .query_and_then(params, convert)?
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_is_synced_past_the_drives_cache() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(folder.path()).unwrap();
        let values = ["synchronous", "fullfsync", "checkpoint_fullfsync"]
            .map(|name| store.write(|db| Ok(db.pragma_query_value(None, name, |row| row.get(0))?)));
        assert_eq!(values, [2_u8, 1, 1].map(Ok));
    }
}
