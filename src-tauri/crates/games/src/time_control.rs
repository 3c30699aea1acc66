//! Time controls, and the speeds that they are grouped into.

use std::{fmt, str::FromStr, time::Duration};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Game, RatingScale};

/// Displays as PGN's `TimeControl` tag does: `300+2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TimeControl {
    pub initial: Duration,
    pub increment: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Speed {
    UltraBullet,
    Bullet,
    Blitz,
    Rapid,
    Classical,
    Correspondence,
}

impl Speed {
    pub const ALL: [Self; 6] = [
        Self::UltraBullet,
        Self::Bullet,
        Self::Blitz,
        Self::Rapid,
        Self::Classical,
        Self::Correspondence,
    ];

    /// Lichess's name for the speed, which is also its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::UltraBullet => "ultraBullet",
            Self::Bullet => "bullet",
            Self::Blitz => "blitz",
            Self::Rapid => "rapid",
            Self::Classical => "classical",
            Self::Correspondence => "correspondence",
        }
    }
}

impl FromStr for Speed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let daily = text.eq_ignore_ascii_case("daily");
        Self::ALL
            .into_iter()
            .find(|speed| speed.name().eq_ignore_ascii_case(text))
            .or(daily.then_some(Self::Correspondence))
            .ok_or_else(|| {
                let names = Self::ALL.map(Self::name).join(", ");
                format!("\"{text}\" is not a speed: use one of {names}")
            })
    }
}

impl TimeControl {
    /// The speed by Lichess's rule.
    pub fn speed(self) -> Speed {
        match self.seconds_for_forty_moves() {
            0..30 => Speed::UltraBullet,
            30..180 => Speed::Bullet,
            180..480 => Speed::Blitz,
            480..1500 => Speed::Rapid,
            1500..21_600 => Speed::Classical,
            _ => Speed::Correspondence,
        }
    }

    fn seconds_for_forty_moves(self) -> u64 {
        let increments = self.increment.saturating_mul(40);
        self.initial.saturating_add(increments).as_secs()
    }

    /// Reads the first period of a tag such as `300`, `300+2` or `40/5400+30:1800+30`.
    fn from_tag(tag: &str) -> Option<Self> {
        let period = tag.split(':').next()?;
        let clock = period.rsplit('/').next()?;
        let (initial, increment) = clock.split_once('+').unwrap_or((clock, "0"));
        let seconds = |text: &str| {
            let value: f64 = text.trim().parse().ok()?;
            (0.0..1e8)
                .contains(&value)
                .then(|| Duration::from_secs_f64(value))
        };
        let (initial, increment) = (seconds(initial)?, seconds(increment)?);
        (initial + increment > Duration::ZERO).then_some(Self { initial, increment })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.initial.as_secs(), self.increment.as_secs())
    }
}

impl Game {
    /// The clock that each side started with. Correspondence games have none.
    pub fn time_control(&self) -> Option<TimeControl> {
        let control = TimeControl::from_tag(self.tags.get("TimeControl")?)?;
        (control.speed() != Speed::Correspondence).then_some(control)
    }

    /// The speed as the game's own site counts it, or as the event's name gives it.
    pub fn speed(&self) -> Option<Speed> {
        let tag = self.tags.get("TimeControl").unwrap_or_default();
        match (TimeControl::from_tag(tag), self.rating_scale()) {
            (Some(control), RatingScale::ChessCom) => Some(self.chess_com_speed(control)),
            (Some(control), _) => Some(control.speed()),
            (None, RatingScale::Lichess) if tag == "-" => Some(Speed::Correspondence),
            (None, _) => self
                .tags
                .get("Event")?
                .split(|c: char| !c.is_alphabetic())
                .find_map(|word| word.parse().ok()),
        }
    }

    fn chess_com_speed(&self, control: TimeControl) -> Speed {
        // Chess.com rated ten-minute games as blitz until September 2020.
        let early = |date: crate::GameDate| (date.year, date.month) < (2020, Some(9));
        match control.seconds_for_forty_moves() {
            0..180 => Speed::Bullet,
            180..600 => Speed::Blitz,
            600..900 if self.date().is_some_and(early) => Speed::Blitz,
            600..21_600 => Speed::Rapid,
            _ => Speed::Correspondence,
        }
    }
}
