//! The window's side of what the core's commands need.

use std::{
    fs::File,
    path::{Path, PathBuf},
};

use copychess_app::{Result, commands::Shell};
use copychess_files::FileKind;
use serde_json::{Map, Value};
use tauri::{AppHandle, Manager};

use crate::{
    files::{self, Dropped},
    notify, preferences,
};

pub struct Window(pub AppHandle);

impl Shell for Window {
    fn pick_files(&self, title: &str) -> Vec<String> {
        files::addresses(files::pick_many(&self.0, title))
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

    fn take_dropped_files(&self) -> Vec<String> {
        files::addresses(std::mem::take(&mut *self.0.state::<Dropped>().files()))
    }

    fn take_dropped_file(&self, is_wanted: &dyn Fn(&str) -> bool) -> Option<String> {
        let dropped = self.0.state::<Dropped>();
        let mut files = dropped.files();
        let mut addresses = files::addresses(files.clone()).into_iter().enumerate();
        let (place, address) = addresses.find(|(_, address)| is_wanted(address))?;
        files.remove(place);
        Some(address)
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
