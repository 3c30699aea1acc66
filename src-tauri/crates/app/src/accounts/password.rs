//! Passwords: Argon2id hashes, and a wait that doubles with each failed try.

use argon2::{
    Argon2,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};

use crate::{
    Error, ErrorKind, Result,
    store::{
        Store,
        account::{self, AccountRow},
    },
};

const FREE_TRIES: u32 = 3;
const FIRST_WAIT_MS: i64 = 5_000;
const LONGEST_WAIT_MS: i64 = 300_000;

/// The hash to store; none for an empty password.
pub(super) fn hash(password: &str) -> Result<Option<String>> {
    if password.is_empty() {
        return Ok(None);
    }
    let hash = Argon2::default()
        .hash_password(password.as_bytes())
        .map_err(Error::internal)?;
    Ok(Some(hash.to_string()))
}

/// Failures are counted in the database, so that restarting the app does not skip the wait.
pub(super) fn check(store: &Store, password: &str) -> Result<()> {
    let AccountRow {
        password_hash: hash,
        failed_tries: failures,
        last_failure_ms: last_failure,
        ..
    } = store.read(account::load)?;
    let Some(hash) = hash else { return Ok(()) };

    let now = jiff::Timestamp::now().as_millisecond();
    // By distance, so that a clock which is set back locks nobody out for longer.
    let wait = wait_ms(failures) - now.saturating_sub(last_failure).saturating_abs();
    if wait > 0 {
        let seconds = wait.unsigned_abs().div_ceil(1000);
        return Err(Error::new(
            ErrorKind::TooManyTries,
            format!("Too many wrong passwords. Try again in {seconds} s."),
        ));
    }

    let hash = PasswordHash::new(&hash).map_err(Error::internal)?;
    let right = Argon2::default()
        .verify_password(password.as_bytes(), &hash)
        .is_ok();
    let count = |failures: u32| {
        store.write(|db| {
            account::update(db, |row| {
                (row.failed_tries, row.last_failure_ms) = (failures, now)
            })
        })
    };
    if right {
        // A full disk must not keep the owner out.
        let _ = count(0);
        return Ok(());
    }
    count(failures.saturating_add(1))?;
    Err(Error::new(
        ErrorKind::WrongPassword,
        "That password is wrong.",
    ))
}

fn wait_ms(failures: u32) -> i64 {
    failures.checked_sub(FREE_TRIES).map_or(0, |over| {
        (FIRST_WAIT_MS << over.min(16)).min(LONGEST_WAIT_MS)
    })
}
