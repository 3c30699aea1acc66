//! Opening, middlegame and endgame, divided by Lichess's rules.

use serde::{Deserialize, Serialize};
use shakmaty::{Bitboard, Board, Color};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum GamePhase {
    Opening,
    Middlegame,
    Endgame,
}

impl GamePhase {
    pub(crate) const ALL: [Self; 3] = [Self::Opening, Self::Middlegame, Self::Endgame];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Opening => "opening",
            Self::Middlegame => "middlegame",
            Self::Endgame => "endgame",
        }
    }

    /// The phase once a game in this one reaches `board`. It never goes back.
    pub(crate) fn on_reaching(self, board: &Board) -> Self {
        let pieces = (board.occupied() & !board.pawns() & !board.kings()).count();
        let developed = |side: Color| (board.by_color(side) & side.backrank()).count() < 4;
        if pieces <= 6 {
            Self::Endgame
        } else if self == Self::Opening
            && (pieces <= 10 || Color::ALL.into_iter().any(developed) || mixedness(board) > 150)
        {
            Self::Middlegame
        } else {
            self
        }
    }
}

/// How far the armies have run into each other, summed over every 2×2 window.
fn mixedness(board: &Board) -> i32 {
    let window = |file: i32, y: i32| {
        let squares = Bitboard(0x0303 << (8 * (y - 1) + file));
        match (
            (squares & board.white()).count(),
            (squares & board.black()).count(),
        ) {
            (0, 1) => 1 + y,
            (0, 2) if y < 6 => 8 - y,
            (0, 3 | 4) if y < 7 => 10 - y,
            (1, 0) => 9 - y,
            (1, 1) => 5 + (4 - y).abs(),
            (1, 2) => 11 - y,
            (1, 3) => 12 - y,
            (2, 0) if y > 2 => y,
            (2, 1) => 3 + y,
            (2, 2) => 7,
            (3 | 4, 0) if y > 1 => 2 + y,
            (3, 1) => 4 + y,
            _ => 0,
        }
    };
    (1..=7)
        .flat_map(|y| (0..7).map(move |file| window(file, y)))
        .sum()
}
