//! Deleted games: they wait in the bin, and can be brought back until they are erased.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use crate::{GameId, Library, NewGame, Result, change::Change, filing::CopyKeys, sql};

/// The games that one action deleted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deletion {
    /// In milliseconds since 1970. It also names the deletion.
    pub at: i64,
    pub games: u32,
    pub first: GameId,
}

impl Change<'_> {
    pub fn delete(&mut self, id: GameId, at: i64) -> Result<()> {
        let mark = "INSERT OR IGNORE INTO deleted_games SELECT id, ? FROM games WHERE id = ?";
        sql::run(self.library.0, mark, (at, id))?;
        self.mark_deleted(id)
    }
}

impl Library<'_> {
    pub fn delete(self, ids: &[GameId], at: i64) -> Result<()> {
        self.change(|change| ids.iter().try_for_each(|&id| change.delete(id, at)))
    }

    pub fn is_deleted(self, id: GameId) -> Result<bool> {
        let query = "SELECT 1 FROM deleted_games WHERE game_id = ?";
        Ok(sql::value::<u8>(self.0, query, [id])?.is_some())
    }

    pub fn deletions(self) -> Result<Vec<Deletion>> {
        let query = "SELECT deleted, count(*), min(game_id) FROM deleted_games WHERE deleted > 0 GROUP BY deleted";
        let deletion = |(at, games, first)| Deletion { at, games, first };
        Ok(sql::rows(self.0, query, [])?
            .into_iter()
            .map(deletion)
            .collect())
    }

    /// With 0, the games that stay only for a rival.
    pub fn deleted_at(self, at: i64) -> Result<Vec<GameId>> {
        let query = "SELECT game_id FROM deleted_games WHERE deleted = ?";
        Ok(sql::column(self.0, query, [at])?)
    }

    pub fn bring_back(self, ids: &[GameId]) -> Result<()> {
        self.change(|change| {
            for &id in ids {
                let packed = self.with_packed(id, |packed| Ok(packed.to_bytes()))?;
                let game = Cow::Owned(self.main_line(id)?);
                change.replace(id, &NewGame::packed_as(game, packed))?;
            }
            Ok(())
        })
    }

    /// Erases games for good, in the bin or not. Those that are `needed` only go out of sight.
    pub fn erase(self, ids: &[GameId], needed: impl Fn(GameId) -> bool) -> Result<()> {
        self.change(|change| {
            for &id in ids {
                if needed(id) {
                    sql::run(self.0, "REPLACE INTO deleted_games VALUES (?, 0)", [id])?;
                    change.mark_deleted(id)?;
                    continue;
                }
                if let Ok(game) = self.main_line(id) {
                    CopyKeys::of(&game).delete(self, id)?;
                }
                let mark = "INSERT INTO erased_games SELECT uid, coalesce(deleted, ?)
                            FROM games LEFT JOIN deleted_games ON game_id = id WHERE id = ?";
                sql::run(self.0, mark, (sql::now(), id))?;
                sql::run(self.0, "DELETE FROM games WHERE id = ?", [id])?;
                change.forget(id)?;
                change.moved.push(id);
            }
            Ok(())
        })
    }

    /// Drops the events and openings that no game has any more.
    pub fn drop_unused_labels(self) -> Result<()> {
        let mut unused =
            FxHashSet::<u32>::from_iter(sql::column(self.0, "SELECT id FROM labels", [])?);
        self.each_summary(|game| {
            unused.remove(&game.event);
            unused.remove(&game.opening);
        })?;
        for id in unused {
            sql::run(self.0, "DELETE FROM labels WHERE id = ?", [id])?;
            sql::run(self.0, "DELETE FROM words WHERE rowid = -?", [id])?;
        }
        Ok(())
    }
}
