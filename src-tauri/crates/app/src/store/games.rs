//! Games into the database, and out again.

use copychess_chess::Game;
use copychess_games::prelude::*;
use rusqlite::{Connection, named_params};
use serde::{Deserialize, Serialize};
use shakmaty::Color;

use crate::{
    Error, ErrorKind, OpponentId, Result, RivalId,
    store::{
        self,
        records::{self, Json},
    },
};
use copychess_games::{Alias, Person, Site, plain_words, spelt_out};
use ts_rs::TS;

/// Set by a migration that needs the columns worked out again.
const STALE_KEY: &str = "stale-columns";

/// Changes whenever the aliases in the library may have.
const REVISION_KEY: &str = "people-revision";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct GameId(pub u32);

/// A game's columns, worked out before the database is locked.
pub(crate) struct NewRow<'a> {
    pub(super) game: &'a Game,
    pub(super) duplicate_key: i64,
    pub(super) moves_key: i64,
    pub(super) beginning_key: Option<i64>,
    pgn: String,
    opening: String,
    search: String,
}

impl<'a> NewRow<'a> {
    pub fn of(game: &'a Game) -> Self {
        let tag = |name| game.tags.get(name).unwrap_or_default();
        let named = copychess_chess::opening_of(game);
        let (eco, opening) = named.map_or((tag("ECO"), tag("Opening")), |named| {
            (named.eco, named.name)
        });
        let year = game.date().map(|date| date.year.to_string());
        let facts = [
            "White",
            "Black",
            "Event",
            "Site",
            "WhiteFideId",
            "BlackFideId",
        ]
        .map(tag);
        let more = [year.as_deref().unwrap_or_default(), eco, opening];
        Self {
            game,
            duplicate_key: game.duplicate_key().cast_signed(),
            moves_key: game.moves_digest().cast_signed(),
            beginning_key: game.beginning_key().map(u64::cast_signed),
            pgn: game.to_stored_pgn(),
            opening: opening.split(':').next().unwrap_or_default().to_owned(),
            search: searchable(facts.into_iter().chain(more)),
        }
    }

    pub fn insert_played(
        &self,
        db: &Connection,
        own_side: Color,
        opponent: &OpponentId,
    ) -> Result<GameId> {
        let id = self.write(db, None)?;
        db.execute(
            "UPDATE games SET own_side = ?, opponent = ?, white_alias = NULL, black_alias = NULL WHERE id = ?",
            (own_side.to_string(), Json(opponent), id.0),
        )?;
        Ok(id)
    }

    /// Adds the game or, given an id, replaces that one's text and all that is worked out from it.
    pub fn write(&self, db: &Connection, id: Option<GameId>) -> Result<GameId> {
        let id = self.write_columns(db, id)?;
        db.prepare_cached("INSERT OR REPLACE INTO game_texts (game_id, pgn) VALUES (?, ?)")?
            .execute((id.0, &self.pgn))?;
        Ok(id)
    }

    fn write_columns(&self, db: &Connection, id: Option<GameId>) -> Result<GameId> {
        let game = self.game;
        // Games played here, and doubles from earlier versions, may be alike: the first has the key.
        let mut upsert = db.prepare_cached(
            "INSERT INTO games (id, duplicate_key, moves_key, beginning_key, white, black, white_alias, black_alias, white_rating,
                                black_rating, rating_pool, result, date, opening, plies, search, speed)
             VALUES (:id, (SELECT :key WHERE NOT EXISTS (SELECT 1 FROM games WHERE duplicate_key = :key AND id IS NOT :id)),
                     :moves, :beginning, :white, :black, :white_alias, :black_alias, :white_rating,
                     :black_rating, :pool, :result, :date, :opening, :plies, :search, :speed)
             ON CONFLICT (id) DO UPDATE SET
                 (duplicate_key, moves_key, beginning_key, white, black, white_rating, black_rating, rating_pool, result, date, opening, plies, search, speed)
                     = (excluded.duplicate_key, :moves, :beginning, :white, :black, :white_rating, :black_rating, :pool, :result, :date, :opening, :plies, :search, :speed),
                 white_alias = iif(opponent IS NULL, :white_alias, NULL),
                 black_alias = iif(opponent IS NULL, :black_alias, NULL)
             RETURNING id",
        )?;
        let alias = |side| game.alias(side).as_ref().map(alias_key);
        let values = named_params! {
            ":id": id.map(|id| id.0),
            ":key": self.duplicate_key,
            ":moves": self.moves_key,
            ":beginning": self.beginning_key,
            ":white": game.player(Color::White),
            ":black": game.player(Color::Black),
            ":white_alias": alias(Color::White),
            ":black_alias": alias(Color::Black),
            ":white_rating": game.rating(Color::White),
            ":black_rating": game.rating(Color::Black),
            ":pool": game.rating_pool().to_string(),
            ":result": game.outcome().as_str(),
            ":date": game.date().map(|date| date.to_string()).unwrap_or_default(),
            ":opening": self.opening,
            ":plies": game.plies.len() as i64,
            ":search": self.search,
            ":speed": game.likely_speed().map(Json),
        };
        Ok(GameId(upsert.query_row(values, |row| row.get(0))?))
    }
}

