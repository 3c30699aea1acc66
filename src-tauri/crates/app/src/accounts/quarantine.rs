//! `damaged/`: the folders of damaged accounts, as they were found. Each is named after the account
//! that was rescued from it, and goes when that account is deleted.

use std::{
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
    time::{Duration, UNIX_EPOCH},
};

use crate::{App, Result, services::TOKEN_FILE, store};

/// An account that was made this shortly before a folder was quarantined was rescued from it.
const LONGEST_RESCUE: Duration = Duration::from_secs(60);

/// A folder called `OWNER-MILLISECONDS`.
struct Quarantined {
    path: PathBuf,
    owner: String,
    at_ms: u64,
}

impl App {
    fn quarantine_folder(&self) -> PathBuf {
        self.host.config.data_folder.join("damaged")
    }

    /// Moves the account `id` into quarantine, and gives its place there. `heir` was rescued from it.
    pub(super) fn quarantine(&self, id: &str, heir: Option<&str>) -> Result<PathBuf> {
        let owner = heir.unwrap_or(id);
        fs::create_dir_all(self.quarantine_folder())?;
        for earlier in self.quarantined()?.iter().filter(|it| it.owner == id) {
            earlier.hand_to(owner)?;
        }
        let now = jiff::Timestamp::now().as_millisecond();
        let place = self.quarantine_folder().join(format!("{owner}-{now}"));
        fs::rename(self.folder_of(id), &place)?;
        drop_token(&place);
        Ok(place)
    }

    pub(super) fn remove_quarantined(&self, id: &str) -> Result<()> {
        let mut own = self.quarantined()?.into_iter().filter(|it| it.owner == id);
        own.try_for_each(|it| self.remove_folder(&it.path))
    }

    /// Release 0.1.0 named a folder after the account that was lost, and left its token in it.
    pub(super) fn find_owners_of_quarantined(&self) -> Result<()> {
        let accounts = self.list_accounts()?;
        for quarantined in self.quarantined()? {
            drop_token(&quarantined.path);
            if accounts
                .iter()
                .any(|account| account.id == quarantined.owner)
            {
                continue;
            }
            // Nothing was rescued from a database that holds nothing readable.
            let Some(lost) = Identity::of(&quarantined.path) else {
                continue;
            };
            let likeness = |id: &str| {
                let folder = self.folder_of(id);
                let Identity { name, hash } = Identity::of(&folder)?;
                // The surest sign first: each hash has a salt of its own.
                let signs = [
                    hash.is_some() && hash == lost.hash,
                    quarantined.follows_birth_of(&folder),
                    name.is_some() && name == lost.name,
                ];
                signs.contains(&true).then_some(signs)
            };
            let likely = accounts
                .iter()
                .filter_map(|it| Some((likeness(&it.id)?, &it.id)));
            if let Some((_, owner)) = likely.max() {
                quarantined.hand_to(owner)?;
            }
        }
        Ok(())
    }

    fn quarantined(&self) -> Result<Vec<Quarantined>> {
        let entries = match fs::read_dir(self.quarantine_folder()) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        let read = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            let (owner, at_ms) = name.rsplit_once('-')?;
            Some(Quarantined {
                path: entry.path(),
                owner: owner.to_owned(),
                at_ms: at_ms.parse().ok()?,
            })
        };
        Ok(entries.flatten().filter_map(read).collect())
    }
}

impl Quarantined {
    fn hand_to(&self, owner: &str) -> Result<()> {
        let renamed = self.path.with_file_name(format!("{owner}-{}", self.at_ms));
        Ok(fs::rename(&self.path, renamed)?)
    }

    fn follows_birth_of(&self, folder: &Path) -> bool {
        let age = || {
            let born = fs::metadata(folder).ok()?.created().ok()?;
            let quarantined =
                UNIX_EPOCH.checked_add(Duration::from_millis(self.at_ms.checked_add(1)?))?;
            quarantined.duration_since(born).ok()
        };
        age().is_some_and(|age| age < LONGEST_RESCUE)
    }
}

/// As much of an account's own row as can be read.
#[derive(Default)]
struct Identity {
    name: Option<String>,
    hash: Option<String>,
}

impl Identity {
    /// None if not even the tables can be listed.
    fn of(folder: &Path) -> Option<Self> {
        let db = store::open_damaged(&folder.join(store::FILE_NAME)).ok()?;
        match store::account::load(&db) {
            Ok(row) => Some(Self {
                name: Some(row.name),
                hash: row.password_hash,
            }),
            Err(_) => db.table_exists(None, "account").ok()?.then(Self::default),
        }
    }
}

/// A rescued account has its own copy, and nothing else has a use for it.
fn drop_token(folder: &Path) {
    let _ = fs::remove_file(folder.join(TOKEN_FILE));
}
