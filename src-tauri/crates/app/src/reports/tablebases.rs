//! The folder of Syzygy files that the user has chosen on this device.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use copychess_engine::Tablebases;

use super::Reports;
use crate::{Error, Result, small_file};

const FILE_NAME: &str = "tablebases.json";

impl Reports {
    /// None forgets the folder.
    pub fn choose_tablebases(&self, folder: Option<&Path>) -> Result<()> {
        self.session.ensure_open()?;
        if let Some(Err(cause)) = folder.map(Tablebases::open) {
            return Err(Error::invalid(format!("Nothing was changed, as {cause}.")));
        }
        small_file::save(
            self.session.folder(),
            FILE_NAME,
            &serde_json::to_vec(&folder)?,
        )
    }

    pub fn tablebases_folder(&self) -> Option<PathBuf> {
        serde_json::from_slice(&fs::read(self.session.folder().join(FILE_NAME)).ok()?).ok()?
    }

    /// A disk that is unplugged must not stop a review.
    pub(super) fn tablebases(&self) -> Option<Arc<Tablebases>> {
        Tablebases::open(&self.tablebases_folder()?)
            .ok()
            .map(Arc::new)
    }
}
