//! Passing new reference games on to the rivals and to the owner, and saying so.

use copychess_coach::notation::counted;
use rusqlite::Connection;

use super::{Change, ReferenceGames};
use crate::{
    Result,
    jobs::{JobFinished, Task},
    store::records,
};

/// The revision of the reference games that this account has followed.
const FOLLOWED_KEY: &str = "reference-followed";
const NEWS_KEY: &str = "reference-news";
const MAX_NEWS: usize = 20;

/// Sentences that the owner has not dismissed, newest first.
pub(crate) fn news(db: &Connection) -> Result<Vec<String>> {
    Ok(records::load(db, NEWS_KEY)?.unwrap_or_default())
}

impl ReferenceGames {
    /// Also at sign-in, as another account or the command line may have added games.
    pub(crate) fn follow(&self) -> Result<()> {
        let revision = self.session.reference().revision()?;
        if revision.is_none() || revision == self.session.load(FOLLOWED_KEY)? {
            return Ok(());
        }
        let said = self.queue.change(|db| {
            // The rivals first: those made of the owner's games must still find them new.
            let learning = self.rivals.learn_from_reference(db)?.into_iter();
            let mut said = Vec::from_iter(learning.map(|(name, games)| {
                format!("{name} has {} to learn from.", counted(games, "new game"))
            }));
            if let games @ 1.. = self.people.take_own_reference_games(db)? {
                let games = counted(games, "new game");
                said.insert(0, format!("Your library has {games} of yours."));
            }
            let mut kept = [said.clone(), news(db)?].concat();
            kept.truncate(MAX_NEWS);
            records::save(db, NEWS_KEY, &kept)?;
            records::save(db, FOLLOWED_KEY, &revision).map(|()| said)
        })?;
        if !said.is_empty() {
            self.session.emit(&JobFinished {
                kind: Change::KIND.into(),
                rival: None,
                message: said.join(" "),
                error: None,
            });
        }
        Ok(())
    }

    pub fn dismiss_news(&self) -> Result<()> {
        self.queue.change(|db| records::forget(db, NEWS_KEY))
    }
}
