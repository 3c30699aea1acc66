//! Writing one game, and reading it back.

use std::borrow::Cow;

use copychess_chess::Game;
use copychess_games::prelude::*;
use rusqlite::OptionalExtension;
use serde::{Serialize, de::DeserializeOwned};
use shakmaty::Color;

use crate::{
    GameId, Library, LibraryError, Result, Summary,
    change::Change,
    description::Description,
    filing::CopyKeys,
    packed::{Packed, pack, pack_with},
    sql::{self, Json},
    tag_sets,
};

/// A game made ready before the database is locked.
pub struct NewGame<'a> {
    pub(crate) game: Cow<'a, Game>,
    pub(crate) keys: CopyKeys,
    pub(crate) packed: Vec<u8>,
    description: Description,
    /// Set for a reference game, whose `packed` lacks these tags.
    pub(crate) tag_sets: Option<Vec<String>>,
}

impl<'a> NewGame<'a> {
    pub fn of(game: &'a Game) -> Self {
        Self::packed_as(Cow::Borrowed(game), pack(game, None))
    }

    pub fn for_reference(game: Game) -> Self {
        let (own, sets) = tag_sets::split(&game.tags);
        let packed = pack_with(&game, &own, None);
        Self {
            tag_sets: Some(sets),
            ..Self::packed_as(Cow::Owned(game), packed)
        }
    }

    pub(crate) fn packed_as(game: Cow<'a, Game>, packed: Vec<u8>) -> Self {
        Self {
            keys: CopyKeys::of(&game),
            description: Description::of(&game, None),
            tag_sets: None,
            packed,
            game,
        }
    }
}

/// What is known of a game that was played here.
#[derive(Clone, Copy, Debug)]
pub struct Played<Opponent> {
    pub side: Color,
    pub opponent: Opponent,
}

#[derive(Clone, Debug)]
pub struct LibraryGame<Opponent> {
    pub id: GameId,
    pub game: Game,
    /// The side that the owner had, where that is known.
    pub own_side: Option<Color>,
    /// Set for a game that was played here.
    pub opponent: Option<Opponent>,
    pub is_deleted: bool,
}

impl Change<'_> {
    fn row<'a>(&mut self, new: &'a NewGame) -> Result<Cow<'a, [u8]>> {
        let Some(sets) = &new.tag_sets else {
            return Ok(Cow::Borrowed(&new.packed));
        };
        let mut packed = Packed::read(&new.packed)?;
        for text in sets {
            packed.tag_sets.push(self.tag_set_id(text)?);
        }
        Ok(packed.to_bytes().into())
    }

    fn describe_as(&mut self, id: GameId, new: &NewGame, played_as: Option<Color>) -> Result<()> {
        let played = played_as.map(|side| Description::of(&new.game, Some(side)));
        self.describe(id, played.as_ref().unwrap_or(&new.description), false)
    }

    /// `played` has the opponent as JSON.
    pub fn insert(
        &mut self,
        new: &NewGame,
        uid: u64,
        played: Option<Played<String>>,
    ) -> Result<GameId> {
        let (db, side) = (self.library.0, played.as_ref().map(|played| played.side));
        let insert =
            "INSERT INTO games (uid, changed, own_side, opponent, packed) VALUES (?, ?, ?, ?, ?)";
        let own_side = side.map(|side| side.to_string());
        let opponent = played.map(|played| played.opponent);
        // No other device is told of a reference game, and zeros take no room.
        let (uid, changed) = match new.tag_sets {
            Some(_) => (0, 0),
            None => (uid.cast_signed(), sql::now()),
        };
        sql::run(
            db,
            insert,
            (uid, changed, own_side, opponent, self.row(new)?),
        )?;
        let id = GameId(db.last_insert_rowid() as u32);
        new.keys.save(self.library, id)?;
        self.describe_as(id, new, side)?;
        self.moved.push(id);
        Ok(id)
    }

    /// Also brings it back if it was deleted. Gives whether its moves have changed.
    pub fn replace(&mut self, id: GameId, new: &NewGame) -> Result<bool> {
        let (db, old) = (self.library.0, self.library.main_line(id)?);
        let update = "UPDATE games SET packed = ?, changed = ? WHERE id = ?";
        sql::run(db, update, (self.row(new)?, sql::now(), id))?;
        sql::run(db, "DELETE FROM deleted_games WHERE game_id = ?", [id])?;
        CopyKeys::of(&old).delete(self.library, id)?;
        new.keys.save(self.library, id)?;
        let played_as = self.forget(id)?.and_then(|old| old.played_as);
        self.describe_as(id, new, played_as)?;
        let has_moved = old.moves_digest() != new.game.moves_digest();
        self.moved.extend(has_moved.then_some(id));
        Ok(has_moved)
    }
}

