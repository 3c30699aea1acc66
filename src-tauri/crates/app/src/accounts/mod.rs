//! Local accounts. Each is a folder with a database of its own, so that no query can reach another's.

mod backup;
mod folders;
mod password;
mod password_copy;
mod preferences;
mod quarantine;
mod rescue;

use std::{fs, path::Path, sync::Arc};

use serde::Serialize;
use ts_rs::TS;

pub(crate) use self::backup::unpack_backup;
use crate::{
    Account, App, Error, ErrorKind, Result, Session,
    events::{LibraryChanged, StoreDamaged, Upgrading},
    lock,
    names::tidy_name,
    store::{
        News, Store,
        account::{self, AccountRow},
    },
};

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct AccountSummary {
    pub id: String,
    pub name: String,
    pub has_password: bool,
    /// Why it cannot be opened, if it cannot.
    pub problem: Option<Error>,
    /// Whether it was signed in when the app last ran.
    #[serde(skip)]
    left_open: bool,
}

/// Who can sign in, and who has.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Roster {
    pub accounts: Vec<AccountSummary>,
    pub signed_in: Option<AccountSummary>,
    /// What happened since the roster was last asked for, such as a file set aside.
    pub notices: Vec<String>,
}

impl App {
    pub fn roster(&self) -> Result<Roster> {
        let _roster = lock(&self.roster);
        let accounts = self.list_accounts()?;
        let open = self.account().ok();
        let signed_in = accounts
            .iter()
            .find(|summary| {
                open.as_ref()
                    .is_some_and(|open| open.session.folder() == self.folder_of(&summary.id))
            })
            .cloned();
        Ok(Roster {
            accounts,
            signed_in,
            notices: std::mem::take(&mut lock(&self.notices)),
        })
    }

    /// Makes an account and signs it in. An empty password means none.
    pub fn create_account(&self, name: &str, password: &str) -> Result<Account> {
        let _roster = lock(&self.roster);
        let name = self.free_name(name, None)?;
        let hash = password::hash(password)?;
        let id = self.add_folder(|folder| {
            self.open_store(folder)?.write(|db| {
                account::save(
                    db,
                    &AccountRow {
                        name,
                        password_hash: hash,
                        ..AccountRow::default()
                    },
                )?;
                password_copy::update(db, folder)
            })
        })?;
        self.enter(&id, password)
    }

    /// Switches to an account. If that fails, whoever was signed in still is.
    pub fn sign_in(&self, id: &str, password: &str) -> Result<Account> {
        let _roster = lock(&self.roster);
        let listed = self
            .list_accounts()?
            .into_iter()
            .find(|account| account.id == id);
        let listed = listed.ok_or_else(|| Error::not_found("That account no longer exists."))?;
        listed.problem.map_or_else(|| self.enter(id, password), Err)
    }

    pub fn sign_out(&self) {
        let Some(account) = lock(&self.signed_in).take() else {
            return;
        };
        // A full disk must not keep an account from locking.
        let _ = set_signed_in(account.session.store(), false);
        account.close();
    }

    pub fn rename_account(&self, name: &str) -> Result<()> {
        let _roster = lock(&self.roster);
        let account = self.account()?;
        let name = self.free_name(name, Some(&account.session.name()?))?;
        account
            .session
            .store()
            .write(|db| account::update(db, |row| row.name = name))
    }

    /// Sets, changes or, when `new` is empty, removes the signed-in account's password.
    pub fn change_password(&self, current: &str, new: &str) -> Result<()> {
        let _roster = lock(&self.roster);
        let account = self.account()?;
        password::check(account.session.store(), current)?;
        let hash = password::hash(new)?;
        account.session.store().write(|db| {
            account::update(db, |row| row.password_hash = hash)?;
            password_copy::update(db, account.session.folder())
        })?;
        // Only a rescued account can have one.
        let _ = fs::remove_file(account.session.folder().join(password_copy::STAND_IN_FILE));
        Ok(())
    }

    /// Deletes the signed-in account and all that it holds.
    pub fn delete_account(&self, password: &str) -> Result<()> {
        let _roster = lock(&self.roster);
        let account = self.account()?;
        password::check(account.session.store(), password)?;
        // These first, so that after a failure there is still an account to delete.
        let id = account.session.folder().file_name().unwrap_or_default();
        self.remove_quarantined(&id.to_string_lossy())?;
        self.sign_out();
        self.remove_folder(account.session.folder())
    }

    pub(crate) fn resume_last_account(&self) -> Result<()> {
        self.prepare_folders()?;
        // Neither is worth refusing to start for, and both are tried again at the next start.
        let _ = self.find_owners_of_quarantined();
        for account in self
            .list_accounts()?
            .iter()
            .filter(|it| it.problem.is_none())
        {
            let _ = password_copy::make_if_missing(&self.folder_of(&account.id));
        }
        self.rescue_unreadable_accounts()?;
        let last = self
            .list_accounts()?
            .into_iter()
            .find(|account| account.left_open && !account.has_password);
        if let Some(Err(error)) = last.map(|account| self.enter(&account.id, "")) {
            lock(&self.notices).push(error.message);
        }
        Ok(())
    }

    fn open_store(&self, folder: &Path) -> Result<Store> {
        let host = self.host.clone();
        let listener = move |news| match news {
            News::Upgrading(fraction) => host.emit(&Upgrading { fraction }),
            News::ListsChanged => host.emit(&LibraryChanged),
            News::Damaged(error) => host.emit(&StoreDamaged(error)),
        };
        Store::open(folder, Arc::new(listener))
    }

    fn enter(&self, id: &str, password: &str) -> Result<Account> {
        let mut folder = self.folder_of(id);
        let store = match self.open_store(&folder) {
            Err(error) if error.kind == ErrorKind::Damaged => {
                let gone = || Error::new(ErrorKind::Damaged, "That account could not be read.");
                folder = self.folder_of(&self.rescue(id)?.ok_or_else(gone)?);
                self.open_store(&folder)?
            }
            opened => opened?,
        };
        password::check(&store, password)?;
        self.sign_out();
        // Nor must a full disk keep anyone from their games.
        let _ = set_signed_in(&store, true);
        store.keep_reserve();
        let _ = store.read(|db| password_copy::update(db, &folder));
        let account = Account::open(Session::new(self.host.clone(), folder, store))?;
        lock(&self.notices).extend(account.session.set_damaged_preferences_aside());
        *lock(&self.signed_in) = Some(account.clone());
        account.start_jobs();
        Ok(account)
    }

    /// Tidies `name`, and refuses it if an account other than the one called `own` has it.
    fn free_name(&self, name: &str, own: Option<&str>) -> Result<String> {
        let name = tidy_name(name)?;
        let mut others = self
            .list_accounts()?
            .into_iter()
            .filter(|account| Some(account.name.as_str()) != own);
        if others.any(|other| other.name.to_lowercase() == name.to_lowercase()) {
            return Err(Error::invalid(format!(
                "There is already an account called {name}."
            )));
        }
        Ok(name)
    }
}

fn set_signed_in(store: &Store, signed_in: bool) -> Result<()> {
    store.write(|db| account::update(db, |row| row.signed_in = signed_in))
}
