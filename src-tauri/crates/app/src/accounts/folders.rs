//! Accounts on the disk. A folder appears and disappears by one rename, so none is ever half there.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::AccountSummary;
use crate::{App, Result, store};

impl App {
    pub(super) fn folder_of(&self, id: &str) -> PathBuf {
        self.accounts_folder().join(id)
    }

    fn accounts_folder(&self) -> PathBuf {
        self.host.config.data_folder.join("accounts")
    }

    pub(super) fn scratch_folder(&self) -> PathBuf {
        self.host.config.scratch_folder()
    }

    pub(super) fn prepare_folders(&self) -> Result<()> {
        // Emptied, not made anew: on a full disk there may be no room for a folder.
        fs::create_dir_all(self.scratch_folder())?;
        for leftover in fs::read_dir(self.scratch_folder())?.flatten() {
            // What cannot be removed now does no harm, and is tried again at the next start.
            let _ = fs::remove_dir_all(leftover.path());
        }
        Ok(fs::create_dir_all(self.accounts_folder())?)
    }

    /// Makes an account of the folder that `fill` fills, and gives its id.
    pub(super) fn add_folder(&self, fill: impl FnOnce(&Path) -> Result<()>) -> Result<String> {
        let draft = tempfile::tempdir_in(self.scratch_folder())?;
        fill(draft.path())?;
        let id = new_id();
        fs::rename(draft.path(), self.folder_of(&id))?;
        Ok(id)
    }

    pub(super) fn remove_folder(&self, folder: &Path) -> Result<()> {
        let doomed = self.scratch_folder().join(new_id());
        fs::rename(folder, &doomed)?;
        Ok(fs::remove_dir_all(doomed)?)
    }

    pub(super) fn list_accounts(&self) -> Result<Vec<AccountSummary>> {
        let mut accounts = Vec::new();
        for entry in fs::read_dir(self.accounts_folder())? {
            let entry = entry?;
            let database = entry.path().join(store::FILE_NAME);
            if !database.is_file() {
                continue;
            }
            let id = entry.file_name().to_string_lossy().into_owned();
            accounts.push(
                summarise(&id, &database).unwrap_or_else(|problem| AccountSummary {
                    id,
                    name: "Unopened account".into(),
                    has_password: false,
                    problem: Some(problem),
                    left_open: false,
                }),
            );
        }
        accounts.sort_by_key(|account| account.name.to_lowercase());
        Ok(accounts)
    }
}

fn new_id() -> String {
    format!("{:016x}", rand::random::<u64>())
}

fn summarise(id: &str, database: &Path) -> Result<AccountSummary> {
    let row = store::account::load(&store::peek(database)?)?;
    Ok(AccountSummary {
        id: id.into(),
        name: row.name,
        has_password: row.password_hash.is_some(),
        problem: None,
        left_open: row.signed_in,
    })
}
