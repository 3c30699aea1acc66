//! Finding damage. A small database is checked before it is opened, and a large one while it is in
//! use, as that takes seconds. Once damage has been seen, the next opening checks first, and rescues.

use std::{
    fs,
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
};

use rusqlite::{Connection, InterruptHandle};

use super::peek;
use crate::{Error, ErrorKind, Result};

/// So much is checked in a few hundredths of a second.
const SMALL: u64 = 16 << 20;

fn suspicion(database: &Path) -> PathBuf {
    database.with_file_name("check-first")
}

/// Passes `outcome` on, and notes whether it tells of damage.
pub(super) fn noting_damage<T>(database: &Path, outcome: Result<T>) -> Result<T> {
    if matches!(&outcome, Err(error) if error.kind == ErrorKind::Damaged) {
        // Without the note, the check in the background finds it again.
        let _ = fs::write(suspicion(database), "");
    }
    outcome
}

/// Gives whether it was checked.
pub(super) fn before_opening(database: &Path) -> Result<bool> {
    let Ok(file) = database.metadata() else {
        return Ok(true);
    };
    let db = peek(database)?;
    let is_due = file.len() <= SMALL || suspicion(database).exists();
    if is_due {
        check(&db)?;
        let _ = fs::remove_file(suspicion(database));
    }
    Ok(is_due)
}

fn check(db: &Connection) -> Result<()> {
    let verdict: String = db.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    (verdict == "ok")
        .then_some(())
        .ok_or_else(Error::damaged_store)
}

/// Stops when it is dropped.
pub(super) struct BackgroundCheck(InterruptHandle, JoinHandle<()>);

impl BackgroundCheck {
    pub fn start(database: &Path, on_damage: impl FnOnce(Error) + Send + 'static) -> Result<Self> {
        let (db, path) = (peek(database)?, database.to_owned());
        let stop = db.get_interrupt_handle();
        let work = move || match noting_damage(&path, check(&db)) {
            Err(error) if error.kind == ErrorKind::Damaged => on_damage(error),
            _ => {}
        };
        Ok(Self(stop, thread::spawn(work)))
    }
}

impl Drop for BackgroundCheck {
    fn drop(&mut self) {
        // Again and again, as one that comes before the check has begun is lost.
        while !self.1.is_finished() {
            self.0.interrupt();
            thread::yield_now();
        }
    }
}