impl Library<'_> {
    /// Adds a game that the owner has entered or played, even if there is one like it.
    pub fn add<O: Serialize>(self, game: &Game, played: Option<Played<O>>) -> Result<GameId> {
        let played = played.map(|Played { side, opponent }| Played {
            side,
            opponent: sql::json(&opponent),
        });
        self.change(|change| change.insert(&NewGame::of(game), rand::random(), played))
    }

    /// Gives whether its moves have changed.
    pub fn replace(self, id: GameId, game: &Game) -> Result<bool> {
        self.change(|change| change.replace(id, &NewGame::of(game)))
    }

    /// Takes in a game that was stored as PGN, under its old id, for [`Self::catch_up`] to finish.
    /// Text that cannot be read is kept as it is. `played` has the side and the opponent as stored.
    pub fn take_over(
        self,
        id: GameId,
        pgn: &str,
        played: [Option<String>; 2],
        is_listed: bool,
    ) -> Result<()> {
        // Every device that takes over the same game gives it the same uid. Two that were played
        // here can be alike, so their old ids tell them apart.
        let apart = played[1].as_ref().map_or(0, |_| u64::from(id.0));
        let (packed, uid) = match Game::from_pgn(pgn) {
            Ok(game) => (pack(&game, None), game.duplicate_key() ^ apart),
            Err(_) => (pack(&Game::default(), Some(pgn)), id.0.into()),
        };
        let ([side, opponent], insert) = (played, "INSERT INTO games VALUES (?, ?, 0, ?, ?, ?)");
        sql::run(
            self.0,
            insert,
            (id, uid.cast_signed(), side, opponent, packed),
        )?;
        if !is_listed {
            sql::run(self.0, "INSERT INTO deleted_games VALUES (?, 0)", [id])?;
        }
        Ok(())
    }

    pub(crate) fn with_packed<T>(
        self,
        id: GameId,
        read: impl FnOnce(Packed) -> Result<T>,
    ) -> Result<T> {
        let mut query = self
            .0
            .prepare_cached("SELECT packed FROM games WHERE id = ?")?;
        let found = query.query_row([id], |row| {
            Ok(Packed::read(row.get_ref(0)?.as_blob()?).and_then(read))
        });
        found.optional()?.ok_or(LibraryError::NoSuchGame)?
    }

    /// The whole game, deleted or not.
    pub fn game(self, id: GameId) -> Result<Game> {
        self.with_packed(id, |packed| packed.game(self))
    }

    /// The same without its notes, which is quicker.
    pub fn main_line(self, id: GameId) -> Result<Game> {
        self.with_packed(id, |packed| packed.main_line(self))
    }

    /// For other programs. Text that could never be read is given back as it was.
    pub fn pgn(self, id: GameId) -> Result<String> {
        self.with_packed(id, |packed| match (packed.game(self), packed.annotated) {
            (Err(LibraryError::UnreadableNotes(_)), Some(text)) => Ok(text.into()),
            (game, _) => Ok(game?.to_pgn()),
        })
    }

    /// Each of `ids`, with whose it is.
    pub fn with_owners<O: DeserializeOwned>(
        self,
        ids: &[GameId],
        with_notes: bool,
    ) -> Result<Vec<LibraryGame<O>>> {
        let owner = self.owner()?;
        let with_owner = |&id: &GameId| {
            let summary = self
                .summaries([id])?
                .pop()
                .ok_or(LibraryError::NoSuchGame)?;
            let query = "SELECT opponent FROM games WHERE id = ? AND opponent IS NOT NULL";
            Ok(LibraryGame {
                id,
                game: if with_notes {
                    self.game(id)?
                } else {
                    self.main_line(id)?
                },
                own_side: owner.own_side(&summary),
                opponent: sql::value(self.0, query, [id])?.map(|Json(opponent)| opponent),
                is_deleted: summary.is_deleted,
            })
        };
        ids.iter().map(with_owner).collect()
    }

    /// The games that were played here, by id, with their opponents.
    pub fn played<O: DeserializeOwned>(self) -> Result<Vec<(Summary, O)>> {
        let query = "SELECT id, opponent FROM games WHERE opponent IS NOT NULL";
        let mut games: Vec<(GameId, Json<O>)> = sql::rows(self.0, query, [])?;
        games.sort_by_key(|&(id, _)| id);
        let summaries = self.summaries(games.iter().map(|&(id, _)| id))?;
        let games = summaries
            .into_iter()
            .zip(games.into_iter().map(|(_, Json(it))| it));
        Ok(games.filter(|(summary, _)| !summary.is_deleted).collect())
    }

    /// A game that was erased meanwhile needs no note.
    pub fn save_note(self, id: GameId, key: &str, note: &impl Serialize) -> Result<()> {
        let insert = "REPLACE INTO game_notes SELECT id, ?, ? FROM games WHERE id = ?";
        Ok(sql::run(self.0, insert, (key, Json(note), id)).map(drop)?)
    }

    pub fn note<T: DeserializeOwned>(self, id: GameId, key: &str) -> Result<Option<T>> {
        let query = "SELECT json FROM game_notes WHERE game_id = ? AND key = ?";
        Ok(sql::value(self.0, query, (id, key))?.map(|Json(note)| note))
    }
}
