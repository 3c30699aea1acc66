//! The finished games that the page can open. It names them, and never hands their text back.

use copychess_chess::{Game, Side};
use copychess_games::prelude::*;
use serde::{Deserialize, Serialize};
use shakmaty::Color;
use ts_rs::TS;

use super::Reports;
use crate::{OpponentId, Result, library::GameId, play::Replay};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum GameRef {
    Library {
        id: GameId,
    },
    /// A game of the series, from 0.
    Series {
        index: u32,
    },
    /// The game that was last watched.
    Watched,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct OpenedGame {
    pub replay: Replay,
    /// To show and to copy.
    pub pgn: String,
    /// The side that the account's owner had, if either.
    pub side: Option<Side>,
    /// Who had the other side, in a game that was played here.
    pub opponent: Option<OpponentId>,
}

impl Reports {
    pub fn open_game(&self, game: GameRef) -> Result<OpenedGame> {
        let (game, side, opponent) = self.resolve(game)?;
        Ok(OpenedGame {
            replay: Replay::of(&game),
            pgn: game.to_pgn(),
            side: side.map(Side::from),
            opponent,
        })
    }

    /// The game, the owner's side in it, and their opponent in the app.
    pub(super) fn resolve(
        &self,
        game: GameRef,
    ) -> Result<(Game, Option<Color>, Option<OpponentId>)> {
        Ok(match game {
            GameRef::Library { id } => {
                let found = self.library.game(id)?;
                (found.game, found.own_side, found.opponent)
            }
            GameRef::Series { index } => (self.watch.series_game(index)?, None, None),
            GameRef::Watched => (self.watch.last_game()?, None, None),
        })
    }
}
