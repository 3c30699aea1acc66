//! Filing a game that may be in the database already, whole or in part.

use copychess_chess::{Game, Ply};
use copychess_games::{MOST_BEGUN_ALIKE, MOST_COMPARED, prelude::*};
use rusqlite::Connection;

use super::{
    games::{self, GameId, NewRow, mark_aliases_changed, set_listed},
    positions,
};
use crate::Result;

/// Where an imported game is, and what the library made of it.
#[derive(Clone, Copy)]
pub(crate) struct Filed {
    pub id: GameId,
    pub outcome: Filing,
    /// Whether the library's copy is cut short.
    pub is_cut_short: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Filing {
    New,
    Known,
    /// Known, and this copy added moves, notes, clocks or tags to it.
    Enriched,
}

/// A stored copy of a game.
struct Stored {
    id: GameId,
    game: Game,
    listed: bool,
}

/// Adds those of `rows` that the library lacks, and merges the others into its copies.
pub(crate) fn insert_imported(db: &Connection, rows: &[NewRow]) -> Result<Vec<Filed>> {
    mark_aliases_changed(db)?;
    rows.iter().map(|row| row.import(db)).collect()
}

impl NewRow<'_> {
    /// Stores a game that only a rival needs, unless there is a copy with all its moves.
    pub fn insert_unlisted(&self, db: &Connection) -> Result<GameId> {
        let Some(stored) = self.stored_copy(db)? else {
            let id = self.write(db, None)?;
            set_listed(db, id, false)?;
            return Ok(id);
        };
        if stored.game.plies.len() < self.game.plies.len() {
            let mut game = stored.game.clone();
            game.merge(self.game);
            stored.replace(db, &game)?;
        }
        Ok(stored.id)
    }

    fn import(&self, db: &Connection) -> Result<Filed> {
        let filed = |id, outcome, game: &Game| Filed {
            id,
            outcome,
            is_cut_short: game.is_cut_short(),
        };
        let Some(stored) = self.stored_copy(db)? else {
            return Ok(filed(self.write(db, None)?, Filing::New, self.game));
        };
        let mut game = if stored.listed {
            &stored.game
        } else {
            self.game
        }
        .clone();
        let outcome = if stored.listed {
            if !game.merge(self.game) {
                return Ok(filed(stored.id, Filing::Known, &game));
            }
            Filing::Enriched
        } else {
            // The owner deleted that copy, and its notes with it. A rival still needs its moves.
            set_listed(db, stored.id, true)?;
            game.merge(&Game {
                start: game.start.clone(),
                plies: stored.game.moves().into_iter().map(Ply::new).collect(),
                ..Game::default()
            });
            Filing::New
        };
        stored.replace(db, &game)?;
        Ok(filed(stored.id, outcome, &game))
    }

    fn stored_copy(&self, db: &Connection) -> Result<Option<Stored>> {
        match self.same_length_copy(db)? {
            None => self.other_length_copy(db),
            found => Ok(found),
        }
    }

    fn same_length_copy(&self, db: &Connection) -> Result<Option<Stored>> {
        let mut candidates = db.prepare_cached(
            "SELECT id, listed FROM games WHERE duplicate_key = ?1
             UNION ALL
             SELECT * FROM (SELECT id, listed FROM games WHERE moves_key = ?2 ORDER BY id DESC LIMIT ?3)",
        )?;
        let keys = [
            self.duplicate_key,
            self.moves_key,
            MOST_COMPARED.cast_signed(),
        ];
        let mut found = candidates.query(keys)?;
        while let Some(row) = found.next()? {
            if let Some(stored) = Stored::of(db, row)?
                && stored.game.is_copy_of(self.game)
            {
                return Ok(Some(stored));
            }
        }
        Ok(None)
    }

    fn other_length_copy(&self, db: &Connection) -> Result<Option<Stored>> {
        let mut candidates = db.prepare_cached(
            "SELECT id, listed, white FROM games WHERE beginning_key = ? AND opponent IS NULL ORDER BY id DESC LIMIT ?",
        )?;
        let mut found = candidates.query((self.beginning_key, MOST_BEGUN_ALIKE))?;
        let may_be_white = self.game.may_have_white();
        while let Some(row) = found.next()? {
            if may_be_white(&row.get::<_, String>(2)?)
                && let Some(stored) = Stored::of(db, row)?
                && stored.game.differs_only_in_length(self.game)
            {
                return Ok(Some(stored));
            }
        }
        Ok(None)
    }
}

impl Stored {
    /// From a row that begins with `id` and `listed`. None if the game cannot be read.
    fn of(db: &Connection, row: &rusqlite::Row) -> Result<Option<Self>> {
        let (id, listed) = (GameId(row.get(0)?), row.get(1)?);
        let game = games::parse(&games::text(db, id)?).ok();
        Ok(game.map(|game| Self { id, game, listed }))
    }

    /// `game` has the stored moves, and perhaps more. So the drills from them still hold.
    fn replace(&self, db: &Connection, game: &Game) -> Result<()> {
        NewRow::of(game).write(db, Some(self.id))?;
        if game.plies.len() > self.game.plies.len() {
            positions::reindex(db, self.id, game)?;
            db.execute("DELETE FROM analyses WHERE game_id = ?", [self.id.0])?;
        }
        Ok(())
    }
}
