//! Finding games, and doing things with those found.

use std::io::{BufWriter, Write};

use copychess_coach::Record;
use copychess_games::{Alias, prelude::*};
use rusqlite::{Connection, params_from_iter};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    GameId,
    words::{self, Condition},
};
use crate::{
    OpponentId, Result,
    library::Library,
    store::{
        self,
        games::{self, alias_keys},
        positions,
        records::Json,
    },
};

const LONGEST_PAGE: u32 = 200;
/// Games read or deleted in one transaction, so that neither holds up a move for long.
const BATCH: usize = 500;

const WON: &str =
    "(own_side = 'white' AND result = '1-0' OR own_side = 'black' AND result = '0-1')";
const LOST: &str =
    "(own_side = 'white' AND result = '0-1' OR own_side = 'black' AND result = '1-0')";
const DRAWN: &str = "result = '1/2-1/2'";

/// The default finds every game.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(rename = "LibraryQuery")]
pub struct Query {
    /// People, dates, and whole words of the event, site and opening; or a FEN.
    pub text: String,
    pub origin: Option<Origin>,
    pub opponent: Option<OpponentId>,
    /// Someone who played in the game, under any spelling.
    pub person: Option<Alias>,
    pub result: Option<ResultFilter>,
    pub opening: Option<String>,
}

#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "GameOrigin")]
pub enum Origin {
    Played,
    Imported,
    /// The owner's, wherever they were played.
    Own,
}

#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum ResultFilter {
    Won,
    Lost,
    Drawn,
    WhiteWon,
    BlackWon,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct GameRow {
    pub id: GameId,
    pub white: String,
    pub black: String,
    pub white_rating: Option<u16>,
    pub black_rating: Option<u16>,
    /// The ratings' scale, by name.
    pub rating_pool: String,
    /// As in PGN.
    pub result: String,
    /// Whether the owner won; none for a draw, or for a game of other people's.
    pub won: Option<bool>,
    /// `2024-03-09 18:30:00`, cut short where the rest is unknown.
    pub date: String,
    pub opening: String,
    pub moves: u32,
    #[ts(type = "'white' | 'black' | null")]
    pub own_side: Option<String>,
    pub opponent: Option<OpponentId>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "LibraryListing")]
pub struct Listing {
    /// How many games the query finds in all.
    pub total: u32,
    /// How many more were not searched for a position, as they are still to be indexed.
    pub unsearched: u32,
    pub games: Vec<GameRow>,
    /// The owner's results in all the games found.
    pub score: Record,
}

/// The owner's results against one of the app's opponents.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct OpponentRecord {
    pub opponent: OpponentId,
    pub name: String,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct OpeningCount {
    pub name: String,
    pub games: u32,
}

/// What there is to filter by.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "LibraryFacets")]
pub struct Facets {
    pub records: Vec<OpponentRecord>,
    pub openings: Vec<OpeningCount>,
}

impl Library {
    fn condition(&self, db: &Connection, query: &Query) -> Result<Condition> {
        let mut condition = match query.text.trim() {
            "" => Condition::default(),
            text if let Some(position) = words::position(text) => {
                let (found, unindexed) = positions::find(db, &position, false)?;
                let ids: Vec<_> = found.iter().map(|found| found.game).collect();
                let mut condition = Condition::default();
                condition.unsearched = unindexed;
                condition.and(
                    "id IN (SELECT value FROM json_each(?))",
                    [serde_json::to_string(&ids)?],
                );
                condition
            }
            text => words::condition(db, &*self.people.sorted(db)?, text)?,
        };
        if let Some(opponent) = &query.opponent {
            condition.and("opponent = ?", [serde_json::to_string(opponent)?]);
        }
        if let Some(alias) = &query.person {
            condition.and_played_by(&alias_keys(self.people.sorted(db)?.of(alias)))?;
        }
        if let Some(opening) = &query.opening {
            condition.and("opening = ?", [opening.clone()]);
        }
        let origin = query.origin.map(|origin| match origin {
            Origin::Played => "opponent IS NOT NULL",
            Origin::Imported => "opponent IS NULL",
            Origin::Own => "own_side IS NOT NULL",
        });
        let result = query.result.map(|result| match result {
            ResultFilter::Won => WON,
            ResultFilter::Lost => LOST,
            ResultFilter::Drawn => DRAWN,
            ResultFilter::WhiteWon => "result = '1-0'",
            ResultFilter::BlackWon => "result = '0-1'",
        });
        for term in origin.into_iter().chain(result) {
            condition.and(term, []);
        }
        Ok(condition)
    }

    /// A page of the games that `query` finds, newest first.
    pub fn search_games(&self, query: &Query, offset: u32, limit: u32) -> Result<Listing> {
        let (ids, score, unsearched) = self.session.store().read(|db| {
            let condition = self.condition(db, query)?;
            Ok((
                ids(db, &condition)?,
                score(db, &condition)?,
                condition.unsearched,
            ))
        })?;
        let page = ids
            .iter()
            .rev()
            .skip(offset as usize)
            .take(limit.min(LONGEST_PAGE) as usize);
        Ok(Listing {
            total: ids.len() as u32,
            unsearched,
            games: self.game_rows(&page.copied().collect::<Vec<_>>())?,
            score,
        })
    }

