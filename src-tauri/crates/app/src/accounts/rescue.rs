//! A damaged database is kept aside as it is, and what can be read of it becomes the account.

use std::fs;

use super::{password_copy, preferences};
use crate::{App, Error, ErrorKind, Result, library::Query, lock, services::TOKEN_FILE, store};

impl App {
    pub(super) fn rescue_unreadable_accounts(&self) -> Result<()> {
        for account in self.list_accounts()? {
            if account
                .problem
                .is_some_and(|problem| problem.kind == ErrorKind::Damaged)
                && let Err(error) = self.rescue(&account.id)
            {
                lock(&self.notices).push(format!(
                    "A damaged account could not be rescued yet. {error}"
                ));
            }
        }
        Ok(())
    }

    /// Gives the id of the rescued account, if anything could be read.
    pub(super) fn rescue(&self, id: &str) -> Result<Option<String>> {
        let damaged = self.folder_of(id);
        let mut has_stand_in = false;
        let rescued = self.add_folder(|folder| {
            store::copy_into(&damaged.join(store::FILE_NAME), folder)?;
            for name in [preferences::FILE_NAME, TOKEN_FILE] {
                // Most accounts have neither.
                let _ = fs::copy(damaged.join(name), folder.join(name));
            }
            self.open_store(folder)?.write(|db| {
                let has_games = store::library(db).find(&Query::default())?.total() > 0;
                if store::account::load(db).is_err()
                    && !has_games
                    && store::rivals::all(db)?.is_empty()
                {
                    return Err(Error::damaged_store());
                }
                has_stand_in = password_copy::carry_over(&damaged, db, folder)?;
                Ok(())
            })
        });
        let (rescued, outcome) = match rescued {
            Ok(id) => (
                Some(id),
                "What could be read has been rescued, but some games or rivals may be missing.",
            ),
            Err(error) if error.kind == ErrorKind::Damaged => (
                None,
                "None of it could be read. If you have a backup, restore it.",
            ),
            Err(error) => return Err(error),
        };

        let aside = self.quarantine(id, rescued.as_deref())?;
        lock(&self.notices).push(format!(
            "An account's database was damaged. {outcome} The damaged files are kept, unchanged, in {}.",
            aside.display()
        ));
        if let (Some(id), true) = (&rescued, has_stand_in) {
            lock(&self.notices).push(format!(
                "Whether that account had a password could not be read, so it has been given a new one. It is in the file {}. Sign in with it, then change or remove it in Settings.",
                self.folder_of(id).join(password_copy::STAND_IN_FILE).display()
            ));
        }
        Ok(rescued)
    }
}
