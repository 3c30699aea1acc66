//! What commands need of the window that hosts them.

use std::{
    fs::File,
    io::Write,
    path::{Path, PathBuf},
};

use copychess_files::FileKind;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

use crate::{Account, App, Result, accounts::Roster, jobs::JobId};

/// As they were saved, unchecked.
#[derive(Serialize, TS)]
pub struct SavedPreferences(#[ts(type = "Record<string, unknown>")] pub Map<String, Value>);

#[derive(Deserialize, TS)]
pub struct PreferenceValue(#[ts(type = "unknown")] pub Value);

/// Dialogs block until the person answers, and give nothing if they cancel.
pub trait Shell {
    /// Gives addresses, for [`Config::open_pgn`](crate::Config::open_pgn).
    fn pick_files(&self, title: &str) -> Vec<String>;
    fn pick_file(&self, title: &str) -> Result<Option<File>>;
    /// For a file that is to be run, and not read.
    fn pick_path(&self, title: &str) -> Option<PathBuf>;
    fn pick_folder(&self, title: &str) -> Option<PathBuf>;
    /// Those that were dropped on the window, or opened with the app.
    fn take_dropped_files(&self) -> Vec<String>;
    /// The first of those that `is_wanted`.
    fn take_dropped_file(&self, is_wanted: &dyn Fn(&str) -> bool) -> Option<String>;
    /// Asks where to save a file named after `title`, and has `write` fill it.
    fn save_as(
        &self,
        title: &str,
        kind: FileKind,
        write: &dyn Fn(&mut File) -> Result<()>,
    ) -> Result<bool>;
    /// Phones ask the person whether the app may notify them.
    fn ask_to_notify(&self);
    fn preferences(&self, file: &Path) -> Result<Map<String, Value>>;
    fn set_preference(&self, file: &Path, key: String, value: Value) -> Result<()>;
}

/// What a command runs in.
pub struct Context<'a> {
    pub app: &'a App,
    pub shell: &'a dyn Shell,
}

impl Context<'_> {
    pub(super) fn account(&self) -> Result<Account> {
        self.app.account()
    }

    /// The roster that follows from a change to the accounts.
    pub(super) fn roster_after<T>(&self, change: Result<T>) -> Result<Roster> {
        change.and_then(|_| self.app.roster())
    }

    /// The time to ask about notifications is when a long job has been queued.
    pub(super) fn queued<T>(&self, outcome: Result<T>) -> Result<T> {
        outcome.inspect(|_| self.shell.ask_to_notify())
    }

    /// Asks something that the page may cancel, should it no longer want the answer.
    pub(super) fn request<T>(
        &self,
        job: JobId,
        ask: impl FnOnce(&Account) -> Result<T>,
    ) -> Result<T> {
        let account = self.account()?;
        account.jobs.queue.request(job, |_| ask(&account))
    }

    pub(super) fn save_text(&self, title: &str, kind: FileKind, text: &str) -> Result<bool> {
        self.account()?;
        self.shell
            .save_as(title, kind, &|file| Ok(file.write_all(text.as_bytes())?))
    }
}
