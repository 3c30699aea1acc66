//! Time controls, and the speeds that they are grouped into.

mod named;
mod written;

use std::{fmt, str::FromStr, time::Duration};

use copychess_chess::Game;
use serde::{Deserialize, Serialize};
use shakmaty::{Color, Position};
use ts_rs::TS;

use self::{
    named::speed_in,
    written::{MINUTE, Written},
};
use crate::{RatingScale, prelude::*};

/// Words in `Site` that name a server, other than the two with a rating scale of their own.
const SERVERS: [&str; 9] = [
    "playchess",
    "fics",
    "freechess",
    "icc",
    "chessclub",
    "chess24",
    "internet",
    "online",
    "server",
];

/// The tags whose words may give the speed, surest first. ChessBase writes `swiss (rapid)`.
const NAMING_TAGS: [&str; 4] = ["TimeControl", "EventType", "Event", "BroadcastName"];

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
    pub const LIMITS: &str =
        "A clock takes from a second to three hours, and 180 seconds a move at most.";

    /// One to play at; None past the [`LIMITS`](Self::LIMITS).
    pub fn from_seconds(initial: u32, increment: u32) -> Option<Self> {
        ((1..=3 * 3600).contains(&initial) && increment <= 180).then(|| Self {
            initial: Duration::from_secs(initial.into()),
            increment: Duration::from_secs(increment.into()),
        })
    }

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

    /// FIDE calls a game rapid if sixty moves get under an hour, so `25+10` is not classical.
    pub fn over_the_board_speed(self) -> Speed {
        match self.speed() {
            Speed::Classical if (self.initial + self.increment * 60).as_secs() < 3600 => {
                Speed::Rapid
            }
            speed => speed,
        }
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.initial.as_secs(), self.increment.as_secs())
    }
}

#[easy_ext::ext(GameTimeControl)]
pub impl Game {
    /// The clock that the game was played with. Correspondence games have none.
    fn time_control(&self) -> Option<TimeControl> {
        let control = self.tagged_control()?;
        (control.speed() != Speed::Correspondence).then_some(control)
    }

    /// The clock that one side had. Going berserk on Lichess costs half of it, and the increment.
    fn time_control_of(&self, side: Color) -> Option<TimeControl> {
        let control = self.time_control()?;
        let half = control.initial / 2;
        // Lichess starts no clock before the second move, so the first reading is what a side had.
        let first = self.plies.get(usize::from(self.start.turn() != side));
        let is_half = |left: Duration| left.abs_diff(half) <= Duration::from_secs(1);
        let is_berserk = !half.is_zero()
            && first.and_then(|ply| ply.clock).is_some_and(is_half)
            && self.rating_scale() == RatingScale::Lichess;
        Some(if is_berserk {
            TimeControl {
                initial: half,
                increment: Duration::ZERO,
            }
        } else {
            control
        })
    }

    /// Whether the game names a place, and it is no server.
    fn is_over_the_board(&self) -> bool {
        self.tags.known("Site").is_some() && !self.is_online()
    }

    /// As [`Self::speed`], but classical for a game over the board, which seldom names its clock.
    fn likely_speed(&self) -> Option<Speed> {
        // Tournament databases write "INT" for the country of an event on the internet.
        let is_internet = |site: &str| site.ends_with(" INT");
        let is_online = || self.is_online() || self.tags.get("Site").is_some_and(is_internet);
        (self.speed()).or_else(|| (!is_online()).then_some(Speed::Classical))
    }

    /// The speed as the game's own site counts it, or as the event's name gives it.
    fn speed(&self) -> Option<Speed> {
        let tag = self.tags.get("TimeControl").unwrap_or_default();
        match (self.tagged_control(), self.rating_scale()) {
            (Some(control), RatingScale::ChessCom) => Some(self.chess_com_speed(control)),
            (Some(control), _) if self.is_over_the_board() => Some(control.over_the_board_speed()),
            (Some(control), _) => Some(control.speed()),
            (None, RatingScale::Lichess) if tag == "-" => Some(Speed::Correspondence),
            (None, _) => (NAMING_TAGS.iter()).find_map(|tag| speed_in(self.tags.get(tag)?)),
        }
    }
}

#[easy_ext::ext(TimeControlTags)]
pub(crate) impl Game {
    /// None if the first period is for the whole game.
    fn moves_in_first_period(&self) -> Option<u32> {
        Written::parse(self.tags.get("TimeControl")?)?.moves
    }

    fn is_online(&self) -> bool {
        let site = self.tags.get("Site").unwrap_or_default();
        let is_server = |word: &str| SERVERS.iter().any(|name| name.eq_ignore_ascii_case(word));
        self.rating_scale() != RatingScale::Fide
            || site.split(|c: char| !c.is_alphanumeric()).any(is_server)
    }

    fn tagged_control(&self) -> Option<TimeControl> {
        let written = Written::parse(self.tags.get("TimeControl")?)?;
        let usual = || {
            if self.counts_minutes(written) {
                MINUTE
            } else {
                1.0
            }
        };
        written.control(written.unit.unwrap_or_else(usual))
    }

    /// PGN's `90+30` is ninety seconds, but an arbiter's is ninety minutes.
    fn counts_minutes(
        &self,
        Written {
            initial,
            increment,
            moves,
            ..
        }: Written,
    ) -> bool {
        // No period is longer than three hours.
        if initial > 180.0 {
            return false;
        }
        let first_clocks = self.plies.iter().take(4).filter_map(|ply| ply.clock);
        if let Some(most) = first_clocks.max() {
            return most.as_secs_f64() > 4.0 * (initial + increment);
        }
        match (initial as u32, increment as u32) {
            // Only engines have a fraction of a second.
            _ if self.is_online() || increment.fract() > 0.0 => false,
            _ if moves.is_some() => true,
            // Bullet and blitz, as PGN has them.
            (180, _) | (60.., 1..5) => false,
            (60 | 120, 0) => self.is_over_the_board(),
            _ => true,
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
