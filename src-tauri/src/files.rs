//! Files that the person chooses. Dialogs and drops are handled here, so the page never names a path.
//!
//! The dialogs block until the person answers: call them only from a command.

use std::{
    fs::{self, File},
    io::{self, Seek},
    path::PathBuf,
    sync::{Mutex, PoisonError},
};

use copychess_app::{Error, ErrorKind, Event, FilesDropped, Result, safe_file_name};
use copychess_files::{Destination, FileKind, plain_cause};
use tauri::{AppHandle, Emitter, Manager, Url};
use tauri_plugin_dialog::DialogExt;
use tauri_plugin_fs::{FilePath, FsExt, OpenOptions};

/// Files that were dropped on the window or opened with the app, until the page asks for them.
#[derive(Default)]
pub struct Dropped(Mutex<Vec<FilePath>>);

impl Dropped {
    /// Adds to those that wait: macOS names a file before the app is set up, and set-up then finds none.
    pub fn receive(tauri: &AppHandle, paths: impl IntoIterator<Item: Into<FilePath>>) {
        (tauri.state::<Self>().files()).extend(paths.into_iter().map(Into::into));
        // Before the page is there to hear this, it finds the files by asking.
        let _ = tauri.emit(FilesDropped::NAME, FilesDropped);
    }

    pub fn files(&self) -> std::sync::MutexGuard<'_, Vec<FilePath>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// No filter by extension: Android would hide every PGN file.
pub fn pick_many(tauri: &AppHandle, title: &str) -> Vec<FilePath> {
    tauri
        .dialog()
        .file()
        .set_title(title)
        .blocking_pick_files()
        .unwrap_or_default()
}

/// Asks for one file and opens it. None if cancelled.
pub fn pick(tauri: &AppHandle, title: &str) -> Result<Option<File>> {
    let picked = tauri.dialog().file().set_title(title).blocking_pick_file();
    Ok(picked.map(|path| open(tauri, path)).transpose()?)
}

/// Asks for one file, to be run and not read. None if cancelled.
pub fn pick_path(tauri: &AppHandle, title: &str) -> Option<PathBuf> {
    let picked = tauri.dialog().file().set_title(title).blocking_pick_file();
    picked?.into_path().ok()
}

#[cfg(desktop)]
pub fn pick_folder(tauri: &AppHandle, title: &str) -> Option<PathBuf> {
    tauri
        .dialog()
        .file()
        .set_title(title)
        .blocking_pick_folder()?
        .into_path()
        .ok()
}

/// Phones have no folder dialog.
#[cfg(mobile)]
pub fn pick_folder(_: &AppHandle, _: &str) -> Option<PathBuf> {
    None
}

/// Through the plugin, as Android gives a `content://` address in place of a path.
fn open(tauri: &AppHandle, path: FilePath) -> io::Result<File> {
    tauri.fs().open(path, OpenOptions::new().read(true).clone())
}

/// As URLs, since a path that is not Unicode does not survive as text.
pub fn addresses(files: Vec<FilePath>) -> Vec<String> {
    let url =
        |file: &FilePath| Url::from_file_path(std::path::absolute(file.as_path()?).ok()?).ok();
    let address = |file| url(file).map_or_else(|| file.to_string(), String::from);
    files.iter().map(address).collect()
}

pub fn open_pgn(tauri: &AppHandle, address: &str) -> (String, io::Result<File>) {
    let Ok(path) = address.parse();
    (name_of(tauri, &path), open(tauri, path))
}

/// The name to show. Android's addresses do not hold it, so Tauri asks the file's provider.
fn name_of(tauri: &AppHandle, path: &FilePath) -> String {
    let whole = path.clone().into_path().map_or_else(
        |_| path.to_string(),
        |local| local.to_string_lossy().into_owned(),
    );
    tauri.path().file_name(&whole).unwrap_or(whole)
}

/// Asks where to save a file named after `title`, and has `write` fill it. False if cancelled.
pub fn save_as(
    tauri: &AppHandle,
    title: &str,
    kind: FileKind,
    write: impl Fn(&mut File) -> Result<()>,
) -> Result<bool> {
    let dialog = tauri
        .dialog()
        .file()
        .set_title("Save as")
        .set_file_name(safe_file_name(title, kind.extension()));
    let Some(target) = dialog.blocking_save_file() else {
        return Ok(false);
    };
    match target.as_path() {
        Some(path) if cfg!(desktop) => {
            let refusal = |error: io::Error| {
                // Of this kind are only the destination's own refusals, which are meant for people.
                let cause = match error.kind() {
                    io::ErrorKind::Other => error.to_string(),
                    _ => plain_cause(&error).into(),
                };
                let message = format!("{} cannot be written: {cause}.", path.display());
                Error::new(ErrorKind::Storage, message)
            };
            let mut destination = Destination::check(path, kind, &[]).map_err(refusal)?;
            destination.write(write)?;
        }
        _ => {
            let options = OpenOptions::new()
                .write(true)
                .create(true)
                .truncate(true)
                .clone();
            let open_target = || tauri.fs().open(target, options);
            // A phone's file cannot be replaced in one step, so it is opened only once all is ready.
            match draft(tauri, &write) {
                Ok(mut draft) => drop(io::copy(&mut draft, &mut open_target()?)?),
                Err(error) if error.kind == ErrorKind::DiskFull => write(&mut open_target()?)?,
                Err(error) => return Err(error),
            }
        }
    }
    Ok(true)
}

fn draft(tauri: &AppHandle, write: impl Fn(&mut File) -> Result<()>) -> Result<File> {
    let cache = tauri.path().app_cache_dir().map_err(Error::internal)?;
    fs::create_dir_all(&cache)?;
    let mut draft = tempfile::tempfile_in(cache)?;
    write(&mut draft)?;
    draft.rewind()?;
    Ok(draft)
}