    /// The rows of those of `ids` that exist, in that order.
    pub(super) fn game_rows(&self, ids: &[GameId]) -> Result<Vec<GameRow>> {
        let query = format!(
            "SELECT games.id, white, black, white_rating, black_rating, result, date, opening, (plies + 1) / 2,
                    own_side, opponent, CASE WHEN {WON} THEN 1 WHEN {LOST} THEN 0 END, rating_pool
             FROM json_each(?) AS wanted JOIN games ON games.id = wanted.value ORDER BY wanted.key"
        );
        self.session.store().read(|db| {
            store::rows(db, &query, [Json(ids)], |row| {
                let (
                    id,
                    white,
                    black,
                    white_rating,
                    black_rating,
                    result,
                    date,
                    opening,
                    moves,
                    own_side,
                    opponent,
                    won,
                    rating_pool,
                ) = row.try_into()?;
                let opponent = Option::map(opponent, |Json(opponent)| opponent);
                Ok(GameRow {
                    id: GameId(id),
                    white,
                    black,
                    white_rating,
                    black_rating,
                    rating_pool,
                    result,
                    won,
                    date,
                    opening,
                    moves,
                    own_side,
                    opponent,
                })
            })
        })
    }

    /// The owner's record against each opponent, the most recently played first.
    pub fn records(&self) -> Result<Vec<OpponentRecord>> {
        let query = format!(
            "SELECT opponent, iif(own_side = 'white', black, white), sum({WON}), sum({DRAWN}), sum({LOST}), max(id) AS newest
             FROM games WHERE opponent IS NOT NULL GROUP BY opponent ORDER BY newest DESC"
        );
        self.session.store().read(|db| {
            store::rows(db, &query, [], |row| {
                let (Json(opponent), name, wins, draws, losses) = row.try_into()?;
                Ok(OpponentRecord {
                    opponent,
                    name,
                    wins,
                    draws,
                    losses,
                })
            })
        })
    }

    pub fn library_facets(&self) -> Result<Facets> {
        let query = "SELECT opening, count(*) FROM games WHERE listed AND opening != '' GROUP BY opening ORDER BY opening";
        let openings = self.session.store().read(|db| {
            store::rows(db, query, [], |row| {
                Ok(OpeningCount {
                    name: row.get(0)?,
                    games: row.get(1)?,
                })
            })
        })?;
        Ok(Facets {
            records: self.records()?,
            openings,
        })
    }

    /// Writes the games that `query` finds as PGN, oldest first.
    pub fn export_games(&self, query: &Query, output: impl Write) -> Result<()> {
        let texts = "SELECT pgn FROM json_each(?) AS wanted JOIN game_texts ON game_id = wanted.value ORDER BY wanted.key";
        let mut output = BufWriter::new(output);
        for batch in self.ids_found(query)?.chunks(BATCH) {
            for pgn in self.session.store().read(|db| {
                store::rows(db, texts, [Json(batch)], |row| Ok(row.get::<_, String>(0)?))
            })? {
                // A damaged game may still be of use to its owner.
                let pgn = games::parse(&pgn).map_or(pgn, |game| game.to_pgn());
                output.write_all(pgn.as_bytes())?;
            }
        }
        Ok(output.flush()?)
    }

    /// A game that a rival learned from is only taken off the list, and goes with the rival.
    pub fn delete_games(&self, ids: &[GameId]) -> Result<()> {
        self.session.store().erase(ids, |db, batch| {
            for change in [
                "DELETE FROM game_notes WHERE game_id IN (SELECT value FROM json_each(?))",
                "DELETE FROM analyses WHERE game_id IN (SELECT value FROM json_each(?))",
                "DELETE FROM drills WHERE game_id IN (SELECT value FROM json_each(?))",
                "UPDATE games SET listed = 0 WHERE id IN (SELECT value FROM json_each(?))",
            ] {
                db.execute(change, [Json(batch)])?;
            }
            games::drop_unused(db)?;
            positions::drop_empty_segments(db)?;
            games::mark_aliases_changed(db)
        })?;
        self.queue.change(|db| self.people.mark_own_games(db))
    }

    /// The games that `query` finds, oldest first.
    pub fn ids_found(&self, query: &Query) -> Result<Vec<GameId>> {
        self.session
            .store()
            .read(|db| ids(db, &self.condition(db, query)?))
    }
}

fn ids(db: &Connection, condition: &Condition) -> Result<Vec<GameId>> {
    let sql = format!(
        "SELECT id FROM games WHERE {} ORDER BY date, id",
        condition.sql()
    );
    store::rows(db, &sql, params_from_iter(&condition.values), |row| {
        Ok(GameId(row.get(0)?))
    })
}

fn score(db: &Connection, condition: &Condition) -> Result<Record> {
    let sql = format!(
        "SELECT count(*) FILTER (WHERE {WON}), count(*) FILTER (WHERE {DRAWN}), count(*) FILTER (WHERE {LOST})
         FROM games WHERE own_side IS NOT NULL AND {}",
        condition.sql()
    );
    let (wins, draws, losses) = db.query_row(&sql, params_from_iter(&condition.values), |row| {
        row.try_into()
    })?;
    Ok(Record {
        wins,
        draws,
        losses,
    })
}
