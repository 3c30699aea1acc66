//! Games as they travel between devices, where they are known by their uid.

use std::borrow::Cow;

use copychess_chess::{Game, Tags};
use shakmaty::Color;

use crate::{
    GameId, Library, LibraryError, NewGame, Played, Result,
    packed::{Packed, pack_with, read_tags, write_tags},
    sql,
};

/// A game that is in the library or in its bin.
pub struct PortableGame {
    pub uid: u64,
    pub changed: i64,
    /// When it was put in the bin.
    pub deleted: Option<i64>,
    /// With the opponent as JSON.
    pub played: Option<Played<String>>,
    pub tags: Tags,
    /// All but the tags, for [`Library::unpack`].
    pub moves: Vec<u8>,
}

/// A game's moves and notes, as [`PortableGame`] has them.
pub fn pack_moves(game: &Game) -> Vec<u8> {
    pack_with(game, "", None)
}

const IN_SIGHT: &str = "games LEFT JOIN deleted_games ON game_id = id WHERE deleted IS NOT 0";

impl Library<'_> {
    /// Gives a new uid to each game that has another's, as after a game was corrected and then
    /// imported again.
    pub fn make_uids_distinct(self) -> Result<()> {
        let update = format!(
            "UPDATE games SET uid = random() WHERE id IN (
                 SELECT id FROM {IN_SIGHT} EXCEPT SELECT min(id) FROM {IN_SIGHT} GROUP BY uid)"
        );
        Ok(sql::run(self.0, &update, []).map(drop)?)
    }

    pub fn count_portable(self) -> Result<u32> {
        Ok(sql::value(self.0, &format!("SELECT count(*) FROM {IN_SIGHT}"), [])?.unwrap_or(0))
    }

    /// The uid of each game that [`Self::portable`] gives.
    pub fn uids(self) -> Result<Vec<(GameId, u64)>> {
        let found: Vec<(_, i64)> =
            sql::rows(self.0, &format!("SELECT id, uid FROM {IN_SIGHT}"), [])?;
        Ok(Vec::from_iter(
            found.into_iter().map(|(id, uid)| (id, uid.cast_unsigned())),
        ))
    }

    pub fn portable(self, id: GameId) -> Result<PortableGame> {
        let query = format!(
            "SELECT uid, changed, deleted, own_side = 'white', opponent FROM {IN_SIGHT} AND id = ?"
        );
        let row: (i64, _, _, Option<bool>, _) =
            (sql::rows(self.0, &query, [id])?.pop()).ok_or(LibraryError::NoSuchGame)?;
        let (uid, changed, deleted, is_white, opponent) = row;
        let played = is_white.zip(opponent).map(|(is_white, opponent)| Played {
            side: Color::from_white(is_white),
            opponent,
        });
        self.with_packed(id, |mut packed| {
            let mut tags = Tags::default();
            read_tags(std::mem::take(&mut packed.tags), &mut tags)?;
            Ok(PortableGame {
                uid: uid.cast_unsigned(),
                moves: packed.to_bytes(),
                changed,
                deleted,
                played,
                tags,
            })
        })
    }

    /// A game's tags and moves without its notes, for [`Self::unpack`].
    pub fn packed_main_line(self, id: GameId) -> Result<Vec<u8>> {
        self.with_packed(id, |mut packed| {
            packed.annotated = None;
            Ok(packed.to_bytes())
        })
    }

    /// Stores each game in place of the one with that id, or as a new one. Gives their ids.
    pub fn put(self, games: Vec<(Option<GameId>, PortableGame)>) -> Result<Vec<GameId>> {
        self.change(|change| {
            let put = |(id, game): (Option<GameId>, PortableGame)| {
                let (tags, mut packed) = (write_tags(&game.tags), Packed::read(&game.moves)?);
                packed.tags = &tags;
                let new =
                    NewGame::packed_as(Cow::Owned(packed.main_line(self)?), packed.to_bytes());
                // A copy that only a rival had comes into sight, so that it does not count twice.
                let id = match id {
                    None if game.played.is_none() => self.unlisted_copy(&new)?,
                    id => id,
                };
                let id = match id {
                    Some(id) => change.replace(id, &new).map(|_| id)?,
                    None => change.insert(&new, game.uid, game.played)?,
                };
                let update = "UPDATE games SET uid = ?, changed = ? WHERE id = ?";
                sql::run(self.0, update, (game.uid.cast_signed(), game.changed, id))?;
                game.deleted.map_or(Ok(()), |at| change.delete(id, at))?;
                Ok(id)
            };
            games.into_iter().map(put).collect()
        })
    }

    fn unlisted_copy(self, new: &NewGame) -> Result<Option<GameId>> {
        let query = "SELECT game_id FROM deleted_games JOIN games ON id = game_id
                     WHERE game_id = ? AND deleted = 0 AND opponent IS NULL";
        Ok(sql::value(self.0, query, [self.find_copy(new)?])?)
    }

    /// Each game's notes, as JSON by their keys.
    pub fn notes(self, id: GameId) -> Result<Vec<(String, String)>> {
        Ok(sql::rows(
            self.0,
            "SELECT key, json FROM game_notes WHERE game_id = ?",
            [id],
        )?)
    }

    pub fn unpack(packed: &[u8]) -> Result<Game> {
        Packed::read(packed)?.game(None)
    }
}
