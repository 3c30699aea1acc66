//! Where an account's preferences live. The host reads and writes the file.

use std::{fs, path::PathBuf};

use crate::Session;

pub(super) const FILE_NAME: &str = "preferences.json";

impl Session {
    pub fn preferences_file(&self) -> PathBuf {
        self.folder().join(FILE_NAME)
    }

    /// The host's store would take a damaged file for an empty one, and overwrite it.
    pub(super) fn set_damaged_preferences_aside(&self) -> Option<String> {
        let file = self.preferences_file();
        serde_json::from_slice::<serde_json::Map<_, _>>(&fs::read(&file).ok()?).err()?;
        let aside = file.with_extension(format!(
            "damaged-{}.json",
            jiff::Timestamp::now().as_millisecond()
        ));
        fs::rename(&file, &aside).ok()?;
        Some(format!(
            "Your preferences file was damaged, so they are back to their defaults. Games and rivals are not affected. The file is kept as {}.",
            aside.display()
        ))
    }
}
