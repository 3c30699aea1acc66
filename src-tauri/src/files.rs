//! Files that the person chooses. The dialogs open from here, so the page never names a path.
//!
//! These block until the person answers: call them inside `Host::with_account`.

use std::{fs::File, io::Write};

use copychess_app::{Result, safe_file_name};
use tauri::AppHandle;
use tauri_plugin_dialog::DialogExt;
use tauri_plugin_fs::{FsExt, OpenOptions};

/// Asks where to save a file named after `title`, and has `write` fill it. False if cancelled.
pub fn save_as(
    tauri: &AppHandle,
    title: &str,
    extension: &str,
    write: impl FnOnce(&mut File) -> Result<()>,
) -> Result<bool> {
    let dialog = tauri
        .dialog()
        .file()
        .set_title("Save as")
        .set_file_name(safe_file_name(title, extension));
    let Some(target) = dialog.blocking_save_file() else {
        return Ok(false);
    };
    match target
        .as_path()
        .and_then(|path| Some((path, path.parent()?)))
    {
        // Written beside it and then renamed, so that a failure spares the file being replaced.
        Some((path, folder)) if cfg!(desktop) => {
            let mut draft = tempfile::NamedTempFile::new_in(folder)?;
            write(draft.as_file_mut())?;
            draft.as_file().sync_all()?;
            draft.persist(path).map_err(|failure| failure.error)?;
        }
        _ => {
            let options = OpenOptions::new()
                .write(true)
                .create(true)
                .truncate(true)
                .clone();
            let mut file = tauri.fs().open(target, options)?;
            write(&mut file)?;
            file.flush()?;
        }
    }
    Ok(true)
}
