use std::{fmt, ops::Neg};

use copychess_chess::Eval;

/// The slope of Lichess's curve from centipawns to winning chances.
const WIN_SLOPE: f32 = 0.003_682_08;
const DECIDED: i32 = 1000;

/// How good a position is for one side; `-score` is the other side's view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Centipawns(i32),
    /// Gives mate in this many moves; 0 when it is on the board.
    Mates(u32),
    /// Is mated in this many moves.
    Mated(u32),
}

impl Score {
    /// Centipawns within ±1000, a forced mate counting as the bound.
    pub fn clamped(self) -> i32 {
        match self {
            Self::Centipawns(centipawns) => centipawns.clamp(-DECIDED, DECIDED),
            Self::Mates(_) => DECIDED,
            Self::Mated(_) => -DECIDED,
        }
    }

    /// Lichess's winning chances, from 0 to 100.
    pub fn win_percent(self) -> f32 {
        100.0 / (1.0 + (-WIN_SLOPE * self.clamped() as f32).exp())
    }

    /// As a PGN evaluation, which has no form for a mate on the board.
    pub fn to_eval(self) -> Option<Eval> {
        match self {
            Self::Centipawns(centipawns) => Some(Eval::Centipawns(centipawns)),
            Self::Mates(0) | Self::Mated(0) => None,
            Self::Mates(moves) => Some(Eval::Mate(moves as i32)),
            Self::Mated(moves) => Some(Eval::Mate(-(moves as i32))),
        }
    }

    pub(crate) fn from_mate(moves: i32) -> Self {
        if moves > 0 {
            Self::Mates(moves.unsigned_abs())
        } else {
            Self::Mated(moves.unsigned_abs())
        }
    }
}

impl From<Eval> for Score {
    fn from(eval: Eval) -> Self {
        match eval {
            Eval::Centipawns(centipawns) => Self::Centipawns(centipawns),
            Eval::Mate(moves) => Self::from_mate(moves),
        }
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Centipawns(centipawns) => Self::Centipawns(centipawns.saturating_neg()),
            Self::Mates(moves) => Self::Mated(moves),
            Self::Mated(moves) => Self::Mates(moves),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Centipawns(-4..=4) => f.write_str("0.0"),
            Self::Centipawns(centipawns) => write!(f, "{:+.1}", *centipawns as f32 / 100.0),
            Self::Mates(0) | Self::Mated(0) => f.write_str("#"),
            Self::Mates(moves) => write!(f, "#{moves}"),
            Self::Mated(moves) => write!(f, "#-{moves}"),
        }
    }
}
