use std::time::Duration;

/// A game is taken to last this many more moves, unless the time control says fewer.
const MOVES_LEFT: u32 = 22;

/// When a search stops: at whichever bound it meets first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    pub nodes: Option<u64>,
    pub depth: Option<u8>,
    pub time: Option<Duration>,
    /// No new depth is begun after about this long: sooner while the best move stays the same.
    pub(crate) usual_time: Option<Duration>,
}

impl Limit {
    /// Only a stop flag ends such a search.
    pub const NONE: Self = Self {
        nodes: None,
        depth: None,
        time: None,
        usual_time: None,
    };

    /// Gives the same answer on every machine.
    pub const fn nodes(nodes: u64) -> Self {
        Self {
            nodes: Some(nodes),
            ..Self::NONE
        }
    }

    pub const fn depth(depth: u8) -> Self {
        Self {
            depth: Some(depth),
            ..Self::NONE
        }
    }

    pub const fn time(time: Duration) -> Self {
        Self {
            time: Some(time),
            ..Self::NONE
        }
    }

    /// A move's share of a clock, which gets more time after `moves_to_go` if there are any.
    pub fn clock(left: Duration, increment: Duration, moves_to_go: Option<u32>) -> Self {
        let moves = moves_to_go.map_or(MOVES_LEFT, |moves| moves.clamp(1, MOVES_LEFT));
        let share = left / moves + increment * 3 / 4;
        Self {
            usual_time: Some(share * 2 / 3),
            ..Self::time((share * 3).min(left * 2 / 3))
        }
    }

    /// Also stops at `time`, if there is one.
    pub fn within(self, time: Option<Duration>) -> Self {
        Self {
            time: self.time.into_iter().chain(time).min(),
            ..self
        }
    }
}
