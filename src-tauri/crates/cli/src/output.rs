//! A command's `--output`.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use copychess_files::{Destination, FileKind};

pub struct Output {
    /// As it was typed.
    pub path: PathBuf,
    pub destination: Destination,
}

impl Output {
    /// Call it before the work, so that none is done in vain.
    pub fn check(path: &Path, kind: FileKind, inputs: &[PathBuf]) -> Result<Self> {
        Ok(Self {
            destination: Destination::check(path, kind, inputs).context(cannot_write(path))?,
            path: path.to_owned(),
        })
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let written = self.destination.write(|file| file.write_all(bytes));
        written.context(cannot_write(&self.path))
    }

    /// Where to print a result: on standard output, unless the file itself goes there.
    pub fn console(&self) -> Box<dyn Write> {
        match self.destination.is_standard_output() {
            true => Box::new(io::stderr()),
            false => Box::new(io::stdout()),
        }
    }
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
