//! An import of files goes on after a kill. The files are read again from their start, and the
//! library's duplicate check passes over what was filed before.

use serde::{Deserialize, Serialize};

use super::{ImportSummary, PgnInput};
use crate::{Result, library::Library};

const KEY: &str = "unfinished-import";
/// A file that itself brings the app down must not do so at every start.
const MOST_TRIES: u32 = 5;

#[derive(Serialize, Deserialize)]
struct Unfinished {
    addresses: Vec<String>,
    tries: u32,
}

impl Library {
    /// Imports `inputs`, and until it is done remembers the `addresses` that they came from.
    pub fn import_files(
        &self,
        addresses: Vec<String>,
        inputs: impl IntoIterator<Item = PgnInput>,
    ) -> Result<ImportSummary> {
        self.attempt_import(addresses, 1, inputs)
    }

    /// Whether a kill, a sign-out or a full disk cut an import short, or one is running.
    pub fn has_unfinished_import(&self) -> Result<bool> {
        Ok(self.unfinished_import()?.is_some())
    }

    /// Finishes the import that was cut short, if there is one. `open` opens each address.
    pub fn resume_import(&self, open: impl Fn(&str) -> PgnInput) -> Result<Option<ImportSummary>> {
        let Some(Unfinished { addresses, tries }) = self.unfinished_import()? else {
            return Ok(None);
        };
        let inputs = addresses.iter().map(|address| open(address));
        self.attempt_import(addresses.clone(), tries + 1, inputs)
            .map(Some)
    }

    fn unfinished_import(&self) -> Result<Option<Unfinished>> {
        let import = self.session.load::<Unfinished>(KEY)?;
        Ok(import.filter(|import| import.tries < MOST_TRIES))
    }

    fn attempt_import(
        &self,
        addresses: Vec<String>,
        tries: u32,
        inputs: impl IntoIterator<Item = PgnInput>,
    ) -> Result<ImportSummary> {
        self.session.save(KEY, &Unfinished { addresses, tries })?;
        let summary = self.import_games(inputs)?;
        self.session.forget(KEY)?;
        Ok(summary)
    }
}
