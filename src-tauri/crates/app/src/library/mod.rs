//! The library: every game that an account has played or imported.

mod editing;
mod explore;
mod import;
mod positions;
mod resume;
mod search;
mod words;

use copychess_chess::Game;
use copychess_games::PlayerGame;
use rusqlite::OptionalExtension;
use serde::{Serialize, de::DeserializeOwned};
use shakmaty::Color;

pub(crate) use self::positions::Index;
pub use self::positions::PositionGames;
pub use self::{
    explore::{Explored, ExplorerQuery, Scope},
    import::{FileSummary, GameRemark, ImportProgress, ImportSummary, Mendable, PgnInput},
    search::{Facets, GameRow, Listing, OpeningCount, OpponentRecord, Origin, Query, ResultFilter},
};
pub use crate::store::{games::GameId, positions::Occurrence};
use crate::{
    Error, OpponentId, Result,
    store::{self, records, records::Json},
};
use crate::{Session, people::People, queue::Queue, store::games};
use std::sync::{Arc, Mutex};
use tokio_util::sync::CancellationToken;

/// Every game that the account has played or imported.
#[derive(Clone)]
pub struct Library {
    session: Session,
    queue: Queue,
    people: People,
    /// Stops the import that is running.
    importing: Arc<Mutex<CancellationToken>>,
}

impl Library {
    pub(crate) fn new(session: &Session, queue: &Queue, people: &People) -> Self {
        Self {
            session: session.clone(),
            queue: queue.clone(),
            people: people.clone(),
            importing: Arc::default(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct LibraryGame {
    pub id: GameId,
    pub game: Game,
    /// The side that the account's owner had, where that is known.
    pub own_side: Option<Color>,
    /// Set for a game that was played in the app.
    pub opponent: Option<OpponentId>,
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
    /// Files a game and, in the same transaction, saves under `key` what `record` makes of
    /// its id. After a crash the game is thus either still in progress or filed, never both.
    pub fn file_game<T: Serialize>(
        &self,
        finished: &FinishedGame,
        key: &str,
        record: impl FnOnce(GameId) -> T,
    ) -> Result<GameId> {
        let row = games::NewRow::of(finished.game);
        self.session.store().write(|db| {
            let id = row.insert_played(db, finished.own_side, &finished.opponent)?;
            // The rival may have been renamed during the game.
            if let OpponentId::Rival { id } = finished.opponent {
                games::rename_in_games(db, id)?;
            }
            for (key, note) in &finished.notes {
                games::save_note(db, id, key, note)?;
            }
            records::save(db, key, &record(id))?;
            Ok(id)
        })
    }

    pub fn game(&self, id: GameId) -> Result<LibraryGame> {
        let found = self.games_where("listed AND id = ?", [id.0])?.pop();
        found.ok_or_else(gone)
    }

    /// Also one that only a rival has.
    pub(crate) fn any_game(&self, id: GameId) -> Result<LibraryGame> {
        self.games_where("id = ?", [id.0])?.pop().ok_or_else(gone)
    }

    /// The newest games that were played in the app, newest first.
    pub fn played_games(&self, limit: u32) -> Result<Vec<LibraryGame>> {
        self.games_where(
            "listed AND opponent IS NOT NULL ORDER BY id DESC LIMIT ?",
            [limit],
        )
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
        let newest = self.games_where(
            "listed AND own_side IS NOT NULL AND plies > 0 ORDER BY date DESC, id DESC LIMIT ?",
            [limit],
        )?;
        let own = |LibraryGame {
                       id, game, own_side, ..
                   }| {
            Some((
                id,
                PlayerGame {
                    side: own_side?,
                    game,
                },
            ))
        };
        Ok(newest.into_iter().rev().filter_map(own).collect())
    }

    /// Games of the owner's and their rivals' with so many `plies` or more, drawn by lot.
    pub(crate) fn games_to_practise_on(&self, plies: u32, limit: u32) -> Result<Vec<LibraryGame>> {
        self.games_where(
            "id IN (SELECT id FROM games WHERE plies >= ?
                      AND (listed AND own_side IS NOT NULL OR id IN (SELECT game_id FROM source_games))
                    ORDER BY random() LIMIT ?) ORDER BY random()",
            [plies, limit],
        )
    }

    /// Keeps `note` with a game, as JSON, until the game is deleted.
    pub fn save_note(&self, id: GameId, key: &str, note: &impl Serialize) -> Result<()> {
        self.session
            .store()
            .write(|db| games::save_note(db, id, key, note))
    }

    pub fn note<T: DeserializeOwned>(&self, id: GameId, key: &str) -> Result<Option<T>> {
        self.session.store().read(|db| {
            let query = "SELECT json FROM game_notes WHERE game_id = ? AND key = ?";
            Ok(db
                .query_row(query, (id.0, key), |row| row.get(0))
                .optional()?
                .map(|Json(note)| note))
        })
    }

    fn games_where(
        &self,
        condition: &str,
        params: impl rusqlite::Params,
    ) -> Result<Vec<LibraryGame>> {
        let query = format!(
            "SELECT id, pgn, own_side, opponent FROM games JOIN game_texts ON game_id = id WHERE {condition}"
        );
        self.session.store().read(|db| {
            store::rows(db, &query, params, |row| {
                Ok(LibraryGame {
                    id: GameId(row.get(0)?),
                    game: games::parse(&row.get::<_, String>(1)?)?,
                    own_side: row
                        .get::<_, Option<String>>(2)?
                        .and_then(|side| side.parse().ok()),
                    opponent: row.get::<_, Option<_>>(3)?.map(|Json(opponent)| opponent),
                })
            })
        })
    }
}

fn gone() -> Error {
    Error::not_found("That game is no longer in the library.")
}
