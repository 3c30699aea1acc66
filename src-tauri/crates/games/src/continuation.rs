//! The counts behind an explorer's line.

use shakmaty::Move;

use crate::GameDate;

/// The games that went on from a position in one way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Continuation {
    /// None for the games that ended there.
    pub next: Option<Move>,
    /// The unfinished ones too.
    pub games: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub last: Option<GameDate>,
}
