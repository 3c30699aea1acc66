//! The finished games that the page can open. It names them, and never hands their text back.

use copychess_chess::Game;
use serde::{Deserialize, Serialize};
use shakmaty::Color;
use ts_rs::TS;

use super::Reports;
use crate::{Error, OpponentId, Result, library::GameId, prepare::StoredPlan};
use copychess_coach::game_key;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum GameRef {
    Library {
        id: GameId,
    },
    Reference {
        id: GameId,
    },
    /// One that a rival or a legend has learned from, or that a plan against them cites.
    Theirs {
        opponent: OpponentId,
        key: u32,
    },
    /// A game of the series, from 0.
    Series {
        index: u32,
    },
    /// The game that was last watched.
    Watched,
}

impl Reports {
    /// The game, the owner's side in it, and their opponent in the app.
    pub fn resolve(&self, game: GameRef) -> Result<(Game, Option<Color>, Option<OpponentId>)> {
        Ok(match game {
            GameRef::Library { id } => {
                let found = self.library.any_game(id)?;
                (found.game, found.own_side, found.opponent)
            }
            GameRef::Reference { id } => {
                (self.session.reference().ask(|it| it.game(id))?, None, None)
            }
            GameRef::Theirs { opponent, key } => {
                let (_, model) = self.person_to_report(opponent)?;
                let found = model.games().iter().find(|own| game_key(&own.game) == key);
                let found = match found {
                    Some(own) => Some(own.game.clone()),
                    None => (self.session.store())
                        .read(|db| StoredPlan::model_game(db, opponent, key))?,
                };
                let gone = || Error::not_found("That game is no longer among theirs.");
                (found.ok_or_else(gone)?, None, None)
            }
            GameRef::Series { index } => (self.watch.series_game(index)?, None, None),
            GameRef::Watched => (self.watch.last_game()?, None, None),
        })
    }
}
