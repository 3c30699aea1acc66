//! A second copy of an account's password hash, beside its database. Damage can take the one row
//! that says whether the account is protected, and a rescue must not take that for a no.

use std::{fs, path::Path};

use argon2::password_hash::phc::PasswordHash;
use rusqlite::Connection;

use super::password;
use crate::{
    Result,
    store::{
        self,
        account::{self, AccountRow},
    },
};

const FILE_NAME: &str = "password-hash";
/// What the file holds for an account without a password. An empty file could be damage too.
const NONE: &str = "none";
/// The password of a rescued account whose own could not be told.
pub(super) const STAND_IN_FILE: &str = "rescue-password.txt";

/// A hash, or none for an account that is known to have no password.
type Protection = Option<String>;

/// Copies the hash in `db` to `folder`.
pub(super) fn update(db: &Connection, folder: &Path) -> Result<()> {
    let hash = account::load(db)?.password_hash;
    if read(folder).as_ref() == Some(&hash) {
        return Ok(());
    }
    crate::small_file::save(
        folder,
        FILE_NAME,
        hash.as_deref().unwrap_or(NONE).as_bytes(),
    )
}

/// For an account that is not open, whose database may be damaged already.
pub(super) fn make_if_missing(folder: &Path) -> Result<()> {
    match read(folder) {
        Some(_) => Ok(()),
        None => update(&store::peek(&folder.join(store::FILE_NAME))?, folder),
    }
}

/// Protects the account that `db` has rescued into `folder` as the `damaged` one was. If that
/// cannot be told it gets a new password, which only someone who could read its games anyway can
/// read, and the answer is true.
pub(super) fn carry_over(damaged: &Path, db: &Connection, folder: &Path) -> Result<bool> {
    // Any sign of a password outweighs a sign of none.
    let signs = [in_row(db), read(damaged)];
    let known = signs.into_iter().flatten().reduce(Option::or);
    let hash = match &known {
        Some(hash) => hash.clone(),
        None => {
            let stand_in = format!("{:016x}", rand::random::<u64>());
            fs::write(folder.join(STAND_IN_FILE), &stand_in)?;
            password::hash(&stand_in)?
        }
    };
    if known.is_some() {
        // There is one if an earlier rescue made the password.
        let _ = fs::copy(damaged.join(STAND_IN_FILE), folder.join(STAND_IN_FILE));
    }
    let unnamed = |_| AccountRow {
        name: "Rescued account".into(),
        ..AccountRow::default()
    };
    account::save(
        db,
        &AccountRow {
            password_hash: hash,
            ..account::load(db).unwrap_or_else(unnamed)
        },
    )?;
    update(db, folder)?;
    Ok(known.is_none())
}

fn in_row(db: &Connection) -> Option<Protection> {
    let hash = account::load(db).map(|row| row.password_hash);
    hash.ok()
        .filter(|hash: &Protection| hash.as_deref().is_none_or(is_hash))
}

fn read(folder: &Path) -> Option<Protection> {
    match fs::read_to_string(folder.join(FILE_NAME)).ok()? {
        text if text == NONE => Some(None),
        text => is_hash(&text).then_some(Some(text)),
    }
}

fn is_hash(text: &str) -> bool {
    PasswordHash::new(text).is_ok_and(|parsed| parsed.hash.is_some())
}
