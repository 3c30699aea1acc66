//! An account's SQLite database, and all the app's SQL but the library's own.

pub(crate) mod account;
pub(crate) mod analyses;
mod check;
mod copy;
pub(crate) mod drills;
pub(crate) mod items;
pub(crate) mod jobs;
mod migrate;
pub(crate) mod pgn;
pub(crate) mod preparations;
pub(crate) mod records;
pub(crate) mod repertoires;
mod reserve;
pub(crate) mod rivals;
pub(crate) mod saved_positions;
pub(crate) mod sources;
pub(crate) mod versions;

use std::{
    cell::RefCell,
    fs,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, RwLock,
        atomic::{AtomicBool, Ordering},
    },
};

pub(crate) use copychess_library::sql::Json;
use copychess_library::{BATCH, Library};
use rusqlite::{Connection, MAIN_DB, OpenFlags, TransactionBehavior};
use tokio_util::sync::CancellationToken;

pub(crate) use self::copy::{copy_into, open_damaged, write_snapshot};
use self::{check::BackgroundCheck, reserve::Reserve};
use crate::{Error, ErrorKind, Result, lock};

/// What lists of games, of rivals and of the bin are made from.
const LISTED_TABLES: [&str; 6] = [
    "games",
    "deleted_games",
    "claims",
    "rivals",
    "models",
    "deleted_lines",
];

pub(crate) const FILE_NAME: &str = "store.sqlite";
/// On Apple's systems a plain sync stops at the drive's cache, which a power cut empties.
const FULL_SYNC: &str =
    "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA checkpoint_fullfsync = ON";

/// Lets the file shrink. An older database takes this on when it is compacted.
const SHRINKABLE: &str = "PRAGMA auto_vacuum = INCREMENTAL";
const CACHED_STATEMENTS: usize = 128;
const EMPTY_LOG: &str = "PRAGMA wal_checkpoint(TRUNCATE)";
/// The share of the reserve that is left for emptying the log, which may lengthen the database.
const KEPT_FOR_CHECKPOINTS: f32 = 0.4;
/// Few enough for the reserve to hold their log.
const PAGES_FREED_AT_ONCE: u32 = 256;

/// SQLite's steps between two looks at whether a query is wanted. One row can hold thousands of games.
const STEPS_BETWEEN_LOOKS: i32 = 50;

thread_local! {
    static STOP_READING: RefCell<Option<CancellationToken>> = const { RefCell::new(None) };
}

/// Does `work`, whose reads fail as cancelled, even in the middle of a query, once `stop` is.
pub(crate) fn reading_until<T>(stop: &CancellationToken, work: impl FnOnce() -> T) -> T {
    // Also after a panic, as the thread goes on to other work.
    struct Restore(Option<CancellationToken>);
    impl Drop for Restore {
        fn drop(&mut self) {
            STOP_READING.set(self.0.take());
        }
    }
    let _restore = Restore(STOP_READING.replace(Some(stop.clone())));
    work()
}

/// What a store tells without being asked.
pub(crate) enum News {
    /// The share of an upgrade that is done.
    Upgrading(f32),
    /// Something that a list shows has changed.
    ListsChanged,
    Damaged(Error),
}

pub(crate) type Listener = Arc<dyn Fn(News) + Send + Sync>;

/// Each read has a connection of its own, so that it delays no other and no saving of a move.
pub(crate) struct Store {
    path: PathBuf,
    writer: Mutex<Option<Connection>>,
    /// Those that are not in use; none once it is closed.
    readers: Mutex<Option<Vec<Connection>>>,
    /// Shared by the reads under way, so that closing waits for them.
    reading: RwLock<()>,
    reserve: Reserve,
    check: Mutex<Option<BackgroundCheck>>,
    lists_changed: Arc<AtomicBool>,
    listener: Listener,
}

/// The library in a transaction.
pub(crate) fn library(db: &Connection) -> Library<'_> {
    Library(db)
}

impl Store {
    /// Opens or creates the database in `folder`, and brings it up to date.
    pub fn open(folder: &Path, listener: Listener) -> Result<Self> {
        let path = folder.join(FILE_NAME);
        let is_checked = check::before_opening(&path)?;
        let mut writer = Connection::open(&path)?;
        check::noting_damage(&path, prepare(&mut writer, folder, &listener))?;
        let lists_changed = Arc::new(AtomicBool::new(false));
        let noted = lists_changed.clone();
        writer.update_hook(Some(move |_, _: &str, table: &str, _| {
            noted.fetch_or(LISTED_TABLES.contains(&table), Ordering::Relaxed);
        }))?;
        let tell = listener.clone();
        let check = (!is_checked)
            .then(|| BackgroundCheck::start(&path, move |error| tell(News::Damaged(error))));
        Ok(Self {
            writer: Mutex::new(Some(writer)),
            readers: Mutex::new(Some(Vec::new())),
            reading: RwLock::default(),
            reserve: Reserve::beside(&path),
            check: Mutex::new(check.transpose()?),
            lists_changed,
            listener,
            path,
        })
    }

