//! Names the tactics in a forcing line.

mod patterns;
mod puzzle;
mod safety;

use std::fmt;

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move, Position, Square};
use ts_rs::TS;

pub use self::puzzle::{PuzzleError, puzzle_themes};
use crate::material::after;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Motif {
    BackRankMate,
    Mate,
    HangingPiece,
    Fork,
    Skewer,
    DiscoveredAttack,
    TrappedPiece,
    Pin,
    Promotion,
}

impl Motif {
    /// Lichess's name for the puzzle theme.
    pub fn theme(self) -> &'static str {
        self.names().0
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::BackRankMate => ("backRankMate", "back-rank mate"),
            Self::Mate => ("mate", "forced mate"),
            Self::HangingPiece => ("hangingPiece", "hanging piece"),
            Self::Fork => ("fork", "fork"),
            Self::Skewer => ("skewer", "skewer"),
            Self::DiscoveredAttack => ("discoveredAttack", "discovered attack"),
            Self::TrappedPiece => ("trappedPiece", "trapped piece"),
            Self::Pin => ("pin", "pin"),
            Self::Promotion => ("promotion", "promotion"),
        }
    }
}

impl fmt::Display for Motif {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.names().1)
    }
}

/// Where in a line a motif appears.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tactic {
    pub motif: Motif,
    /// The index in the line of the attacker's move that makes it.
    pub ply: usize,
    /// The men that it is aimed at, as they stand after that move; for a
    /// hanging piece, before it.
    pub targets: Vec<Square>,
}

impl Tactic {
    /// Lichess's theme names: the motif's own and, for a mate, `mateIn1` to `mateIn5` (or more).
    pub fn themes(&self) -> Vec<String> {
        let length =
            (self.motif == Motif::Mate).then(|| format!("mateIn{}", (self.ply / 2 + 1).min(5)));
        [self.motif.theme().to_owned()]
            .into_iter()
            .chain(length)
            .collect()
    }
}

/// One move of a line.
struct Step {
    before: Chess,
    mv: Move,
    after: Chess,
}

/// The tactics of the side to move, the most telling first. `line` is legal and
/// ends with that side's last move; `previous` is the move that led to `position`.
pub fn tactics(position: &Chess, previous: Option<Move>, line: &[Move]) -> Vec<Tactic> {
    let mut position = position.clone();
    let steps: Vec<Step> = line
        .iter()
        .map(|&mv| {
            let next = after(&position, mv);
            Step {
                before: std::mem::replace(&mut position, next.clone()),
                mv,
                after: next,
            }
        })
        .collect();
    let scan = |motif, pattern: &dyn Fn(&[Step]) -> Option<Vec<Square>>| {
        (0..steps.len()).step_by(2).find_map(|ply| {
            Some(Tactic {
                motif,
                ply,
                targets: pattern(&steps[ply..])?,
            })
        })
    };
    let hanging = patterns::hanging_piece(&steps, previous);
    [
        scan(Motif::BackRankMate, &patterns::back_rank_mate),
        scan(Motif::Mate, &|steps| {
            steps[0].after.is_checkmate().then(Vec::new)
        }),
        hanging.map(|square| Tactic {
            motif: Motif::HangingPiece,
            ply: 0,
            targets: vec![square],
        }),
        scan(Motif::Fork, &patterns::fork),
        scan(Motif::Skewer, &patterns::skewer),
        scan(Motif::DiscoveredAttack, &patterns::discovered_attack),
        scan(Motif::TrappedPiece, &patterns::trapped_piece),
        scan(Motif::Pin, &patterns::pin),
        scan(Motif::Promotion, &|steps| {
            steps[0].mv.is_promotion().then(Vec::new)
        }),
    ]
    .into_iter()
    .flatten()
    .collect()
}
