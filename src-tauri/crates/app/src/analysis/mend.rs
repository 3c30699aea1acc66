//! A pasted game with a bad move, and the ways to mend it.

use copychess_coach::NamedMove;
use copychess_games::{BadMove, Repair};
use serde::Serialize;
use ts_rs::TS;

use crate::play::Replay;

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Mending {
    /// "move 12, Nd7, is ambiguous".
    pub problem: String,
    /// The game up to the bad move.
    pub replay: Replay,
    /// How many moves are written after it.
    pub later: usize,
    pub repairs: Vec<RepairView>,
    /// The text with the rest of its moves as comments.
    pub cut_short: String,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "MoveRepair")]
pub struct RepairView {
    pub ply: usize,
    /// What it replaces.
    pub written: String,
    pub replacement: NamedMove,
    /// How many of the later moves are then legal.
    pub fits: usize,
    /// The whole text, mended.
    pub text: String,
}

/// None unless `text` is a single game with a bad move.
pub fn mend(text: &str) -> Option<Mending> {
    let bad = BadMove::find(text)?;
    let positions: Vec<_> = (bad.before.positions().map(|(position, _)| position))
        .chain([bad.before.final_position()])
        .collect();
    let view = |Repair {
                    ply,
                    written,
                    mv,
                    fits,
                    text,
                }| RepairView {
        ply,
        written,
        replacement: NamedMove::new(&positions[ply], mv),
        fits,
        text,
    };
    Some(Mending {
        problem: bad.reason.to_string(),
        replay: Replay::of(&bad.before),
        later: bad.later,
        repairs: bad.repairs.into_iter().map(view).collect(),
        cut_short: bad.cut_short,
    })
}
