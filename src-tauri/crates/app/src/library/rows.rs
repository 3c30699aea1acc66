//! Games into the database, and out again.

use copychess_games::Game;
use rusqlite::{Connection, params};
use serde::Serialize;
use shakmaty::Color;

use super::GameId;
use crate::{Error, ErrorKind, OpponentId, Result, store::records::Json};

/// A game's columns, worked out before the database is locked.
pub(crate) struct NewRow<'a> {
    game: &'a Game,
    pgn: String,
}

impl<'a> NewRow<'a> {
    pub fn of(game: &'a Game) -> Self {
        Self {
            game,
            pgn: game.to_pgn(),
        }
    }

    pub fn insert_played(
        &self,
        db: &Connection,
        own_side: Color,
        opponent: &OpponentId,
    ) -> Result<GameId> {
        let game = self.game;
        let tag = |name| game.tags.get(name).unwrap_or_default();
        let id = db.query_row(
            "INSERT INTO games (white, black, result, date, opening, plies, search, own_side, opponent)
             VALUES (?, ?, ?, ?, '', ?, '', ?, ?) RETURNING id",
            params![
                game.player(Color::White),
                game.player(Color::Black),
                game.outcome().to_string(),
                tag("Date"),
                game.plies.len() as i64,
                own_side.to_string(),
                Json(opponent)
            ],
            |row| row.get(0),
        )?;
        db.execute(
            "INSERT INTO game_texts (game_id, pgn) VALUES (?, ?)",
            (id, &self.pgn),
        )?;
        Ok(GameId(id))
    }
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
pub(crate) fn parse(pgn: String) -> Result<Game> {
    let entry = copychess_games::read_bytes(pgn.into_bytes())
        .ok()
        .and_then(|mut games| games.next()?.ok());
    entry
        .and_then(|entry| entry.game.ok())
        .ok_or_else(|| Error::new(ErrorKind::Damaged, "A stored game is damaged."))
}
