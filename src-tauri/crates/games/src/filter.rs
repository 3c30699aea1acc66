//! Choosing games by speed and date.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Game, GameDate, RatingScale, Speed};

/// The default accepts every game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct GameFilter {
    /// Empty means any.
    pub speeds: Vec<Speed>,
    pub since: Option<GameDate>,
    /// Inclusive: `2020` takes in all of that year.
    pub until: Option<GameDate>,
}

impl GameFilter {
    pub fn accepts(&self, game: &Game) -> bool {
        self.accepts_speed(game) && self.accepts_date(game)
    }

    fn accepts_speed(&self, game: &Game) -> bool {
        // Over-the-board games seldom name their time control.
        let assumed = || (game.rating_scale() == RatingScale::Fide).then_some(Speed::Classical);
        self.speeds.is_empty()
            || (game.speed().or_else(assumed)).is_some_and(|speed| self.speeds.contains(&speed))
    }

    fn accepts_date(&self, game: &Game) -> bool {
        if self.since.is_none() && self.until.is_none() {
            return true;
        }
        game.date().is_some_and(|date| {
            self.since.is_none_or(|since| date.latest() >= since)
                && self.until.is_none_or(|until| date <= until.latest())
        })
    }
}
