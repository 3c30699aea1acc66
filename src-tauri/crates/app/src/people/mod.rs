//! The people of an account's library, and which of them is its owner.

mod download;
mod me;

use std::sync::{Arc, Mutex};

pub use copychess_games::{Alias, Person, Rating};
use copychess_library::GameCounts;
use serde::Serialize;
use ts_rs::TS;

pub(crate) use self::download::Download;
pub use self::me::{Me, RatingOrigin};
use crate::{Result, Session, jobs::Queue, lock, services::Services};

/// Who is who in the library, and which of them is the owner.
#[derive(Clone)]
pub struct People {
    session: Session,
    queue: Queue,
    services: Services,
    last_import: Arc<Mutex<GameCounts>>,
}

impl People {
    pub(crate) fn new(session: &Session, queue: &Queue, services: &Services) -> Self {
        Self {
            session: session.clone(),
            queue: queue.clone(),
            services: services.clone(),
            last_import: Arc::default(),
        }
    }
}

const MAX_FOUND: usize = 20;

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FoundPerson {
    pub person: Person,
    pub is_me: bool,
}

impl People {
    /// The people of the library whom `text` may mean, those of the last import first.
    pub fn find_people(&self, text: &str) -> Result<Vec<FoundPerson>> {
        self.session.store().ask(|library| {
            let owner = library.owner()?;
            let found = |person: Person| {
                let is_me = library.player(&person.alias)?.overlaps(&owner);
                Ok(FoundPerson { person, is_me })
            };
            let people = library.find_people(text, &lock(&self.last_import), MAX_FOUND)?;
            people.into_iter().map(found).collect()
        })
    }

    pub(crate) fn remember_imported(&self, games: GameCounts) {
        *lock(&self.last_import) = games;
    }
}
