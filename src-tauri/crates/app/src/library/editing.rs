//! Storing a game that the owner has entered or changed.

use copychess_chess::Game;

use super::{GameId, Library};
use crate::{
    Result,
    store::{
        games::{self, NewRow},
        positions,
    },
};

impl Library {
    /// Replaces the game with this id, or adds it as a new one.
    pub(crate) fn store_edited(&self, id: Option<GameId>, game: &Game) -> Result<GameId> {
        games::storable_pgn(game)?;
        let (row, store) = (NewRow::of(game), self.session.store());
        let old = id
            .map(|id| self.any_game(id))
            .transpose()?
            .map(|found| found.game);
        let has_new_moves = old.as_ref().is_none_or(|old| old.moves() != game.moves());
        let has_new_tags = old.as_ref().is_none_or(|old| old.tags != game.tags);
        let write = |db: &rusqlite::Connection| {
            let id = row.write(db, id)?;
            // Notes on a game that only a rival had must not go with the rival.
            games::set_listed(db, id, true)?;
            if has_new_moves {
                positions::reindex(db, id, game)?;
                db.execute("DELETE FROM drills WHERE game_id = ?", [id.0])?;
            }
            if has_new_tags {
                games::mark_aliases_changed(db)?;
                self.people.mark_own_games(db)?;
            }
            Ok(id)
        };
        if has_new_tags {
            self.queue.change(write)
        } else {
            store.write(write)
        }
    }
}
