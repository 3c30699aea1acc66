//! The library: every game that an account has played or imported.

mod import;
mod resume;
pub(crate) mod rows;
mod search;
mod words;

use copychess_chess::Game;
use copychess_games::PlayerGame;
use rusqlite::{Connection, OptionalExtension};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use shakmaty::Color;
use ts_rs::TS;

pub use self::{
    import::{FileSummary, GameRemark, ImportProgress, ImportSummary, PgnInput},
    search::{Facets, GameRow, Listing, OpeningCount, Origin, Query, Record, ResultFilter, Score},
};
use crate::{
    Account, Error, OpponentId, Result, RivalId,
    store::{self, records, records::Json},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct GameId(pub u32);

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
    /// Stored with it, as by [`Account::save_note`].
    pub notes: Vec<(&'a str, serde_json::Value)>,
}

impl Account {
    /// Files a game and, in the same transaction, saves under `key` what `record` makes of
    /// its id. After a crash the game is thus either still in progress or filed, never both.
    pub fn file_game<T: Serialize>(
        &self,
        finished: &FinishedGame,
        key: &str,
        record: impl FnOnce(GameId) -> T,
    ) -> Result<GameId> {
        let row = rows::NewRow::of(finished.game);
        self.store().write(|db| {
            let id = row.insert_played(db, finished.own_side, &finished.opponent)?;
            // The rival may have been renamed during the game.
            if let OpponentId::Rival { id } = finished.opponent {
                rename_in_games(db, id)?;
            }
            for (key, note) in &finished.notes {
                rows::save_note(db, id, key, note)?;
            }
            records::save(db, key, &record(id))?;
            Ok(id)
        })
    }

    pub fn game(&self, id: GameId) -> Result<LibraryGame> {
        let found = self.games_where("id = ?", [id.0])?.pop();
        found.ok_or_else(gone)
    }

    /// The newest games that were played in the app, newest first.
    pub fn played_games(&self, limit: u32) -> Result<Vec<LibraryGame>> {
        self.games_where("opponent IS NOT NULL ORDER BY id DESC LIMIT ?", [limit])
    }

    /// The owner's newest games, played here or under one of their names, oldest first.
    pub fn own_games(&self, limit: u32) -> Result<Vec<PlayerGame>> {
        self.own_games_where("plies > 0", limit)
    }

    pub(crate) fn own_rated_games(&self, limit: u32) -> Result<Vec<PlayerGame>> {
        self.own_games_where("iif(own_side = 'white', white_rating, black_rating)", limit)
    }

    fn own_games_where(&self, condition: &str, limit: u32) -> Result<Vec<PlayerGame>> {
        let newest = self.games_where(
            &format!("own_side IS NOT NULL AND {condition} ORDER BY date DESC, id DESC LIMIT ?"),
            [limit],
        )?;
        Ok(newest
            .into_iter()
            .rev()
            .filter_map(|own| {
                Some(PlayerGame {
                    side: own.own_side?,
                    game: own.game,
                })
            })
            .collect())
    }

    /// Keeps `note` with a game, as JSON, until the game is deleted.
    pub fn save_note(&self, id: GameId, key: &str, note: &impl Serialize) -> Result<()> {
        self.store().write(|db| rows::save_note(db, id, key, note))
    }

    pub fn note<T: DeserializeOwned>(&self, id: GameId, key: &str) -> Result<Option<T>> {
        self.store().read(|db| {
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
            "SELECT id, pgn, own_side, opponent FROM games JOIN game_texts ON game_id = id WHERE listed AND {condition}"
        );
        self.store().read(|db| {
            store::rows(db, &query, params, |row| {
                Ok(LibraryGame {
                    id: GameId(row.get(0)?),
                    game: rows::parse(&row.get::<_, String>(1)?)?,
                    own_side: row
                        .get::<_, Option<String>>(2)?
                        .and_then(|side| side.parse().ok()),
                    opponent: row.get::<_, Option<_>>(3)?.map(|Json(opponent)| opponent),
                })
            })
        })
    }
}

/// Gives the games that were played against a rival its present name.
pub(crate) fn rename_in_games(db: &Connection, rival: RivalId) -> Result<()> {
    let query = "SELECT games.id, own_side = 'white', name || ' (model)' AS shown FROM games, rivals
                 WHERE rivals.id = ? AND opponent = ? AND iif(own_side = 'white', black, white) != shown";
    let params = (rival.0, Json(OpponentId::Rival { id: rival }));
    let outdated: Vec<(u32, bool, String)> =
        store::rows(db, query, params, |row| Ok(row.try_into()?))?;
    for (id, owner_is_white, name) in outdated {
        let mut game = rows::read(db, GameId(id))?;
        game.tags
            .set(if owner_is_white { "Black" } else { "White" }, name);
        rows::NewRow::of(&game).write(db, Some(GameId(id)))?;
    }
    Ok(())
}

fn gone() -> Error {
    Error::not_found("That game is no longer in the library.")
}
