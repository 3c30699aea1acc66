//! Filing a game that may be in the library already, whole or in part.

use copychess_chess::Game;
use copychess_games::{MAX_BEGUN_ALIKE, MAX_COMPARED, prelude::*};

use crate::{GameId, Library, LibraryError, NewGame, Result, change::Change, sql};

/// Where an imported game is, and what the library made of it.
#[derive(Clone, Copy, Debug)]
pub struct Filed {
    pub id: GameId,
    pub outcome: Filing,
    /// Whether the library's copy is cut short.
    pub is_cut_short: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filing {
    /// Or brought back from the bin.
    New,
    Known,
    /// Known, and this copy added moves, notes, clocks or tags to it.
    Enriched,
}

pub(crate) struct CopyKeys {
    moves: i32,
    /// Shared with shorter and longer copies or, if there can be none, with those tagged alike.
    occasion: i32,
    /// An imported game's uid, so that two devices which import it give it the same one.
    identity: u64,
}

impl CopyKeys {
    pub fn of(game: &Game) -> Self {
        let (identity, short) = (game.duplicate_key(), |key: u64| (key ^ key >> 32) as i32);
        Self {
            moves: short(game.moves_digest()),
            occasion: short(game.beginning_key().unwrap_or(identity)),
            identity,
        }
    }

    pub fn save(&self, Library(db): Library, id: GameId) -> Result<()> {
        let insert = "INSERT OR IGNORE INTO copy_keys VALUES (?1, ?3), (?2, ?3)";
        Ok(sql::run(db, insert, (self.moves, self.occasion, id)).map(drop)?)
    }

    pub fn delete(&self, Library(db): Library, id: GameId) -> Result<()> {
        let delete = "DELETE FROM copy_keys WHERE key IN (?, ?) AND game_id = ?";
        Ok(sql::run(db, delete, (self.moves, self.occasion, id)).map(drop)?)
    }
}

impl Library<'_> {
    /// Adds the games that the library lacks, and merges the others into its copies.
    pub fn import(self, games: &[NewGame]) -> Result<Vec<Filed>> {
        self.change(|change| games.iter().map(|new| change.import(new)).collect())
    }

    /// Finds a place for games that only a rival needs. Those that are new stay out of sight.
    pub fn keep_unlisted(self, games: &[NewGame]) -> Result<Vec<GameId>> {
        let keep = |change: &mut Change, new: &NewGame| match self.copy_of(new)? {
            Some((id, copy)) if copy.plies.len() >= new.game.plies.len() => Ok(id),
            _ => {
                let id = change.insert(new, new.keys.identity, None)?;
                change.delete(id, 0).map(|()| id)
            }
        };
        self.change(|change| games.iter().map(|new| keep(change, new)).collect())
    }

    /// The library's copy of a game, whole or not, in sight or not.
    pub fn find_copy(self, new: &NewGame) -> Result<Option<GameId>> {
        Ok(self.copy_of(new)?.map(|(id, _)| id))
    }

    /// Whether the owner neither has a game, nor has ever deleted it.
    pub fn has_never_listed(self, new: &NewGame) -> Result<bool> {
        let erased = "SELECT 1 FROM erased_games WHERE uid = ?";
        let unlisted = "SELECT 1 FROM deleted_games WHERE game_id = ? AND deleted = 0";
        let uid = new.keys.identity.cast_signed();
        Ok(sql::value::<u8>(self.0, erased, [uid])?.is_none()
            && match self.find_copy(new)? {
                Some(id) => sql::value::<u8>(self.0, unlisted, [id])?.is_some(),
                None => true,
            })
    }

    /// The copy that has the same moves or, failing that, more or fewer. It comes without its notes.
    fn copy_of(self, new: &NewGame) -> Result<Option<(GameId, Game)>> {
        // A limit that is a parameter would have SQLite plan the query anew each time.
        let newest = |key, limit: u32| -> Result<Vec<GameId>> {
            let query = "SELECT game_id FROM copy_keys WHERE key = ? ORDER BY game_id DESC";
            let mut query = self.0.prepare_cached(query)?;
            let ids = query.query_map([key], |row| row.get(0))?;
            Ok(ids.take(limit as usize).collect::<Result<_, _>>()?)
        };
        let same_moves = newest(new.keys.moves, MAX_COMPARED as u32)?;
        let mut other_length = None;
        for id in same_moves
            .into_iter()
            .chain(newest(new.keys.occasion, MAX_BEGUN_ALIKE)?)
        {
            // Most are other games of that day, and are told by their moves before any tag is read.
            let candidate = self.with_packed(id, |packed| {
                packed
                    .begins_like(&new.packed)
                    .then(|| packed.main_line(self))
                    .transpose()
            });
            match candidate {
                Ok(Some(copy)) if copy.is_copy_of(&new.game) => return Ok(Some((id, copy))),
                Ok(Some(copy))
                    if other_length.is_none() && copy.differs_only_in_length(&new.game) =>
                {
                    other_length = Some((id, copy));
                }
                Err(error @ LibraryError::Sql(_)) => return Err(error),
                _ => {}
            }
        }
        Ok(other_length)
    }
}

impl Change<'_> {
    pub fn import(&mut self, new: &NewGame) -> Result<Filed> {
        let filed = |id, outcome, game: &Game| Filed {
            id,
            outcome,
            is_cut_short: game.is_cut_short(),
        };
        let Some((id, _)) = self.library.copy_of(new)? else {
            let id = self.insert(new, new.keys.identity, None)?;
            return Ok(filed(id, Filing::New, &new.game));
        };
        let mut game = self.library.game(id)?;
        let outcome = match (game.merge(&new.game), self.library.is_deleted(id)?) {
            (_, true) => Filing::New,
            (true, _) => Filing::Enriched,
            _ => return Ok(filed(id, Filing::Known, &game)),
        };
        let merged = match new.tag_sets {
            Some(_) => NewGame::for_reference(game),
            None => NewGame::of(&game),
        };
        self.replace(id, &merged)?;
        Ok(filed(id, outcome, &merged.game))
    }
}
