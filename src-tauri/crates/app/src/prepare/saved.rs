//! Positions that the owner spars from, and their score in each.

use copychess_chess::{MoveLine, PlayerSide, PositionKey, fen_of};
use copychess_coach::{ResultsRecord, points};
use serde::Serialize;
use shakmaty::Color;
use ts_rs::TS;

use super::Prepare;
use crate::{
    OpponentId, Result,
    names::tidy_name,
    play::START_NOTE,
    store::{self, Json, saved_positions},
};

#[derive(Clone, Debug, Serialize, TS)]
pub struct SavedPosition {
    pub id: u32,
    pub name: String,
    pub line: MoveLine,
    /// At the line's end.
    pub fen: String,
    /// The owner's.
    pub side: PlayerSide,
    pub opponent: OpponentId,
    /// In the library's games that began there, with that side and against that opponent.
    pub score: ResultsRecord,
}

impl Prepare {
    /// Saving it again renames it.
    pub fn save_position(
        &self,
        name: &str,
        line: &MoveLine,
        side: PlayerSide,
        opponent: OpponentId,
    ) -> Result<()> {
        let key = PositionKey::of(&line.to_unfinished_game()?.final_position());
        let name = tidy_name(name)?;
        (self.session.store())
            .write(|db| saved_positions::save(db, key, &name, line, side.into(), opponent))
    }

    pub fn forget_position(&self, id: u32) -> Result<()> {
        (self.session.store()).write(|db| saved_positions::delete(db, id))
    }

    /// The newest first.
    pub fn saved_positions(&self) -> Result<Vec<SavedPosition>> {
        self.session.store().read(|db| {
            let mut games = Vec::new();
            for (game, opponent) in store::library(db).played::<OpponentId>()? {
                let start = store::library(db).note::<i64>(game.id, START_NOTE)?;
                games.push(((start, game.played_as, opponent), game.outcome));
            }
            let saved =
                |(id, key, name, Json(line), is_white, Json(opponent)): saved_positions::Row| {
                    let side = Color::from_white(is_white);
                    let from_here = games
                        .iter()
                        .filter(|(start, _)| *start == (Some(key), Some(side), opponent));
                    let score = from_here
                        .filter_map(|&(_, outcome)| points(outcome, side))
                        .collect();
                    Ok(SavedPosition {
                        fen: fen_of(&line.to_game()?.final_position()),
                        id,
                        name,
                        line,
                        side: side.into(),
                        opponent,
                        score,
                    })
                };
            saved_positions::all(db)?.into_iter().map(saved).collect()
        })
    }
}
