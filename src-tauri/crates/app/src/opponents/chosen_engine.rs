//! The UCI engine that an account has chosen.

use std::{
    fs,
    io::{self},
    path::{Path, PathBuf},
};

use copychess_engine::Engine;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Error, Result, opponents::Opponents};

/// Outside the database, so that a restored backup can never name a program to run.
const FILE_NAME: &str = "uci-engine.json";

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct ChosenEngine {
    /// What the engine calls itself.
    pub name: String,
    pub path: PathBuf,
}

impl Opponents {
    /// Starts the program, and keeps it if it answers as a UCI engine.
    pub fn choose_engine(&self, path: &Path) -> Result<()> {
        self.session.ensure_open()?;
        let trial = Engine::uci(path);
        if let Some(failure) = trial.failure() {
            return Err(Error::invalid(format!(
                "That file does not work as a UCI engine: {failure}."
            )));
        }
        let chosen = ChosenEngine {
            name: trial.name().into(),
            path: path.into(),
        };
        let json = serde_json::to_vec(&chosen).map_err(|_| {
            Error::invalid("That engine's path is not Unicode. Rename it or move it.")
        })?;
        crate::small_file::save(self.session.folder(), FILE_NAME, &json)
    }

    pub fn forget_engine(&self) -> Result<()> {
        self.session.ensure_open()?;
        match fs::remove_file(self.session.folder().join(FILE_NAME)) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error.into()),
            _ => Ok(()),
        }
    }

    pub(super) fn chosen_engine(&self) -> Option<ChosenEngine> {
        serde_json::from_slice(&fs::read(self.session.folder().join(FILE_NAME)).ok()?).ok()
    }
}
