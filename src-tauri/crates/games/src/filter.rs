//! Choosing games by speed and date.

use std::collections::BTreeMap;

use copychess_chess::Game;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{GameDate, Speed, prelude::*};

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

/// Why a filter leaves a game out. It displays as the end of "left out, as …".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum LeftOut {
    #[error("the speed is another")]
    OtherSpeed,
    #[error("the date is outside the range")]
    OtherDate,
    #[error("the speed is unknown")]
    UnknownSpeed,
    #[error("the date is unknown")]
    UnknownDate,
    /// One reading of the date is inside the range, and another is outside.
    #[error("the date is ambiguous (write it as year.month.day)")]
    AmbiguousDate,
}

impl LeftOut {
    /// Whether the game may be one that was asked for, so that a person should be told.
    pub fn is_in_doubt(self) -> bool {
        self >= Self::UnknownSpeed
    }
}

/// The games that a filter left out though they may be ones that were asked for.
#[derive(Clone, Debug, Default)]
pub struct FilterWarnings(BTreeMap<LeftOut, usize>);

impl FilterWarnings {
    /// Whether `filter` accepts `game`.
    pub fn accept(&mut self, filter: &GameFilter, game: &Game) -> bool {
        let reason = filter.leaves_out(game);
        if let Some(reason) = reason.filter(|reason| reason.is_in_doubt()) {
            *self.0.entry(reason).or_default() += 1;
        }
        reason.is_none()
    }

    pub fn sentences(&self) -> Vec<String> {
        let sentence = |(reason, games): (&LeftOut, &usize)| match games {
            1 => format!("1 game was left out, as {reason}."),
            _ => format!("{games} games were left out, as {reason}."),
        };
        self.0.iter().map(sentence).collect()
    }
}

impl GameFilter {
    pub fn accepts(&self, game: &Game) -> bool {
        self.leaves_out(game).is_none()
    }

    /// For a game that is known by these two alone.
    pub fn admits(&self, speed: Option<Speed>, date: Option<GameDate>) -> bool {
        (self.speeds.is_empty() || speed.is_some_and(|speed| self.speeds.contains(&speed)))
            && (self.since.or(self.until).is_none() || date.is_some_and(|date| self.spans(date)))
    }

    fn spans(&self, date: GameDate) -> bool {
        self.since.is_none_or(|since| date.latest() >= since)
            && self.until.is_none_or(|until| date <= until.latest())
    }

    /// The surest reason for leaving `game` out, if there is any.
    pub fn leaves_out(&self, game: &Game) -> Option<LeftOut> {
        let reasons = [self.by_speed(game), self.by_date(game)];
        reasons.into_iter().flatten().min()
    }

    fn by_speed(&self, game: &Game) -> Option<LeftOut> {
        if self.speeds.is_empty() {
            return None;
        }
        match game.likely_speed() {
            Some(speed) => (!self.speeds.contains(&speed)).then_some(LeftOut::OtherSpeed),
            None => Some(LeftOut::UnknownSpeed),
        }
    }

    fn by_date(&self, game: &Game) -> Option<LeftOut> {
        self.since.or(self.until)?;
        let mut readings = game.date_readings();
        if let ([only], Some(with_time)) = (&mut readings[..], game.date()) {
            *only = with_time;
        }
        match readings.iter().filter(|&&date| self.spans(date)).count() {
            _ if readings.is_empty() => Some(LeftOut::UnknownDate),
            0 => Some(LeftOut::OtherDate),
            inside => (inside < readings.len()).then_some(LeftOut::AmbiguousDate),
        }
    }
}
