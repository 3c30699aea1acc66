//! The window's side of what the core's commands need.

use std::{
    fs::File,
    path::{Path, PathBuf},
};

use copychess_app::{
    Result,
    commands::{Picked, Shell},
    library::PgnInput,
};
use copychess_files::FileKind;
use serde_json::{Map, Value};
use tauri::{AppHandle, Manager};
use tauri_plugin_fs::FilePath;

use crate::{
    files::{self, Dropped},
    notify, preferences,
};

#[derive(Clone)]
pub struct Window(pub AppHandle);

impl Window {
    fn open_pgn(&self, path: FilePath) -> PgnInput {
        PgnInput::File {
            name: files::name_of(&self.0, &path),
            file: files::open(&self.0, path),
        }
    }

    /// The paths themselves are opened, as one that is not Unicode does not survive as text.
    fn picked(&self, paths: Vec<FilePath>) -> Vec<Picked> {
        let picked = |path: FilePath| {
            let window = self.clone();
            Picked {
                address: path.to_string(),
                open: Box::new(move || window.open_pgn(path)),
            }
        };
        paths.into_iter().map(picked).collect()
    }
}

impl Shell for Window {
    fn pick_files(&self, title: &str) -> Vec<Picked> {
        self.picked(files::pick_many(&self.0, title))
    }

    fn pick_file(&self, title: &str) -> Result<Option<File>> {
        files::pick(&self.0, title)
    }

    fn pick_path(&self, title: &str) -> Option<PathBuf> {
        files::pick_path(&self.0, title)
    }

    fn pick_folder(&self, title: &str) -> Option<PathBuf> {
        files::pick_folder(&self.0, title)
    }

    fn has_dropped_files(&self) -> bool {
        !self.0.state::<Dropped>().files().is_empty()
    }

    fn take_dropped_files(&self) -> Vec<Picked> {
        self.picked(std::mem::take(&mut *self.0.state::<Dropped>().files()))
    }

    fn reopen(&self, address: &str) -> PgnInput {
        let Ok(path) = address.parse();
        self.open_pgn(path)
    }

    fn save_as(
        &self,
        title: &str,
        kind: FileKind,
        write: &dyn Fn(&mut File) -> Result<()>,
    ) -> Result<bool> {
        files::save_as(&self.0, title, kind, write)
    }

    fn ask_to_notify(&self) {
        notify::ask_permission(&self.0);
    }

    fn preferences(&self, file: &Path) -> Result<Map<String, Value>> {
        preferences::load(&self.0, file)
    }

    fn set_preference(&self, file: &Path, key: String, value: Value) -> Result<()> {
        preferences::set(&self.0, file, key, value)
    }
}
