//! The people of an account's library, and which of them is its owner.

mod me;

use std::{
    cmp::Reverse,
    collections::HashMap,
    sync::{Arc, Mutex},
};

pub use copychess_games::{Alias, Person, Rating};
use copychess_games::{People, PlayerTally, Site};
use rusqlite::Connection;
use serde::Serialize;
use ts_rs::TS;

pub(crate) use self::me::own_aliases;
pub use self::me::{Me, RatingOrigin};
use crate::{
    Account, Error, ErrorKind, Result, lock,
    store::{self, records},
};

/// Changes whenever the library's aliases may have.
const REVISION_KEY: &str = "people-revision";
const MOST_FOUND: usize = 20;

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FoundPerson {
    pub person: Person,
    pub is_me: bool,
}

#[derive(Default)]
struct Directory {
    sorted: Mutex<Option<(Option<u64>, Arc<People>)>>,
    /// How many games of the last import each alias has.
    last_import: Mutex<HashMap<Alias, usize>>,
}

impl Account {
    /// The people of the library whom `text` may mean, those of the last import first.
    pub fn find_people(&self, text: &str) -> Result<Vec<FoundPerson>> {
        let (people, own) = self
            .store()
            .read(|db| Ok((self.people(db)?, own_aliases(db)?)))?;
        let directory = self.state::<Directory>();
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
        *lock(&self.state::<Directory>().last_import) = aliases;
    }

    /// Sorted again only after the library has changed.
    pub(crate) fn people(&self, db: &Connection) -> Result<Arc<People>> {
        let (revision, directory) = (records::load(db, REVISION_KEY)?, self.state::<Directory>());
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
                tally.count(from_key(&key), games as usize);
                Ok(())
            })?;
        }
        for alias in own_aliases(db)? {
            tally.count(alias, 0);
        }
        let people = Arc::new(tally.people());
        *lock(&directory.sorted) = Some((revision, people.clone()));
        Ok(people)
    }

    /// The person in the library who goes by `alias`, or once did.
    pub(crate) fn person(&self, db: &Connection, alias: &Alias) -> Result<Person> {
        let people = self.people(db)?;
        let by_name = || match people.called(&alias.name, false)[..] {
            [only] if alias.fide_id.is_none() => Some(only),
            _ => None,
        };
        people.of(alias).or_else(by_name).cloned().ok_or_else(|| {
            Error::new(
                ErrorKind::UnknownPlayer,
                format!("Your library has no games of {alias}. Open them again."),
            )
        })
    }
}

/// Call this in every transaction that adds, changes or removes an imported game.
pub(crate) fn mark_changed(db: &Connection) -> Result<()> {
    records::save(db, REVISION_KEY, &rand::random::<u64>())
}

/// An alias as the `games` table holds it.
pub(crate) fn key(alias: &Alias) -> String {
    let site = match alias.site {
        Some(Site::Lichess) => "lichess",
        Some(Site::ChessCom) => "chesscom",
        None => "",
    };
    let id = alias.fide_id.map(|id| id.to_string()).unwrap_or_default();
    format!("{site}:{id}:{}", alias.name)
}

pub(crate) fn from_key(key: &str) -> Alias {
    let mut parts = key.splitn(3, ':');
    let [site, id, name] = [(); 3].map(|()| parts.next().unwrap_or_default());
    Alias {
        name: name.to_owned(),
        fide_id: id.parse().ok(),
        site: match site {
            "lichess" => Some(Site::Lichess),
            "chesscom" => Some(Site::ChessCom),
            _ => None,
        },
    }
}

/// The keys of all the aliases of `people`.
pub(crate) fn keys<'a>(people: impl IntoIterator<Item = &'a Person>) -> Vec<String> {
    people
        .into_iter()
        .flat_map(Person::aliases)
        .map(key)
        .collect()
}
