//! The list of games, and doing things with those that it shows.

use std::io::{BufWriter, Write};

use copychess_chess::opening_of;
use copychess_coach::{ResultsRecord, points};
use copychess_games::prelude::*;
use copychess_library::{BATCH, Found, GameOrder};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use shakmaty::Color;
use ts_rs::TS;

use super::{GameId, Library, LibraryGame, Query};
use crate::{Error, OpponentId, Result};

const LONGEST_PAGE: u32 = 200;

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
    pub event: String,
    pub opening: String,
    pub moves: u32,
    pub opponent: Option<OpponentId>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct LibraryListing {
    /// How many games the query finds in all.
    pub total: u32,
    pub games: Vec<GameRow>,
    /// The owner's results in all the games found.
    pub score: ResultsRecord,
    /// Whether the text was a FEN, at which the games should open.
    pub is_position: bool,
    pub shown: ShownGames,
}

/// Tells exactly which games a query found, so that an action takes those and no others.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, TS)]
pub struct ShownGames {
    last: GameId,
    fingerprint: u32,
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
pub struct LibraryFacets {
    pub records: Vec<OpponentRecord>,
    pub openings: Vec<OpeningCount>,
}

impl From<LibraryGame> for GameRow {
    fn from(
        LibraryGame {
            id,
            game,
            own_side,
            opponent,
            ..
        }: LibraryGame,
    ) -> Self {
        let tag = |name| game.tags.known(name).unwrap_or_default();
        let opening = opening_of(&game).map_or(tag("Opening"), |opening| opening.name);
        Self {
            id,
            white: game.player(Color::White).into(),
            black: game.player(Color::Black).into(),
            white_rating: game.rating(Color::White),
            black_rating: game.rating(Color::Black),
            rating_pool: game.rating_pool().to_string(),
            result: game.outcome().to_string(),
            won: own_side
                .zip(game.outcome().winner())
                .map(|(own, winner)| own == winner),
            date: game.date().map(|date| date.to_string()).unwrap_or_default(),
            event: tag("Event").into(),
            opening: opening.split(':').next().unwrap_or_default().into(),
            moves: game.plies.len().div_ceil(2) as u32,
            opponent,
        }
    }
}

pub(super) fn rows(
    library: copychess_library::Library,
    ids: &[GameId],
) -> copychess_library::Result<Vec<GameRow>> {
    Ok(library
        .with_owners(ids, false)?
        .into_iter()
        .map(GameRow::from)
        .collect())
}

impl Library {
    /// A page of the games that `query` finds.
    pub fn search_games(&self, query: &Query, offset: u32, limit: u32) -> Result<LibraryListing> {
        self.session.store().ask(|library| {
            let mut found = library.find(query)?;
            let (last, own) = (found.last_id(), found.own_results.iter());
            Ok(LibraryListing {
                total: found.total(),
                score: own
                    .filter_map(|&(outcome, side)| points(outcome, side))
                    .collect(),
                is_position: found.is_position,
                shown: ShownGames {
                    last,
                    fingerprint: found.fingerprint_up_to(last),
                },
                games: rows(
                    library,
                    &found.page(offset as usize, limit.min(LONGEST_PAGE) as usize),
                )?,
            })
        })
    }

    fn oldest_first(&self, query: &Query) -> Result<Found> {
        let query = Query {
            order: GameOrder::Oldest,
            ..query.clone()
        };
        self.session.store().ask(|library| library.find(&query))
    }

    /// The games that `query` finds now, oldest first.
    pub fn ids_found(&self, query: &Query) -> Result<Vec<GameId>> {
        Ok(self.oldest_first(query)?.page(0, usize::MAX))
    }

    /// The games that were `shown` for `query`, oldest first, whatever has been added since.
    pub fn ids_shown(&self, query: &Query, shown: ShownGames) -> Result<Vec<GameId>> {
        let mut found = self.oldest_first(query)?;
        if found.fingerprint_up_to(shown.last) != shown.fingerprint {
            return Err(Error::invalid(
                "The list has changed since it was shown, so nothing was done. Look at it, and try again.",
            ));
        }
        Ok(found.page(0, usize::MAX))
    }

    /// The owner's record against each opponent, the most recently played first.
    pub fn records(&self) -> Result<Vec<OpponentRecord>> {
        self.session.store().ask(|library| {
            let (games, mut records) = (
                library.played::<OpponentId>()?,
                Vec::<OpponentRecord>::new(),
            );
            for &(newest, opponent) in games.iter().rev() {
                if records.iter().all(|known| known.opponent != opponent) {
                    let against = games.iter().filter(|game| game.1 == opponent);
                    let ResultsRecord {
                        wins,
                        draws,
                        losses,
                    } = against
                        .filter_map(|(game, _)| points(game.outcome, game.played_as?))
                        .collect();
                    let theirs = !newest.played_as.unwrap_or(Color::White);
                    let name = library.main_line(newest.id)?.player(theirs).into();
                    records.push(OpponentRecord {
                        opponent,
                        name,
                        wins,
                        draws,
                        losses,
                    });
                }
            }
            Ok(records)
        })
    }

    pub fn library_facets(&self) -> Result<LibraryFacets> {
        let openings = self
            .session
            .store()
            .ask(|library| library.openings())?
            .into_iter();
        Ok(LibraryFacets {
            records: self.records()?,
            openings: openings
                .map(|(name, games)| OpeningCount { name, games })
                .collect(),
        })
    }

    pub fn export_games(&self, ids: &[GameId], output: impl Write) -> Result<()> {
        let mut output = BufWriter::new(output);
        for batch in ids.chunks(BATCH) {
            // Writing the moves out takes far longer than fetching them.
            let write = |ids: &[GameId]| {
                (self.session.store())
                    .ask(|library| ids.iter().map(|&id| library.pgn(id)).collect())
            };
            let parts: Vec<String> = batch.par_chunks(64).map(write).collect::<Result<_>>()?;
            output.write_all(parts.concat().as_bytes())?;
        }
        Ok(output.flush()?)
    }
}
