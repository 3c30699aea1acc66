//! The games that a rival learns from.

use copychess_games::{GameFilter, PlayerGame};
use rusqlite::{Connection, named_params};
use shakmaty::Color;

use super::Subject;
use crate::{
    Account, Result, RivalId,
    library::{GameId, rows},
    store::{self, records::Json},
};

/// Training takes the newest games up to this many, which bounds its memory.
const MOST_GAMES: usize = 10_000;
/// How many of the most frequent winners deepen a nemesis.
const DEEPENING_WINNERS: u32 = 5;

/// One source's part of a rival.
#[derive(Clone, Copy)]
pub(crate) struct Share {
    pub rival: RivalId,
    pub source: u32,
}

impl Share {
    /// Copies from the library those of `games` that teach `subject` about the player with `spellings`.
    pub fn adopt(
        self,
        db: &Connection,
        games: &[GameId],
        spellings: &[String],
        subject: Subject,
    ) -> Result<usize> {
        let mut insert = db.prepare_cached(
            "WITH names AS (SELECT lower(value) FROM json_each(:spellings)),
                  theirs AS (SELECT *, (lower(white) IN names) != :winners AS as_white FROM games
                             WHERE id IN (SELECT value FROM json_each(:games)) AND plies > 0
                               AND (lower(white) IN names OR lower(black) IN names))
             INSERT OR IGNORE INTO rival_games (rival_id, source_id, duplicate_key, side, player, date, pgn)
             SELECT :rival, :source, duplicate_key, iif(as_white, 'white', 'black'), iif(as_white, white, black), date, pgn
             FROM theirs JOIN game_texts ON game_id = theirs.id
             WHERE NOT :winners OR result = iif(as_white, '1-0', '0-1') ORDER BY theirs.id",
        )?;
        Ok(insert.execute(named_params! {
            ":rival": self.rival.0,
            ":source": self.source,
            ":games": Json(games),
            ":spellings": Json(spellings),
            ":winners": subject != Subject::Player,
        })?)
    }

    pub fn count(self, db: &Connection) -> Result<u32> {
        Ok(db.query_row(
            "SELECT count(*) FROM rival_games WHERE source_id = ?",
            [self.source],
            |row| row.get(0),
        )?)
    }

    /// The players who won more than one of this share's games, most wins first.
    pub fn frequent_winners(self, db: &Connection) -> Result<Vec<String>> {
        let query =
            "SELECT player FROM rival_games WHERE rival_id = ? AND source_id = ? AND player != '?'
                     GROUP BY player HAVING count(*) > 1 ORDER BY count(*) DESC, player LIMIT ?";
        store::rows(
            db,
            query,
            (self.rival.0, self.source, DEEPENING_WINNERS),
            |row| Ok(row.get(0)?),
        )
    }
}

pub(crate) fn count(db: &Connection, rival: RivalId) -> Result<u32> {
    Ok(db.query_row(
        "SELECT count(*) FROM rival_games WHERE rival_id = ?",
        [rival.0],
        |row| row.get(0),
    )?)
}

/// Keeps the games that came in a model file, so that it can be retrained like any other.
pub(super) fn insert_from_model(
    db: &Connection,
    rival: RivalId,
    games: &[PlayerGame],
) -> Result<()> {
    let mut insert = db.prepare(
        "INSERT OR IGNORE INTO rival_games (rival_id, duplicate_key, side, player, date, pgn) VALUES (?, ?, ?, ?, ?, ?)",
    )?;
    for PlayerGame { game, side } in games {
        let (key, date) = (rows::duplicate_key(game), rows::date_text(game));
        insert.execute((
            rival.0,
            key,
            side.to_string(),
            game.player(*side),
            date,
            game.to_pgn(),
        ))?;
    }
    Ok(())
}

/// The newest games that pass `filter`, oldest first.
pub(crate) fn for_training(
    account: &Account,
    rival: RivalId,
    filter: &GameFilter,
) -> Result<Vec<PlayerGame>> {
    let query = "SELECT side = 'white', pgn FROM rival_games WHERE rival_id = ? ORDER BY date DESC, id DESC";
    let texts: Vec<(bool, String)> = account
        .store()
        .read(|db| store::rows(db, query, [rival.0], |row| Ok(row.try_into()?)))?;
    let games = texts.into_iter().map(|(white, pgn)| {
        Ok(PlayerGame {
            game: rows::parse(&pgn)?,
            side: Color::from_white(white),
        })
    });
    let accepted = games.filter(|played| {
        played
            .as_ref()
            .map_or(true, |played| filter.accepts(&played.game))
    });
    let mut games = accepted.take(MOST_GAMES).collect::<Result<Vec<_>>>()?;
    games.reverse();
    Ok(games)
}
