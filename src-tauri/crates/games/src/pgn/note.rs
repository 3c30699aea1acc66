//! What a person should know about a game that was kept.

use std::fmt;

use copychess_chess::Game;

use super::{SkipReason, excerpt};
use crate::prelude::*;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// Players signal the result to an electronic board by putting the kings in the centre.
    KingsInCentre {
        number: u32,
        written: String,
    },
    /// PGN has no result for a game that both sides lost.
    NoWinner(String),
    AmbiguousDate(String),
    UnreadableDate(String),
    /// The main line is kept up to this fault, and the rest in a comment.
    CutShort(SkipReason),
    /// The main line ends in a null move or a remark, with no move after it.
    EndsAt(SkipReason),
    /// The variation is kept up to this fault.
    BadVariation(SkipReason),
    MoreBadVariations(usize),
    MovedVariations(usize),
    NoMainLine,
}

impl Note {
    /// Whether some lines are not as they were written.
    pub fn is_on_moves(&self) -> bool {
        matches!(
            self,
            Self::CutShort(_)
                | Self::EndsAt(_)
                | Self::BadVariation(_)
                | Self::MoreBadVariations(_)
                | Self::MovedVariations(_)
                | Self::NoMainLine
        )
    }

    pub(super) fn on_date(game: &Game) -> Option<Self> {
        let tag = game.tags.get("Date")?;
        if !tag.contains(|c: char| c.is_alphanumeric() && c != '0') || tag.get(4..5) == Some(".") {
            return None;
        }
        match game.date_readings().len() {
            0 => Some(Self::UnreadableDate(excerpt(tag))),
            1 => None,
            _ => Some(Self::AmbiguousDate(excerpt(tag))),
        }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const FIX: &str = "write it as year.month.day";
        match self {
            Self::KingsInCentre { number, written } => write!(
                f,
                "it ends before move {number}, {written}, which is illegal: an electronic board \
                 records that when the kings are put in the centre to show the result"
            ),
            Self::CutShort(fault) => write!(
                f,
                "it is cut short, as its {fault}; the rest is kept as a comment"
            ),
            Self::EndsAt(fault) => write!(f, "its {fault}, so the main line ends before it"),
            Self::MovedVariations(count) => write!(
                f,
                "variations that stood after the wrong move are put where they belong ({count})"
            ),
            Self::BadVariation(fault) => write!(f, "a variation is cut short, as its {fault}"),
            Self::MoreBadVariations(count) => {
                write!(f, "variations are cut short in more places ({count})")
            }
            Self::NoMainLine => {
                f.write_str("it has no moves outside its variations, so they are left out")
            }
            Self::NoWinner(result) => write!(f, "nobody won ({result}), so its result is *"),
            Self::AmbiguousDate(date) => write!(f, "its date, {date}, is ambiguous: {FIX}"),
            Self::UnreadableDate(date) => write!(f, "its date, {date}, cannot be read: {FIX}"),
        }
    }
}
