//! The small files that an account keeps beside its database.

use std::{io::Write, path::Path};

use crate::Result;

/// Replaces the file in one step. It is on the disk when this returns, and only its owner can read it.
pub(crate) fn save(folder: &Path, name: &str, contents: &[u8]) -> Result<()> {
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(contents)?;
    draft.as_file().sync_all()?;
    draft
        .persist(folder.join(name))
        .map_err(|failure| failure.error)?;
    Ok(())
}
