//! The people of an account's library, and which of them is its owner.

mod download;
mod me;

use std::{
    cmp::Reverse,
    collections::HashMap,
    sync::{Arc, Mutex},
};

pub use copychess_games::{Alias, Person, Rating};
use copychess_games::{People as Sorted, PlayerTally};
use rusqlite::Connection;
use serde::Serialize;
use ts_rs::TS;

pub use self::me::{Me, RatingOrigin};
pub(crate) use self::{download::Download, me::own_aliases};
use crate::{
    Error, ErrorKind, Result, Session, lock,
    queue::Queue,
    services::Services,
    store::{
        self,
        games::{alias_of_key, aliases_revision},
    },
};

/// Who is who in the library, and which of them is the owner.
#[derive(Clone)]
pub struct People {
    session: Session,
    queue: Queue,
    services: Services,
    directory: Arc<Directory>,
}

impl People {
    pub(crate) fn new(session: &Session, queue: &Queue, services: &Services) -> Self {
        Self {
            session: session.clone(),
            queue: queue.clone(),
            services: services.clone(),
            directory: Arc::default(),
        }
    }
}

const MOST_FOUND: usize = 20;

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FoundPerson {
    pub person: Person,
    pub is_me: bool,
}

#[derive(Default)]
struct Directory {
    sorted: Mutex<Option<(Option<u64>, Arc<Sorted>)>>,
    /// How many games of the last import each alias has.
    last_import: Mutex<HashMap<Alias, usize>>,
}

impl People {
    /// The people of the library whom `text` may mean, those of the last import first.
    pub fn find_people(&self, text: &str) -> Result<Vec<FoundPerson>> {
        let (people, own) = self
            .session
            .store()
            .read(|db| Ok((self.sorted(db)?, own_aliases(db)?)))?;
        let directory = &self.directory;
        let imported = lock(&directory.last_import);
        let mut found: Vec<_> = people.matching(text).collect();
        let called = people.called(text, true);
        found.sort_by_cached_key(|person| {
            let games = person
                .aliases()
                .iter()
                .filter_map(|alias| imported.get(alias));
            (!called.contains(person), Reverse(games.sum::<usize>()))
        });
        let listed = found
            .into_iter()
            .take(MOST_FOUND)
            .map(|person| FoundPerson {
                is_me: own.iter().any(|alias| person.is(alias)),
                person: person.clone(),
            });
        Ok(listed.collect())
    }

    pub(crate) fn remember_imported(&self, aliases: HashMap<Alias, usize>) {
        *lock(&self.directory.last_import) = aliases;
    }

    /// Sorted again only after the library has changed.
    pub(crate) fn sorted(&self, db: &Connection) -> Result<Arc<Sorted>> {
        let (revision, directory) = (aliases_revision(db)?, &self.directory);
        if let Some((sorted_at, people)) = &*lock(&directory.sorted)
            && *sorted_at == revision
        {
            return Ok(people.clone());
        }
        let mut tally = PlayerTally::default();
        for side in ["white_alias", "black_alias"] {
            let query = format!(
                "SELECT {side}, count(*) FROM games WHERE listed = 1 AND {side} IS NOT NULL GROUP BY {side}"
            );
            store::rows(db, &query, [], |row| {
                let (key, games): (String, u32) = row.try_into()?;
                tally.count(alias_of_key(&key), games as usize);
                Ok(())
            })?;
        }
        // Two usernames are told apart anyway, so their games are not read.
        let query = "SELECT white_alias, black_alias FROM games
                     WHERE listed = 1 AND white_alias GLOB ':*' AND black_alias IS NOT NULL";
        store::rows(db, query, [], |row| {
            let (white, black): (String, String) = row.try_into()?;
            tally.meet(&alias_of_key(&white), &alias_of_key(&black));
            Ok(())
        })?;
        for alias in own_aliases(db)? {
            tally.count(alias, 0);
        }
        let people = Arc::new(tally.people());
        *lock(&directory.sorted) = Some((revision, people.clone()));
        Ok(people)
    }

    /// The person in the library who goes by `alias`, or once did.
    pub(crate) fn person(&self, db: &Connection, alias: &Alias) -> Result<Person> {
        let people = self.sorted(db)?;
        let by_name = || match people.called(&alias.name, false)[..] {
            [only] if alias.fide_id.is_none() => Some(only),
            _ => None,
        };
        // Its games may since have turned out to be over the board, where a name has no site.
        let without_site = || {
            people.of(&Alias {
                site: None,
                ..alias.clone()
            })
        };
        let found = people.of(alias).or_else(by_name).or_else(without_site);
        found.cloned().ok_or_else(|| {
            Error::new(
                ErrorKind::UnknownPlayer,
                format!("Your library has no games of {alias}. Open them again."),
            )
        })
    }
}
