//! How a blindfold game went, and blindfold accuracy against sighted accuracy over time.

use serde::Serialize;
use ts_rs::TS;

use super::{BlindfoldTally, TALLY_NOTE};
use crate::{
    Result,
    jobs::JobId,
    library::{GameId, LibraryGame},
    play::Play,
    reports::{GameRef, Reports},
};

const GAMES_CHARTED: u32 = 30;
/// The accuracy of a shorter game says little.
const MIN_MOVES: u32 = 5;

#[derive(Clone, Debug, Serialize, TS)]
pub struct AccuracyPoint {
    pub game: GameId,
    pub date: String,
    pub blindfold: bool,
    /// From 0 to 100.
    pub accuracy: f32,
}

impl Play {
    /// None for a game that was played wholly by sight.
    pub fn blindfold_tally(&self, id: GameId) -> Result<Option<BlindfoldTally>> {
        Ok(self
            .library
            .note(id, TALLY_NOTE)?
            .filter(BlindfoldTally::was_worn))
    }

    /// The newest games, oldest first, each with its review's figure. Missing reviews are made.
    pub fn accuracy_history(&self, reports: &Reports, job: JobId) -> Result<Vec<AccuracyPoint>> {
        let games = self.library.played_games(GAMES_CHARTED)?;
        let points = games.iter().rev();
        points
            .filter_map(|played| self.accuracy_point(played, reports, job).transpose())
            .collect()
    }

    fn accuracy_point(
        &self,
        played: &LibraryGame,
        reports: &Reports,
        job: JobId,
    ) -> Result<Option<AccuracyPoint>> {
        let id = played.id;
        let tally: BlindfoldTally = self.library.note(id, TALLY_NOTE)?.unwrap_or_default();
        let Some(side) = played
            .own_side
            .filter(|_| tally.blind_moves + tally.sighted_moves >= MIN_MOVES)
        else {
            return Ok(None);
        };
        let review = reports.review_game(job, GameRef::Library { id })?;
        let accuracy = review.report.data.sides.get(side).accuracy;
        Ok(accuracy.map(|accuracy| AccuracyPoint {
            game: id,
            date: played.game.tags.get("Date").unwrap_or_default().to_owned(),
            blindfold: tally.mostly_blind(),
            accuracy,
        }))
    }
}
