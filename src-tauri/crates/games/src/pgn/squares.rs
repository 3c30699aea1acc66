//! The squares in a written move, for PGN and for moves that are typed.

use shakmaty::{File, Rank, Square};

/// `[file][rank] file [rank]`: the `g1f3` of `Ng1f3`, or the `ed` of a pawn's capture.
#[derive(Clone, Copy, Debug)]
pub struct WrittenSquares {
    pub from_file: Option<File>,
    pub from_rank: Option<Rank>,
    pub to_file: File,
    pub to_rank: Option<Rank>,
}

impl WrittenSquares {
    /// Takes them off the end of `chars`, which has no signs for capture or check.
    pub fn pop(chars: &mut &[char]) -> Option<Self> {
        let to_rank = pop(chars, Rank::from_char);
        let to_file = pop(chars, File::from_char)?;
        let from_rank = pop(chars, Rank::from_char);
        Some(Self {
            from_file: pop(chars, File::from_char),
            from_rank,
            to_file,
            to_rank,
        })
    }

    pub fn origin(&self) -> Option<Square> {
        Some(Square::from_coords(self.from_file?, self.from_rank?))
    }

    pub fn target(&self) -> Option<Square> {
        Some(Square::from_coords(self.to_file, self.to_rank?))
    }

    pub fn allows_origin(&self, square: Square) -> bool {
        self.from_file.is_none_or(|file| file == square.file())
            && self.from_rank.is_none_or(|rank| rank == square.rank())
    }

    pub fn allows_target(&self, square: Square) -> bool {
        self.to_file == square.file() && self.to_rank.is_none_or(|rank| rank == square.rank())
    }
}

/// Takes the last character if `read` knows it.
pub(super) fn pop<T>(chars: &mut &[char], read: impl Fn(char) -> Option<T>) -> Option<T> {
    let (&last, rest) = chars.split_last()?;
    let value = read(last)?;
    *chars = rest;
    Some(value)
}
