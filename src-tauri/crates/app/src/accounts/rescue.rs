//! A damaged database is kept aside as it is, and what can be read of it becomes the account.

use std::fs;

use super::preferences;
use crate::{
    App, Error, ErrorKind, Result, lock,
    store::{self, Store},
};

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
        let rescued = self.add_folder(|folder| {
            store::copy_into(&damaged.join(store::FILE_NAME), folder)?;
            // Most accounts have no such file until a preference is changed.
            let _ = fs::copy(damaged.join(preferences::FILE_NAME), folder.join(preferences::FILE_NAME));
            Store::open(folder)?.write(|db| {
                let query = "SELECT EXISTS (SELECT 1 FROM account UNION ALL SELECT 1 FROM games UNION ALL SELECT 1 FROM rivals)";
                if !db.query_row(query, [], |row| row.get(0))? {
                    return Err(Error::damaged_store());
                }
                Ok(db.execute("INSERT OR IGNORE INTO account (id, name) VALUES (1, 'Rescued account')", []).map(drop)?)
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

        let shelf = self.host.config.data_folder.join("damaged");
        fs::create_dir_all(&shelf)?;
        let aside = shelf.join(format!("{id}-{}", jiff::Timestamp::now().as_millisecond()));
        fs::rename(&damaged, &aside)?;
        lock(&self.notices).push(format!(
            "An account's database was damaged. {outcome} The damaged files are kept, unchanged, in {}.",
            aside.display()
        ));
        Ok(rescued)
    }
}
