//! What the command shares with the app.

use std::{env, path::PathBuf};

use anyhow::{Context, Result, ensure};
use copychess_reference::Reference;

/// The app's identifier, after which its data folder is named.
const APP: &str = "org.copychess.CopyChess";

pub fn path() -> Result<PathBuf> {
    (env::var_os("COPYCHESS_DATA_DIR").map(PathBuf::from))
        .or_else(|| Some(dirs::data_dir()?.join(APP)))
        .context("there is no home folder: name the app's data folder in COPYCHESS_DATA_DIR")
}

pub fn reference() -> Result<Reference> {
    Ok(Reference::in_data_folder(&path()?))
}

/// For a command that would have nothing to say without reference games.
pub fn filled_reference() -> Result<Reference> {
    let reference = reference()?;
    ensure!(
        reference.revision()?.is_some(),
        "there are no reference games yet: `copychess reference update` downloads some, and `copychess reference add` reads your files"
    );
    Ok(reference)
}