    /// Runs `query` on one consistent view of the data.
    pub fn read<T>(&self, query: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let _reading = self.reading.read();
        let idle = lock(&self.readers)
            .as_mut()
            .ok_or_else(Error::locked)?
            .pop();
        let mut db = idle.map_or_else(|| peek(&self.path), Ok)?;
        let stop = STOP_READING.with_borrow(Clone::clone);
        let is_stopped = stop.map(|stop| move || stop.is_cancelled());
        db.progress_handler(STEPS_BETWEEN_LOOKS, is_stopped)?;
        let outcome = self.transact(&mut db, TransactionBehavior::Deferred, query);
        lock(&self.readers)
            .as_mut()
            .ok_or_else(Error::locked)?
            .push(db);
        outcome
    }

    /// As `read`, for a question to the library alone.
    pub fn ask<T>(&self, query: impl FnOnce(Library) -> copychess_library::Result<T>) -> Result<T> {
        self.read(|db| Ok(query(Library(db))?))
    }

    /// Makes all of `change` or none of it. It is on the disk when this returns.
    pub fn write<T>(&self, change: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let mut writer = lock(&self.writer);
        let db = writer.as_mut().ok_or_else(Error::locked)?;
        let outcome = self.transact(db, TransactionBehavior::Immediate, change);
        if self.lists_changed.swap(false, Ordering::Relaxed) {
            (self.listener)(News::ListsChanged);
        }
        outcome
    }

    fn transact<T>(
        &self,
        db: &mut Connection,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Connection) -> Result<T>,
    ) -> Result<T> {
        let transaction = db.transaction_with_behavior(behavior)?;
        let value = check::noting_damage(&self.path, work(&transaction))?;
        transaction.commit()?;
        Ok(value)
    }

    /// Deletes `items` a batch at a time, and gives their space back. It works on a full disk too.
    pub fn erase<T>(
        &self,
        mut items: &[T],
        deletion: impl Fn(&Connection, &[T]) -> Result<()>,
    ) -> Result<()> {
        let mut size = BATCH;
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

    pub fn close(&self) {
        // The writer goes last, as the last to close folds the log into the database.
        lock(&self.check).take();
        lock(&self.readers).take();
        drop(self.reading.write());
        lock(&self.writer).take();
    }
}

fn prepare(writer: &mut Connection, folder: &Path, listener: &Listener) -> Result<()> {
    writer.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
    writer.execute_batch(FULL_SYNC)?;
    writer.execute_batch(SHRINKABLE)?;
    // The cache, in KiB, holds the pages of the indexes that a batch of games touches.
    writer.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA foreign_keys = OFF; PRAGMA cache_size = -65536",
    )?;
    migrate::to_newest(writer, &|share| listener(News::Upgrading(share)))?;
    // Without room for a second copy it stays as it is, until a later start.
    if writer.pragma_query_value(None, "auto_vacuum", |row| row.get(0)) == Ok(0) {
        let _ = compact(writer, folder);
        let _ = writer.execute_batch(EMPTY_LOG);
    }
    Ok(writer.execute_batch("PRAGMA foreign_keys = ON")?)
}

/// As `VACUUM`, which on Android would hold the whole database in memory.
fn compact(writer: &mut Connection, folder: &Path) -> Result<()> {
    let copy = folder.join("compacted.sqlite");
    // A kill may have left one.
    let _ = fs::remove_file(&copy);
    let outcome = (writer.execute("VACUUM INTO ?", [copy.to_string_lossy()]))
        .and_then(|_| writer.restore(MAIN_DB, &copy, None::<fn(_)>));
    fs::remove_file(copy)?;
    Ok(outcome?)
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
        db.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
        migrate::version(&db)?;
        Ok(db)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_query_that_is_no_longer_wanted_ends_and_spoils_no_later_one() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(folder.path(), Arc::new(|_| {})).unwrap();
        let count_to = |db: &Connection, last: i64| {
            let query =
                "WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < ?)
                SELECT max(n) FROM up";
            Ok(db.query_row(query, [last], |row| row.get::<_, i64>(0))?)
        };
        let stop = CancellationToken::new();
        let endless = reading_until(&stop, || {
            store.read(|db| {
                stop.cancel();
                count_to(db, i64::MAX)
            })
        });
        assert_eq!(endless.unwrap_err().kind, ErrorKind::Cancelled);
        assert_eq!(store.read(|db| count_to(db, 100_000)), Ok(100_000));
    }

    #[test]
    fn a_write_is_synced_past_the_drives_cache() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(folder.path(), Arc::new(|_| {})).unwrap();
        let values = ["synchronous", "fullfsync", "checkpoint_fullfsync"]
            .map(|name| store.write(|db| Ok(db.pragma_query_value(None, name, |row| row.get(0))?)));
        assert_eq!(values, [2_u8, 1, 1].map(Ok));
    }
}
