//! How fast a watched game goes.

use std::time::Duration;

use serde::Deserialize;
use ts_rs::TS;

use crate::play::LONGEST_UNTIMED_PAUSE;

/// Long enough to guess the next move.
const SLOW_AT_LEAST: Duration = Duration::from_secs(4);
/// Long enough for a piece to cross the board.
const AT_LEAST: Duration = Duration::from_millis(150);
const FAST_BY: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum WatchPace {
    Slow,
    Human,
    Fast,
    Instant,
}

impl WatchPace {
    /// How long a move is waited for, when its player would take `thought`.
    pub(super) fn wait(self, thought: Duration) -> Duration {
        let human = thought.min(LONGEST_UNTIMED_PAUSE);
        match self {
            Self::Slow => human.max(SLOW_AT_LEAST),
            Self::Human => human,
            Self::Fast => human / FAST_BY,
            Self::Instant => Duration::ZERO,
        }
        .max(AT_LEAST)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pace_scales_the_thought_within_bounds() {
        let waits = |seconds| {
            [
                WatchPace::Slow,
                WatchPace::Human,
                WatchPace::Fast,
                WatchPace::Instant,
            ]
            .map(|pace| pace.wait(Duration::from_secs(seconds)).as_millis())
        };
        assert_eq!(waits(0), [4000, 150, 150, 150]);
        assert_eq!(waits(2), [4000, 2000, 500, 150]);
        assert_eq!(waits(600), [6000, 6000, 1500, 150]);
    }
}
