//! The layout of the embedding table: which rows stand for which feature.

use super::context::{MATERIAL_CLASSES, OFFSETS};

/// A block of rows, one for each combination of `N` small values.
pub struct Feature<const N: usize> {
    first_row: usize,
    sizes: [usize; N],
}

impl<const N: usize> Feature<N> {
    const fn end(&self) -> usize {
        let (mut rows, mut axis) = (1, 0);
        while axis < N {
            rows *= self.sizes[axis];
            axis += 1;
        }
        self.first_row + rows
    }

    /// A value past the end of its axis counts as the last, as counts do.
    #[inline]
    pub fn row(&self, values: [usize; N]) -> u16 {
        let within = |index, (value, size): (usize, usize)| index * size + value.min(size - 1);
        (self.first_row + values.into_iter().zip(self.sizes).fold(0, within)) as u16
    }
}

/// Appends the row of a feature, given its values as numbers or flags.
macro_rules! note {
    ($rows:expr, $feature:ident $(, $value:expr)+) => {
        $rows.push($crate::features::rows::$feature.row([$(($value) as usize),+]))
    };
}
pub(super) use note;

macro_rules! layout {
    ($start:expr;) => { pub const ROWS: usize = $start; };
    ($start:expr; $name:ident $sizes:tt $($rest:tt)*) => {
        pub const $name: Feature<{ $sizes.len() }> = Feature { first_row: $start, sizes: $sizes };
        layout!($name.end(); $($rest)*);
    };
}

layout! { 0;
    // The global features.
    PIECE [12, 64]
    CASTLING [2, 2, 2]
    OFFICERS [2, 2, 3, 3]
    KINGS [3, 3, 3, 2]
    RECENT_TO [4, 6, 64]
    RECENT_FROM [2, 64]
    RECENT_CAPTURE [4, 6, 6]
    RATING [16]
    VENUE [4]
    PACE [7]
    TIME_LEFT [2, 10]
    THINK [2, 8]
    PLY [16, 2]
    BALANCE [MATERIAL_CLASSES, 3]
    DANGER [7, 7, 2]
    // Where a move goes.
    FROM [6, 64]
    TO [6, 64, 3]
    PATH [4, 64, 64]
    STEP [6, OFFSETS]
    TO_BY_KING_WING [2, 6, 64, 3]
    TO_FROM_LANDMARK [4, 6, OFFSETS]
    FROM_FROM_LANDMARK [2, 6, OFFSETS]
    NEAR_TO [6, 12, 49]
    NEAR_FROM [6, 12, 25]
    FILE_PAWNS [2, 6, 3, 3]
    FOOTING [6, 2, 2, 2]
    PAWN_MOVE [8, 2, 2, 2, 3]
    PAWN_DISTANCE [6, 4, 8, 3]
    PASSER_PATH [6, 2, 3, 3]
    AGE [6, 8, 2]
    // What a move does.
    KIND [6, 6, 2, 3]
    SPECIAL [8]
    CONTEST [2, 6, 7, 7, 3, 3]
    TOUCH [6, 12, 3, 2, 2, 2]
    XRAY [2, 3, 12, 12]
    UNCOVERED [12, 3, 2]
    EN_PRISE [12, 3, 6, 2, 2]
    PINNED [12, 2]
    EXITS [2, 6, 9]
    SAFE_CHECK [2, 4, 3]
    KING_RING [6, 4, 3]
    KING_FLIGHTS [2, 6, 3]
    RUNAWAY [2, 3]
    REPETITION [3, 3]
    TRADE [6, 3, MATERIAL_CLASSES]
    LAST_TURN [6, 2, 6, 3]
    SHALLOW_VALUES [MATERIAL_CLASSES, MATERIAL_CLASSES]
    DEEP_VALUES [MATERIAL_CLASSES, MATERIAL_CLASSES]
    BEHIND_BEST [7, 7]
    THREAT [6, 7, 2, 2]
    REPLY [6, 6, 2, 7]
    REFUTATION [6, 8, 3, 2]
    RANK [12]
}

const _: () = assert!(ROWS <= u16::MAX as usize);
