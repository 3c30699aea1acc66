//! The user's Syzygy files, which know the result of an ending.

use std::{cmp::Ordering, fmt, io, path::Path};

use shakmaty::{Chess, Move, Position};
use shakmaty_syzygy::{AmbiguousWdl, Tablebase};

use crate::material::after;

#[derive(Debug, thiserror::Error)]
pub enum TablebasesError {
    #[error("the folder of Syzygy files cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("the folder has no Syzygy files (.rtbw and .rtbz)")]
    Empty,
}

pub struct Tablebases(Tablebase<Chess>);

impl Tablebases {
    pub fn open(folder: &Path) -> Result<Self, TablebasesError> {
        let mut tables = Tablebase::new();
        match tables.add_directory(folder)? {
            0 => Err(TablebasesError::Empty),
            _ => Ok(Self(tables)),
        }
    }

    /// Whether the side to move wins, draws or loses under the fifty-move rule, if the files know.
    pub fn result(&self, position: &Chess) -> Option<Ordering> {
        (position.board().occupied().count() <= self.0.max_pieces()).then_some(())?;
        Some(match self.0.probe_wdl(position).ok()? {
            AmbiguousWdl::Win | AmbiguousWdl::MaybeWin => Ordering::Greater,
            AmbiguousWdl::Loss | AmbiguousWdl::MaybeLoss => Ordering::Less,
            _ => Ordering::Equal,
        })
    }

    /// A move that keeps the result, if `proposed` does not.
    pub fn correction(&self, position: &Chess, proposed: Move) -> Option<Move> {
        let is_kept =
            self.result(&after(position, proposed))?.reverse() == self.result(position)?;
        let best = (!is_kept).then(|| self.0.best_move(position).ok())??;
        best.map(|(mv, _)| mv)
    }
}

impl fmt::Debug for Tablebases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tablebases of up to {} men", self.0.max_pieces())
    }
}
