//! The owner's own usernames, which tell their games from others' among those imported.

use copychess_games::Handle;
use rusqlite::Connection;

use crate::{
    Account, Result,
    store::records::{self, Json},
};

const KEY: &str = "linked-usernames";

/// Both sites ignore case in usernames.
pub(crate) fn is_same_user(one: &Handle, other: &Handle) -> bool {
    one.site == other.site && one.username.eq_ignore_ascii_case(&other.username)
}

impl Account {
    pub fn linked_usernames(&self) -> Result<Vec<Handle>> {
        self.store().read(load)
    }

    /// Links a username to the account, or unlinks it.
    pub fn set_linked(&self, handle: Handle, linked: bool) -> Result<()> {
        self.change_rivals(|db| {
            let mut usernames = load(db)?;
            usernames.retain(|other| !is_same_user(other, &handle));
            usernames.extend(linked.then_some(handle));
            let names: Vec<_> = usernames.iter().map(|own| own.username.to_ascii_lowercase()).collect();
            db.execute(
                "WITH own AS (SELECT value FROM json_each(?))
                 UPDATE games SET own_side = CASE WHEN lower(black) IN own THEN 'black' WHEN lower(white) IN own THEN 'white' END
                 WHERE opponent IS NULL AND (own_side IS NOT NULL OR lower(white) IN own OR lower(black) IN own)",
                [Json(names)],
            )?;
            records::save(db, KEY, &usernames)
        })
    }
}

pub(super) fn load(db: &Connection) -> Result<Vec<Handle>> {
    Ok(records::load(db, KEY)?.unwrap_or_default())
}
