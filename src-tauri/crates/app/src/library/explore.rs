//! The explorer: what a rival, the owner, anyone in the library or the crowd has played in a position.

use copychess_chess::{PlayerSide, legal_position};
use copychess_coach::{Exploration, Outcomes, ResultsRecord};
use copychess_games::{GameDate, GameFilter};
use copychess_library::Continuation;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{GameRow, Library, search::rows};
use crate::{
    Result, RivalId,
    store::{self, rivals, sources},
};

const GAMES_LISTED: usize = 30;

#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum ExplorerScope {
    /// The crowd book's tournament games, which no filter can choose among.
    Book,
    Library,
    /// The owner's real games: sparring from one line again and again would drown them.
    Me,
    Rival {
        id: RivalId,
    },
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct ExplorerQuery {
    pub fen: String,
    pub scope: ExplorerScope,
    /// The player's colour; none for both. The book and the whole library have no player.
    pub side: Option<PlayerSide>,
    pub filter: GameFilter,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Explored {
    /// Scores are the player's or, for the book and the whole library, those of the side to move.
    pub exploration: Exploration,
    /// The newest that got here.
    pub games: Vec<GameRow>,
}

impl Library {
    pub fn explore(&self, query: &ExplorerQuery) -> Result<Explored> {
        let position = legal_position(&query.fen)?;
        self.session.store().read(|db| {
            let library = store::library(db);
            let games = match query.scope {
                ExplorerScope::Book => {
                    return Ok(Explored {
                        exploration: Exploration::of_book(&position),
                        games: Vec::new(),
                    });
                }
                ExplorerScope::Library => None,
                ExplorerScope::Me => Some(
                    library
                        .own_games()?
                        .into_iter()
                        .filter(|(game, _)| game.played_as.is_none())
                        .collect(),
                ),
                ExplorerScope::Rival { id } => {
                    Some(sources::rivals_games(db, &rivals::get(db, id)?)?)
                }
            };
            let players = games.map(|games: Vec<_>| {
                let mut sides =
                    Vec::from_iter(games.into_iter().map(|(game, side)| (game.id, side)));
                sides.retain(|&(_, side)| query.side.is_none_or(|wanted| wanted == side.into()));
                sides.sort_unstable_by_key(|&(id, _)| id);
                sides
            });
            let (all, newest) =
                library.explore(&position, players.as_deref(), &query.filter, GAMES_LISTED)?;
            let after = |mv| outcomes(all.iter().filter(|it| it.next == Some(mv)));
            Ok(Explored {
                exploration: Exploration::from_outcomes(&position, outcomes(all.iter()), after),
                games: rows(library, &newest)?,
            })
        })
    }
}

fn outcomes<'a>(all: impl Iterator<Item = &'a Continuation> + Clone) -> Outcomes {
    let sum = |count: fn(&Continuation) -> u32| all.clone().map(count).sum::<u32>();
    let record = ResultsRecord {
        wins: sum(|it| it.wins),
        draws: sum(|it| it.draws),
        losses: sum(|it| it.losses),
    };
    Outcomes {
        games: sum(|it| it.games) as usize,
        score: record.score(),
        record,
        last: all
            .clone()
            .filter_map(|it| it.last)
            .max()
            .map(GameDate::without_time),
    }
}
