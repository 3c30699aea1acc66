//! The people of an account's library, and which of them is its owner.

mod download;
mod me;
mod search;

use std::sync::{Arc, Mutex};

pub use copychess_games::{Alias, Rating};
use copychess_library::GameCounts;

pub(crate) use self::download::Download;
pub use self::{
    me::{Me, RatingOrigin},
    search::{FoundPlayer, FoundPlayers, Reach},
};
use crate::{Session, jobs::Queue, lock, services::Services};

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

    pub(crate) fn remember_imported(&self, games: GameCounts) {
        *lock(&self.last_import) = games;
    }
}
