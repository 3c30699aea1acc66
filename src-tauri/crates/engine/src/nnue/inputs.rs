//! The network's inputs: each man on its square, as seen from one side's king.

use shakmaty::{Board, Color, File, Piece, Square};

pub const KING_BUCKETS: usize = 5;
/// The inputs of one bucket.
pub const PLACEMENTS: usize = 2 * 6 * 64;
pub const INPUTS: usize = KING_BUCKETS * PLACEMENTS;
pub const STAGES: usize = 8;

/// How a side sees the board: from its own first rank, with its king on the left half.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct View {
    side: Color,
    flip: u8,
    bucket: u8,
}

impl View {
    pub const COUNT: usize = 2 * 2 * KING_BUCKETS;

    #[inline(always)]
    pub fn of(board: &Board, side: Color) -> Self {
        let king = (board.kings() & board.by_color(side)).first();
        Self::new(side, king.unwrap_or(Square::A1))
    }

    #[inline(always)]
    pub fn new(side: Color, king: Square) -> Self {
        let flip = side.fold_wb(0, 56) ^ if king.file() >= File::E { 7 } else { 0 };
        let bucket = match u8::from(king) ^ flip {
            0..2 => 0,
            2..8 => 1,
            8..16 => 2,
            16..32 => 3,
            _ => 4,
        };
        Self { side, flip, bucket }
    }

    #[inline(always)]
    pub fn bucket(self) -> usize {
        self.bucket.into()
    }

    /// Below [`View::COUNT`].
    #[inline(always)]
    pub fn index(self) -> usize {
        self.bucket() * 4 + self.side as usize * 2 + usize::from(self.flip & 1)
    }

    #[inline(always)]
    pub fn input(self, square: Square, piece: Piece) -> usize {
        let kind = 6 * usize::from(piece.color != self.side) + piece.role as usize - 1;
        let placement = kind * 64 + usize::from(u8::from(square) ^ self.flip);
        self.bucket() * PLACEMENTS + placement
    }
}

/// Which output weights apply when so many men are on the board.
#[inline(always)]
pub fn stage(men: usize) -> usize {
    (men.saturating_sub(1) / 4).min(STAGES - 1)
}
