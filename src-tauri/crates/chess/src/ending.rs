//! The rules that end a game without anyone's say.

use shakmaty::{Chess, Position};

use crate::{Game, PositionKey};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardEnding {
    Checkmate,
    Stalemate,
    InsufficientMaterial,
    Repetition,
    FiftyMoves,
}

impl BoardEnding {
    /// `earlier` are the game's other positions, the latest first.
    pub fn of<'a>(position: &Chess, earlier: impl Iterator<Item = &'a Chess>) -> Option<Self> {
        let key = PositionKey::of(position);
        let reversible = earlier.take(position.halfmoves() as usize);
        if position.is_checkmate() {
            Some(Self::Checkmate)
        } else if position.is_stalemate() {
            Some(Self::Stalemate)
        } else if position.is_insufficient_material() {
            Some(Self::InsufficientMaterial)
        } else if reversible
            .filter(|earlier| PositionKey::of(earlier) == key)
            .count()
            >= 2
        {
            Some(Self::Repetition)
        } else {
            (position.halfmoves() >= 100).then_some(Self::FiftyMoves)
        }
    }
}

impl Game {
    /// Repetition and the fifty moves end a game at once, as they do online: nobody has to claim.
    pub fn board_ending(&self) -> Option<BoardEnding> {
        let earlier: Vec<_> = self.positions().map(|(position, _)| position).collect();
        BoardEnding::of(&self.final_position(), earlier.iter().rev())
    }
}
