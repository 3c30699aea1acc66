//! The account's games, as its other parts and the page ask for them.

mod explore;
mod import;
mod import_job;
mod search;

use copychess_chess::Game;
use copychess_games::PlayerGame;
pub use copychess_library::{GameId, GameOrder, GameOrigin, ResultFilter};
use copychess_library::{LibraryError, Played, sql};
use rand::seq::{IteratorRandom, SliceRandom};
use rusqlite::Connection;
use serde::{Serialize, de::DeserializeOwned};
use shakmaty::Color;

pub(crate) use self::import_job::Import;
pub use self::{
    explore::{Explored, ExplorerFilter, ExplorerQuery, ExplorerScope},
    import::{FileSummary, GameRemark, ImportSummary, Mendable, PgnInput},
    search::{GameRow, LibraryFacets, LibraryListing, OpeningCount, OpponentRecord, ShownGames},
};
use crate::{
    OpponentId, Result, RivalId, Session,
    jobs::Queue,
    people::People,
    store::{self, drills, records, rivals, sources},
};

pub type Query = copychess_library::LibraryQuery<OpponentId>;
pub type LibraryGame = copychess_library::LibraryGame<OpponentId>;

#[derive(Clone)]
pub struct Library {
    session: Session,
    people: People,
    queue: Queue,
}

/// A game that has just ended in the app.
pub struct FinishedGame<'a> {
    pub game: &'a Game,
    pub own_side: Color,
    pub opponent: OpponentId,
    /// Stored with it, as by [`Library::save_note`].
    pub notes: Vec<(&'a str, serde_json::Value)>,
}

impl Library {
    pub(crate) fn new(session: &Session, queue: &Queue, people: &People) -> Self {
        Self {
            session: session.clone(),
            people: people.clone(),
            queue: queue.clone(),
        }
    }

    /// Files a game and, in the same transaction, saves under `key` what `record` makes of
    /// its id. After a crash the game is thus either still in progress or filed, never both.
    pub fn file_game<T: Serialize>(
        &self,
        finished: &FinishedGame,
        key: &str,
        record: impl FnOnce(GameId) -> T,
    ) -> Result<GameId> {
        let (side, opponent) = (finished.own_side, finished.opponent);
        self.session.store().write(|db| {
            let id = store::library(db).add(finished.game, Some(Played { side, opponent }))?;
            // The rival may have been renamed during the game.
            if let OpponentId::Rival { id } = opponent {
                rename_in_games(db, id)?;
            }
            for (key, note) in &finished.notes {
                store::library(db).save_note(id, key, note)?;
            }
            records::save(db, key, &record(id))?;
            Ok(id)
        })
    }

    /// Replaces the game with this id by one that the owner has changed, or adds it as a new one.
    pub(crate) fn store_edited(&self, id: Option<GameId>, game: &Game) -> Result<GameId> {
        store::pgn::ensure_storable(game)?;
        self.session.store().write(|db| {
            let Some(id) = id else {
                return Ok(store::library(db).add(game, None::<Played<OpponentId>>)?);
            };
            if store::library(db).replace(id, game)? {
                drills::replace(db, Some(id), [])?;
            }
            Ok(id)
        })
    }

    /// Puts games in the bin.
    pub fn delete_games(&self, ids: &[GameId]) -> Result<()> {
        let now = sql::now();
        (self.session.store()).erase(ids, |db, batch| Ok(store::library(db).delete(batch, now)?))
    }

    /// Erases games for good. One that came in a rival's model file stays with that rival.
    pub(crate) fn erase_games(&self, ids: &[GameId]) -> Result<()> {
        self.session.store().erase(ids, |db, batch| {
            let needed = sources::needed_games(db)?;
            store::library(db).erase(batch, |id| needed.binary_search(&id).is_ok())?;
            if batch.last() == ids.last() {
                store::library(db).drop_unused_labels()?;
            }
            Ok(())
        })
    }

    pub fn game(&self, id: GameId) -> Result<LibraryGame> {
        let found = Some(self.any_game(id)?).filter(|game| !game.is_deleted);
        Ok(found.ok_or(LibraryError::NoSuchGame)?)
    }

    /// Also one that is in the bin, or that only a rival has.
    pub(crate) fn any_game(&self, id: GameId) -> Result<LibraryGame> {
        Ok((self.session.store())
            .ask(|library| library.with_owners(&[id], true))?
            .remove(0))
    }

    /// The newest games that were played in the app, newest first.
    pub fn played_games(&self, limit: u32) -> Result<Vec<LibraryGame>> {
        self.session.store().ask(|library| {
            let games = library.played::<OpponentId>()?.into_iter().rev();
            library.with_owners(
                &Vec::from_iter(games.take(limit as usize).map(|(game, _)| game.id)),
                true,
            )
        })
    }

    /// The owner's newest games, played here or under one of their names, oldest first.
    pub fn own_games(&self, limit: u32) -> Result<Vec<PlayerGame>> {
        Ok(self
            .own_library_games(limit)?
            .into_iter()
            .map(|(_, own)| own)
            .collect())
    }

    pub(crate) fn own_library_games(&self, limit: u32) -> Result<Vec<(GameId, PlayerGame)>> {
        self.session.store().ask(|library| {
            let mut own = library.own_games()?;
            own.retain(|(game, _)| game.plies > 0);
            let newest = own[own.len().saturating_sub(limit as usize)..].iter();
            newest
                .map(|&(own, side)| {
                    Ok((
                        own.id,
                        PlayerGame {
                            game: library.game(own.id)?,
                            side,
                        },
                    ))
                })
                .collect()
        })
    }

    /// Games of the owner's and their rivals' with so many `plies` or more, drawn by lot.
    pub(crate) fn games_to_practise_on(&self, plies: u32, limit: u32) -> Result<Vec<LibraryGame>> {
        self.session.store().read(|db| {
            let mut games = store::library(db).own_games()?;
            for rival in rivals::all(db)? {
                games.extend(sources::rivals_games(db, &rival)?);
            }
            let long = games
                .iter()
                .filter(|(game, _)| u32::from(game.plies) >= plies);
            let mut ids = long
                .map(|(game, _)| game.id)
                .sample(&mut rand::rng(), limit as usize);
            ids.shuffle(&mut rand::rng());
            Ok(store::library(db).with_owners(&ids, false)?)
        })
    }

    /// Keeps `note` with a game, as JSON, until the game is erased.
    pub fn save_note(&self, id: GameId, key: &str, note: &impl Serialize) -> Result<()> {
        (self.session.store()).write(|db| Ok(store::library(db).save_note(id, key, note)?))
    }

    pub fn note<T: DeserializeOwned>(&self, id: GameId, key: &str) -> Result<Option<T>> {
        self.session.store().ask(|library| library.note(id, key))
    }
}

/// Gives the games that were played against a rival its present name.
pub(crate) fn rename_in_games(db: &Connection, id: RivalId) -> Result<()> {
    let (library, Ok(rival)) = (store::library(db), rivals::get(db, id)) else {
        return Ok(());
    };
    let name = format!("{} (model)", rival.name);
    for (played, opponent) in library.played::<OpponentId>()? {
        if opponent == (OpponentId::Rival { id })
            && let Some(own) = played.played_as
            && let Ok(mut game) = library.game(played.id)
            && game.player(!own) != name
        {
            game.tags.set(copychess_chess::side_name(!own), &name);
            library.replace(played.id, &game)?;
        }
    }
    Ok(())
}
