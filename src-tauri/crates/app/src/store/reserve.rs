//! Disk space that is held back, as SQLite needs a little even to open a database or to delete.

use std::{
    fs::File,
    io::{self, Write},
    path::{Path, PathBuf},
};

use crate::{ErrorKind, Result};

const SIZE: u64 = 8 << 20;
/// Enough for the log's index.
const STEP: u64 = 256 << 10;

pub(super) struct Reserve(PathBuf);

impl Reserve {
    pub fn beside(database: &Path) -> Self {
        Self(database.with_file_name("reserve"))
    }

    /// Takes what it lacks of its size, or as much of that as there is.
    pub fn fill(&self) {
        let fill = || -> io::Result<()> {
            let mut file = File::options().append(true).create(true).open(&self.0)?;
            // Not zeros, for which a compressing file system would hold nothing back.
            let mut noise = vec![0; SIZE.saturating_sub(file.metadata()?.len()) as usize];
            rand::fill(&mut noise[..]);
            file.write_all(&noise)
        };
        let _ = fill();
    }

    /// While `work` finds the disk full, gives up a little more, down to `kept` of the reserve.
    pub fn spend_on<T>(&self, kept: f32, work: impl Fn() -> Result<T>) -> Result<T> {
        loop {
            let full = match work() {
                Err(error) if error.kind == ErrorKind::DiskFull => error,
                outcome => return outcome,
            };
            let left = self.0.metadata().map_or(0, |file| file.len());
            if left as f32 <= kept * SIZE as f32 {
                return Err(full);
            }
            let file = File::options().write(true).open(&self.0)?;
            file.set_len(left.saturating_sub(STEP))?;
        }
    }
}
