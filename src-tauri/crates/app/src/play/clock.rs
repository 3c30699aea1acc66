//! The two clocks of a timed game.

use std::time::{Duration, Instant};

use copychess_chess::Game;
use copychess_games::TimeControl;
use serde::{Deserialize, Serialize};
use shakmaty::{Color, Position};
use ts_rs::TS;

use crate::{Error, Result};

/// How often a running clock is read.
pub(super) const TICK: Duration = Duration::from_millis(100);

/// How often a running clock is saved, which is about the most that a kill gives back.
pub(super) const BETWEEN_SAVES: Duration = Duration::from_secs(1);

/// A longer gap between two readings means that the system froze the app, and costs no time.
const FROZEN: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ClockSetting {
    pub initial_seconds: u32,
    pub increment_seconds: u32,
}

impl ClockSetting {
    pub(crate) fn control(self) -> Result<TimeControl> {
        TimeControl::from_seconds(self.initial_seconds, self.increment_seconds)
            .ok_or_else(|| Error::invalid(TimeControl::LIMITS))
    }

    /// From the `TimeControl` tag of a game that was played here.
    pub(super) fn from_tag(tag: &str) -> Option<Self> {
        let (initial, increment) = tag.split_once('+')?;
        Some(Self {
            initial_seconds: initial.parse().ok()?,
            increment_seconds: increment.parse().ok()?,
        })
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Clocks {
    pub setting: ClockSetting,
    white: Duration,
    black: Duration,
    #[serde(skip)]
    running: Option<(Color, Instant)>,
}

impl Clocks {
    pub fn new(setting: ClockSetting) -> Result<Self> {
        let initial = setting.control()?.initial;
        Ok(Self {
            setting,
            white: initial,
            black: initial,
            running: None,
        })
    }

    pub fn left(&self, side: Color) -> Duration {
        side.fold_wb(self.white, self.black)
    }

    fn set(&mut self, side: Color, left: Duration) {
        *side.fold_wb(&mut self.white, &mut self.black) = left;
    }

    /// Gives each side the time that it had after its last move in `game`.
    pub fn set_as_after(&mut self, game: &Game) {
        let initial = Duration::from_secs(self.setting.initial_seconds.into());
        (self.white, self.black) = (initial, initial);
        for (position, ply) in game.positions() {
            if let Some(left) = ply.clock {
                self.set(position.turn(), left);
            }
        }
    }

    pub fn running(&self) -> Option<Color> {
        self.running.map(|(side, _)| side)
    }

    /// Charges the time up to `now`, then runs `side`'s clock, or neither.
    pub fn run(&mut self, side: Option<Color>, now: Instant) {
        if let Some((running, since)) = self.running {
            let spent = now.saturating_duration_since(since);
            if spent < FROZEN {
                self.set(running, self.left(running).saturating_sub(spent));
            }
        }
        self.running = side.map(|side| (side, now));
    }

    pub fn add_increment(&mut self, side: Color) {
        self.set(
            side,
            self.left(side) + Duration::from_secs(self.setting.increment_seconds.into()),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_running_side_pays_and_a_freeze_is_free() {
        let mut clocks = Clocks::new(ClockSetting {
            initial_seconds: 60,
            increment_seconds: 2,
        })
        .unwrap();
        let start = Instant::now();
        let at = |seconds| start + Duration::from_secs(seconds);
        clocks.run(Some(Color::White), at(0));
        clocks.run(Some(Color::White), at(1));
        clocks.run(Some(Color::White), at(600));
        clocks.run(Some(Color::Black), at(601));
        clocks.add_increment(Color::White);
        clocks.run(None, at(602));
        clocks.run(None, at(603));
        assert_eq!(clocks.left(Color::White), Duration::from_secs(60));
        assert_eq!(clocks.left(Color::Black), Duration::from_secs(59));
    }
}
