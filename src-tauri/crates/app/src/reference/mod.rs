//! The reference games, as an account changes them and learns from them.

mod change;
mod news;

use std::path::Path;

use copychess_games::Alias;
use copychess_library::NewGame;
pub use copychess_reference::{Contents, Offer};
use copychess_reference::{DEFAULT_MONTHS, Progress, Update, Watcher};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use url::Url;

pub(crate) use self::{change::Change, news::news};
use crate::{
    Error, Result, Session,
    jobs::{Job, JobId, Queue},
    library::GameId,
    people::People,
    rivals::Rivals,
    store::{self, records, rivals, sources},
};

const CHOICE_KEY: &str = "broadcast-choice";

#[derive(Clone)]
pub struct ReferenceGames {
    session: Session,
    queue: Queue,
    people: People,
    rivals: Rivals,
}

/// Which of Lichess's broadcasts are wanted.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct BroadcastChoice {
    /// The newest so many.
    pub months: u32,
    /// Only the games of the owner and their rivals are kept.
    pub is_for_known_players: bool,
}

impl ReferenceGames {
    pub(crate) fn new(session: &Session, queue: &Queue, people: &People, rivals: &Rivals) -> Self {
        Self {
            session: session.clone(),
            queue: queue.clone(),
            people: people.clone(),
            rivals: rivals.clone(),
        }
    }

    pub fn contents(&self) -> Result<Contents> {
        self.session.ensure_open()?;
        Ok(self.session.reference().contents()?)
    }

    /// The last one, or else what suits this device.
    pub fn broadcast_choice(&self) -> Result<BroadcastChoice> {
        Ok(self.session.load(CHOICE_KEY)?.unwrap_or(BroadcastChoice {
            months: DEFAULT_MONTHS,
            is_for_known_players: false,
        }))
    }

    /// What [`Self::update`] would download.
    pub fn offer(&self, job: JobId, choice: BroadcastChoice) -> Result<Offer> {
        self.queue.request(job, |job| {
            Ok(self
                .update_for(choice, job, &|_| {})?
                .offer(self.session.reference())?)
        })
    }

    pub fn update(&self, choice: BroadcastChoice) -> Result<()> {
        self.queue.change(|db| {
            if let Some(last) = records::load(db, CHOICE_KEY)? {
                self.queue.remove(db, &Change::Update(last))?;
            }
            records::save(db, CHOICE_KEY, &choice)?;
            self.queue.enqueue(db, &Change::Update(choice))
        })
    }

    /// `addresses` are the host's, of files or folders. False if there are none.
    pub fn add(&self, addresses: Vec<String>) -> Result<bool> {
        if addresses.is_empty() {
            return Ok(false);
        }
        (self.queue).change(|db| {
            self.queue
                .enqueue(db, &Change::Add(addresses))
                .map(|()| true)
        })
    }

    pub fn add_folder(&self, folder: &Path) -> Result<bool> {
        let address = Url::from_file_path(std::path::absolute(folder)?);
        self.add(Vec::from_iter(address.map(String::from)))
    }

    /// Without a `name`, all of them.
    pub fn remove(&self, name: Option<String>) -> Result<()> {
        self.queue
            .change(|db| self.queue.enqueue(db, &Change::Remove(name)))
    }

    /// Gives the game's place in the library, where it may have been already.
    pub fn copy_to_library(&self, id: GameId) -> Result<GameId> {
        let game = self
            .session
            .reference()
            .ask(|reference| reference.game(id))?;
        self.queue
            .change(|db| Ok(store::library(db).import(&[NewGame::of(&game)])?[0].id))
    }

    fn update_for<'a>(
        &'a self,
        choice: BroadcastChoice,
        job: &'a Job,
        tell: &'a dyn Fn(Progress),
    ) -> Result<Update<'a>> {
        Ok(Update {
            broadcasts: self.session.broadcasts(),
            runtime: self.session.runtime(),
            months: choice.months,
            players: choice
                .is_for_known_players
                .then(|| self.known_players())
                .transpose()?,
            watcher: Watcher {
                stop: &job.stop,
                tell,
            },
        })
    }

    fn known_players(&self) -> Result<Vec<Alias>> {
        self.session.store().read(|db| {
            let mut players = store::library(db).claims()?;
            for rival in rivals::all(db)? {
                players.extend(sources::of(db, rival.id)?.iter().filter_map(|it| it.source.alias()));
            }
            players.retain(|alias| alias.site.is_none());
            match players.is_empty() {
                true => Err(Error::invalid(
                    "There is nobody whose games to keep. First add a rival by name, or say who you are.",
                )),
                false => Ok(players),
            }
        })
    }
}
