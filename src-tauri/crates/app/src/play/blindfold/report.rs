//! How a blindfold game went, and blindfold accuracy against sighted accuracy over time.

use serde::Serialize;
use ts_rs::TS;

use super::{TALLY_NOTE, Tally};
use crate::{
    Result,
    library::{GameId, LibraryGame},
    play::Play,
};

const ACCURACY_NOTE: &str = "own-accuracy";
const GAMES_CHARTED: u32 = 30;
/// The accuracy of a shorter game says little.
const FEWEST_MOVES: u32 = 5;

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct BlindfoldReport {
    pub tally: Tally,
    /// The newest games, oldest first.
    pub history: Vec<AccuracyPoint>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct AccuracyPoint {
    pub game: GameId,
    pub date: String,
    pub blindfold: bool,
    /// From 0 to 100.
    pub accuracy: f32,
}

impl Play {
    /// None for a game that was played wholly by sight. The engine judges each game once.
    pub fn blindfold_report(&self, id: GameId) -> Result<Option<BlindfoldReport>> {
        let tally = self.library.note::<Tally>(id, TALLY_NOTE)?;
        let Some(tally) =
            tally.filter(|tally| tally.blind_moves + tally.illegal_tries + tally.peeks > 0)
        else {
            return Ok(None);
        };
        let games = self.library.played_games(GAMES_CHARTED)?;
        let history = games
            .iter()
            .rev()
            .filter_map(|played| self.accuracy_point(played).transpose());
        Ok(Some(BlindfoldReport {
            tally,
            history: history.collect::<Result<_>>()?,
        }))
    }

    fn accuracy_point(&self, played: &LibraryGame) -> Result<Option<AccuracyPoint>> {
        let tally: Tally = self
            .library
            .note(played.id, TALLY_NOTE)?
            .unwrap_or_default();
        let Some(side) = played
            .own_side
            .filter(|_| tally.blind_moves + tally.sighted_moves >= FEWEST_MOVES)
        else {
            return Ok(None);
        };
        let accuracy = match self.library.note(played.id, ACCURACY_NOTE)? {
            Some(known) => known,
            None => {
                let accuracy = *copychess_coach::accuracy_by_side(&played.game).get(side);
                self.library
                    .save_note(played.id, ACCURACY_NOTE, &accuracy)?;
                accuracy
            }
        };
        Ok(accuracy.map(|accuracy| AccuracyPoint {
            game: played.id,
            date: played.game.tags.get("Date").unwrap_or_default().to_owned(),
            blindfold: tally.mostly_blind(),
            accuracy,
        }))
    }
}
