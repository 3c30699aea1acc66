//! A labelled position, packed small: training holds some hundred million.

use copychess_engine::nnue::{View, stage};
use shakmaty::{Bitboard, Board, Color, Piece, Role, Square};

/// White is to move.
#[derive(Clone, Copy)]
#[repr(C, packed(2))]
pub struct Sample {
    occupied: u64,
    /// Four bits for each man, in the order of the squares.
    men: u128,
    kings: [Square; 2],
    value: i16,
}

impl Sample {
    /// `board` has 32 men at most, and `value` is for the side to move.
    pub fn new(board: &Board, turn: Color, value: i32) -> Self {
        let board = turn.fold_wb(board.clone(), board.clone().into_mirrored());
        let code = |piece: Piece| (piece.role as u128 - 1) << 1 | piece.color as u128;
        Self {
            occupied: board.occupied().0,
            men: (board.iter().rev()).fold(0, |men, (_, piece)| men << 4 | code(piece)),
            kings: Color::ALL.map(|side| board.king_of(side).unwrap_or(Square::A1)),
            value: value.clamp(-8_000, 8_000) as i16,
        }
    }

    pub fn value(&self) -> f32 {
        self.value.into()
    }

    #[inline(always)]
    pub fn stage(&self) -> usize {
        stage(self.occupied.count_ones() as usize)
    }

    /// Samples that agree in this use the same weights.
    pub fn buckets(&self) -> [usize; 2] {
        self.views().map(View::bucket)
    }

    #[inline(always)]
    fn views(&self) -> [View; 2] {
        [0, 1].map(|side| View::new(Color::ALL[side], self.kings[side]))
    }

    /// Writes the inputs of the side to move and of the other, and returns how many each has.
    #[inline(always)]
    pub fn inputs(&self, inputs: &mut [[u16; 32]; 2]) -> usize {
        let views = self.views();
        let (mut men, mut count) = (self.men, 0);
        for square in Bitboard(self.occupied) {
            let piece = Role::ALL[men as usize >> 1 & 7].of(Color::from_white(men & 1 == 1));
            for (inputs, view) in inputs.iter_mut().zip(views) {
                inputs[count] = view.input(square, piece) as u16;
            }
            (men, count) = (men >> 4, count + 1);
        }
        count
    }
}
