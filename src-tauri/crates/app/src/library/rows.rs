//! Games into the database, and out again.

use copychess_games::Game;
use rusqlite::{Connection, OptionalExtension, params};
use serde::Serialize;
use shakmaty::Color;

use super::{GameId, linked};
use crate::{Error, ErrorKind, OpponentId, Result, store::records::Json};

/// A game's columns, worked out before the database is locked.
pub(crate) struct NewRow<'a> {
    game: &'a Game,
    pgn: String,
    opening: String,
    search: String,
}

/// Where a batch of imported games is in the library.
pub(crate) struct Filed {
    /// In the batch's order, those that were there already included.
    pub ids: Vec<GameId>,
    pub new: usize,
}

impl<'a> NewRow<'a> {
    pub fn of(game: &'a Game) -> Self {
        let tag = |name| game.tags.get(name).unwrap_or_default();
        let named = copychess_coach::opening_of(game);
        let (eco, opening) = named.map_or((tag("ECO"), tag("Opening")), |named| {
            (named.eco, named.name)
        });
        let words = [
            tag("White"),
            tag("Black"),
            tag("Event"),
            tag("Site"),
            &date_text(game),
            eco,
            opening,
        ];
        let family = opening.split(':').next().unwrap_or_default();
        Self {
            game,
            pgn: game.to_pgn(),
            opening: family.to_owned(),
            search: searchable(&words.join(" ")),
        }
    }

    pub fn insert_played(
        &self,
        db: &Connection,
        own_side: Color,
        opponent: &OpponentId,
    ) -> Result<GameId> {
        self.insert(db, None, Some(own_side), Some(opponent))
    }

    fn insert(
        &self,
        db: &Connection,
        key: Option<i64>,
        own_side: Option<Color>,
        opponent: Option<&OpponentId>,
    ) -> Result<GameId> {
        let game = self.game;
        let mut insert = db.prepare_cached(
            "INSERT INTO games (duplicate_key, white, black, white_rating, black_rating, result, date,
                                opening, plies, search, own_side, opponent)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
        )?;
        let values = params![
            key,
            game.player(Color::White),
            game.player(Color::Black),
            game.rating(Color::White),
            game.rating(Color::Black),
            game.outcome().as_str(),
            date_text(game),
            self.opening,
            game.plies.len() as i64,
            self.search,
            own_side.map(|side| side.to_string()),
            opponent.map(Json),
        ];
        let id = insert.query_row(values, |row| row.get(0))?;
        db.prepare_cached("INSERT INTO game_texts (game_id, pgn) VALUES (?, ?)")?
            .execute((id, &self.pgn))?;
        Ok(GameId(id))
    }
}

/// Adds those of `rows` that the library lacks.
pub(crate) fn insert_imported(db: &Connection, rows: &[NewRow]) -> Result<Filed> {
    let own_names = linked::load(db)?;
    let mut find = db.prepare_cached("SELECT id FROM games WHERE duplicate_key = ?")?;
    let mut filed = Filed {
        ids: Vec::with_capacity(rows.len()),
        new: 0,
    };
    for row in rows {
        let key = duplicate_key(row.game);
        let id = match find.query_row([key], |found| found.get(0)).optional()? {
            Some(id) => GameId(id),
            None => {
                filed.new += 1;
                let is_own = |&side: &Color| {
                    own_names
                        .iter()
                        .any(|own| own.username.eq_ignore_ascii_case(row.game.player(side)))
                };
                row.insert(db, Some(key), Color::ALL.into_iter().find(is_own), None)?
            }
        };
        filed.ids.push(id);
    }
    Ok(filed)
}

pub(super) fn save_note(
    db: &Connection,
    id: GameId,
    key: &str,
    note: &impl Serialize,
) -> Result<()> {
    // A game that was deleted meanwhile needs no note.
    let insert = "INSERT OR REPLACE INTO game_notes (game_id, key, json) SELECT id, ?, ? FROM games WHERE id = ?";
    db.execute(insert, (key, Json(note), id.0))?;
    Ok(())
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

pub(crate) fn duplicate_key(game: &Game) -> i64 {
    game.duplicate_key().cast_signed()
}

pub(crate) fn date_text(game: &Game) -> String {
    game.date().map(|date| date.to_string()).unwrap_or_default()
}

/// Text without case or accents, so that "reti" finds "Réti".
pub(super) fn searchable(text: &str) -> String {
    deunicode::deunicode(text).to_ascii_lowercase()
}