pub(crate) fn set_listed(db: &Connection, id: GameId, listed: bool) -> Result<()> {
    db.execute("UPDATE games SET listed = ? WHERE id = ?", (listed, id.0))?;
    Ok(())
}

/// Removes the games that are neither in the library nor any rival's.
pub(crate) fn drop_unused(db: &Connection) -> Result<()> {
    let unused = "DELETE FROM games WHERE listed = 0 AND NOT EXISTS (SELECT 1 FROM source_games WHERE game_id = games.id)";
    db.execute(unused, [])?;
    Ok(())
}

/// Works out every game's columns again if a migration asked for it, and says whether it did.
pub(crate) fn refresh_stale_columns(db: &Connection) -> Result<bool> {
    if records::load::<bool>(db, STALE_KEY)?.is_none() {
        return Ok(false);
    }
    db.execute("UPDATE games SET duplicate_key = NULL", [])?;
    for id in store::rows(db, "SELECT id FROM games", [], |row| {
        Ok(GameId(row.get(0)?))
    })? {
        // A game that cannot be read keeps the columns that it has.
        if let Ok(game) = read(db, id) {
            NewRow::of(&game).write_columns(db, Some(id))?;
        }
    }
    mark_aliases_changed(db)?;
    records::forget(db, STALE_KEY)?;
    Ok(true)
}

pub(crate) fn save_note(
    db: &Connection,
    id: GameId,
    key: &str,
    note: &impl Serialize,
) -> Result<()> {
    // A game that was deleted meanwhile needs no note.
    let insert = "INSERT OR REPLACE INTO game_notes (game_id, key, json) SELECT id, ?, ? FROM games WHERE id = ? AND listed";
    db.execute(insert, (key, Json(note), id.0))?;
    Ok(())
}

pub(crate) fn read(db: &Connection, id: GameId) -> Result<Game> {
    parse(&text(db, id)?)
}

pub(super) fn text(db: &Connection, id: GameId) -> Result<String> {
    let mut text = db.prepare_cached("SELECT pgn FROM game_texts WHERE game_id = ?")?;
    Ok(text.query_row([id.0], |row| row.get(0))?)
}

/// Reads back a game that was stored as PGN.
pub(crate) fn parse(pgn: &str) -> Result<Game> {
    Game::from_pgn(pgn).map_err(|reason| {
        Error::new(
            ErrorKind::Damaged,
            format!("A stored game is damaged: {reason}."),
        )
    })
}

/// The game's PGN, unless it is past a limit and so could not be read back.
pub(crate) fn storable_pgn(game: &Game) -> Result<String> {
    let pgn = game.to_stored_pgn();
    Game::from_pgn(&pgn).map_err(|reason| {
        let message = format!("That cannot be saved, as then {reason}. Nothing was changed.");
        Error::new(ErrorKind::LimitReached, message)
    })?;
    Ok(pgn)
}

/// The `search` column: each word between spaces, without case or accents.
fn searchable<'a>(texts: impl Iterator<Item = &'a str>) -> String {
    let mut column = String::from(" ");
    for text in texts {
        let spelt = spelt_out(text);
        let other = if spelt == text { "" } else { &spelt };
        for word in plain_words(text).chain(plain_words(other)) {
            column += &word;
            column.push(' ');
        }
    }
    column
}

/// Gives the games that were played against a rival its present name.
pub(crate) fn rename_in_games(db: &Connection, rival: RivalId) -> Result<()> {
    let query = "SELECT games.id, own_side = 'white', name || ' (model)' AS shown FROM games, rivals
                 WHERE rivals.id = ? AND opponent = ? AND iif(own_side = 'white', black, white) != shown";
    let params = (rival.0, Json(OpponentId::Rival { id: rival }));
    let outdated: Vec<(u32, bool, String)> =
        store::rows(db, query, params, |row| Ok(row.try_into()?))?;
    for (id, owner_is_white, name) in outdated {
        let mut game = read(db, GameId(id))?;
        game.tags
            .set(if owner_is_white { "Black" } else { "White" }, name);
        NewRow::of(&game).write(db, Some(GameId(id)))?;
    }
    Ok(())
}

pub(crate) fn aliases_revision(db: &Connection) -> Result<Option<u64>> {
    records::load(db, REVISION_KEY)
}

/// Call this in every transaction that adds, changes or removes an imported game.
pub(crate) fn mark_aliases_changed(db: &Connection) -> Result<()> {
    records::save(db, REVISION_KEY, &rand::random::<u64>())
}

/// An alias as the `games` table holds it.
pub(crate) fn alias_key(alias: &Alias) -> String {
    let site = match alias.site {
        Some(Site::Lichess) => "lichess",
        Some(Site::ChessCom) => "chesscom",
        None => "",
    };
    let id = alias.fide_id.map(|id| id.to_string()).unwrap_or_default();
    format!("{site}:{id}:{}", alias.name)
}

pub(crate) fn alias_of_key(key: &str) -> Alias {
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
pub(crate) fn alias_keys<'a>(people: impl IntoIterator<Item = &'a Person>) -> Vec<String> {
    people
        .into_iter()
        .flat_map(Person::aliases)
        .map(alias_key)
        .collect()
}
