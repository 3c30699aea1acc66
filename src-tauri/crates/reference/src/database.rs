//! Opening the reference games, to read them or to change them.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use copychess_chess::Game;
use copychess_games::{Alias, PlayerGame};
use copychess_library::{ExplorerFilter, Library, Listing, REFERENCE_SCHEMA, SCHEMA};
use rusqlite::{Connection, OpenFlags};
use shakmaty::Chess;

use crate::{Error, Result};

const VERSION: u32 = 1;
const STRONGEST: usize = 100;
const CACHED_STATEMENTS: usize = 64;
/// The cache, in KiB, holds the pages of the indexes that one transaction touches. A power cut may
/// cost the last transaction, which is then only done again.
const FOR_EDITING: &str = "PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL; PRAGMA cache_size = -131072; PRAGMA foreign_keys = OFF";

#[derive(Clone, Debug)]
pub struct Reference {
    folder: PathBuf,
    /// An account that has signed out may still be storing its last games.
    editing: &'static Mutex<()>,
}

/// The only one that is changing the reference games, in any process.
pub struct Editor {
    pub(crate) reference: Reference,
    db: Option<Connection>,
    lock: File,
    _turn: MutexGuard<'static, ()>,
}

fn version(db: &Connection) -> Result<u32> {
    match db.pragma_query_value(None, "user_version", |row| row.get(0))? {
        known @ ..=VERSION => Ok(known),
        _ => Err(Error::NewerVersion),
    }
}

fn create_tables(db: &Connection) -> Result<()> {
    let script =
        format!("BEGIN; {SCHEMA} {REFERENCE_SCHEMA} PRAGMA user_version = {VERSION}; COMMIT");
    Ok(db.execute_batch(&script)?)
}

impl Reference {
    pub fn in_data_folder(data_folder: &Path) -> Self {
        static EDITING: Mutex<()> = Mutex::new(());
        Self {
            folder: data_folder.join("reference"),
            editing: &EDITING,
        }
    }

    /// With `ending`, the files that SQLite keeps beside it.
    fn database(&self, ending: &str) -> PathBuf {
        self.folder.join(format!("games.sqlite{ending}"))
    }

    pub(crate) fn downloads(&self) -> PathBuf {
        self.folder.join("downloads")
    }

    pub(crate) fn bytes_on_disk(&self) -> u64 {
        fs::metadata(self.database("")).map_or(0, |file| file.len())
    }

    /// Runs `query` on one consistent view. Until games are added, that is of an empty library.
    pub fn ask<T>(&self, query: impl FnOnce(Library) -> copychess_library::Result<T>) -> Result<T> {
        // No connection is kept, as an editor may delete the file.
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let path = self.database("");
        let file = path
            .exists()
            .then(|| Connection::open_with_flags(path, flags));
        let mut db = match file.transpose()? {
            Some(db) if version(&db)? > 0 => db,
            _ => {
                let empty = Connection::open_in_memory()?;
                create_tables(&empty).map(|()| empty)?
            }
        };
        db.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
        let view = db.transaction()?;
        Ok(query(Library(&view))?)
    }

    /// The newest games of whoever goes by `alias`, up to `limit`, oldest first.
    pub fn games_of(&self, alias: &Alias, limit: usize) -> Result<Vec<PlayerGame>> {
        self.ask(|library| match library.recognise(alias)? {
            Some((player, _)) => library.read_games_of(&player, limit),
            None => Ok(Vec::new()),
        })
    }

    /// The strongest games that reach `position`, each with its id.
    pub fn strongest_at(&self, position: &Chess) -> Result<Vec<(u32, Game)>> {
        self.ask(|library| {
            let (_, ids) = library.explore(
                position,
                None,
                &ExplorerFilter::default(),
                Listing::Strongest(STRONGEST),
            )?;
            ids.into_iter()
                .map(|id| Ok((id.0, library.main_line(id)?)))
                .collect()
        })
    }

    pub fn edit(&self) -> Result<Editor> {
        let turn = self.editing.lock().unwrap_or_else(PoisonError::into_inner);
        fs::create_dir_all(&self.folder)?;
        let lock = File::create(self.folder.join("lock"))?;
        // Where files cannot be locked, SQLite's own locks still protect the data.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Error::Busy);
        }
        Ok(Editor {
            reference: self.clone(),
            db: None,
            lock,
            _turn: turn,
        })
    }
}

impl Editor {
    fn connection(&mut self) -> Result<&mut Connection> {
        let db = match self.db.take() {
            Some(db) => db,
            None => {
                let db = Connection::open(self.reference.database(""))?;
                let is_new = version(&db)? == 0;
                db.set_prepared_statement_cache_capacity(CACHED_STATEMENTS);
                db.execute_batch(FOR_EDITING)?;
                if is_new {
                    create_tables(&db)?;
                }
                db
            }
        };
        Ok(self.db.insert(db))
    }

    /// Makes all of `change` or none of it.
    pub(crate) fn write<T>(
        &mut self,
        change: impl FnOnce(Library) -> copychess_library::Result<T>,
    ) -> Result<T> {
        let transaction = self.connection()?.transaction()?;
        let value = change(Library(&transaction))?;
        transaction.commit()?;
        Ok(value)
    }

    /// Gives the room of erased games back to the disk.
    pub(crate) fn shrink(&mut self) -> Result<()> {
        Ok((self.connection()?).pragma(None, "incremental_vacuum", 0, |_| Ok(()))?)
    }

    /// Deletes the files, so it needs no room, and works on damaged ones.
    pub fn remove_all(&mut self) -> Result<()> {
        self.db = None;
        let unless_gone = |outcome: io::Result<()>| match outcome {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => Ok(()),
        };
        for ending in ["", "-wal", "-shm"] {
            unless_gone(fs::remove_file(self.reference.database(ending)))?;
        }
        Ok(unless_gone(fs::remove_dir_all(self.reference.downloads()))?)
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.db = None;
        // Closing alone would leave it locked while a child process that is starting shares it.
        let _ = self.lock.unlock();
    }
}
