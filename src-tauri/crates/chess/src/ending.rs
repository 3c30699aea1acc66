//! The rules that end a game without anyone's say.

use shakmaty::Position;

use crate::{Game, PositionKey};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardEnding {
    Checkmate,
    Stalemate,
    InsufficientMaterial,
    Repetition,
    FiftyMoves,
}

impl Game {
    /// Repetition and the fifty moves end a game at once, as they do online: nobody has to claim.
    pub fn board_ending(&self) -> Option<BoardEnding> {
        let position = self.final_position();
        let last = PositionKey::of(&position);
        let reversible = self
            .plies
            .len()
            .saturating_sub(position.halfmoves() as usize);
        let seen_before = self
            .positions()
            .skip(reversible)
            .filter(|(earlier, _)| PositionKey::of(earlier) == last);
        if position.is_checkmate() {
            Some(BoardEnding::Checkmate)
        } else if position.is_stalemate() {
            Some(BoardEnding::Stalemate)
        } else if position.is_insufficient_material() {
            Some(BoardEnding::InsufficientMaterial)
        } else if seen_before.count() >= 2 {
            Some(BoardEnding::Repetition)
        } else {
            (position.halfmoves() >= 100).then_some(BoardEnding::FiftyMoves)
        }
    }
}
