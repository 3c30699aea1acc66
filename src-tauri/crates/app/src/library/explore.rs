//! The explorer: what a rival, the owner, anyone in the library or the crowd has played in a position.

use copychess_chess::{PlayerSide, legal_position};
use copychess_coach::Exploration;
pub use copychess_library::ExplorerFilter;
use copychess_library::{GameId, Listing};
use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Color};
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
    Reference,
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
    /// The player's colour; none for both. Only the owner and a rival are players.
    pub side: Option<PlayerSide>,
    pub filter: ExplorerFilter,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Explored {
    /// Scores are the player's or, without one, those of the side to move.
    pub exploration: Exploration,
    /// The newest that got here or, of the reference games, the strongest.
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
                ExplorerScope::Reference => {
                    let listing = Listing::Strongest(GAMES_LISTED);
                    let ask = |it: copychess_library::Library| {
                        explored(it, &position, None, &query.filter, listing)
                    };
                    return Ok(self.session.reference().ask(ask)?);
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
            let listing = Listing::Newest(GAMES_LISTED);
            Ok(explored(
                library,
                &position,
                players.as_deref(),
                &query.filter,
                listing,
            )?)
        })
    }
}

fn explored(
    library: copychess_library::Library,
    position: &Chess,
    players: Option<&[(GameId, Color)]>,
    filter: &ExplorerFilter,
    listing: Listing,
) -> copychess_library::Result<Explored> {
    let (all, listed) = library.explore(position, players, filter, listing)?;
    Ok(Explored {
        exploration: Exploration::of(position, &all),
        games: rows(library, &listed)?,
    })
}
