//! A move as loosely as people write, type or say it.

mod letters;
mod parse;

use shakmaty::{CastlingSide, Chess, File, Move, Position, Rank, Role, Square};

pub use self::{
    letters::PieceLetters,
    parse::{is_dash, is_move_char, split_marks},
};

/// What is known of a move. The default says nothing, and fits every move but castling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MovePattern {
    /// With this, nothing else counts.
    pub castles: Option<CastlingSide>,
    pub role: Option<Role>,
    pub from: SquarePattern,
    pub to: SquarePattern,
    /// People mark captures wrongly, so this counts only where the squares leave the move open.
    pub captures: bool,
    pub victim: Option<Role>,
    pub promotion: Option<Role>,
}

/// A square, a file, a rank or anywhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SquarePattern {
    pub file: Option<File>,
    pub rank: Option<Rank>,
}

impl SquarePattern {
    pub fn square(self) -> Option<Square> {
        Some(Square::from_coords(self.file?, self.rank?))
    }

    pub fn allows(self, square: Square) -> bool {
        self.file.is_none_or(|file| file == square.file())
            && self.rank.is_none_or(|rank| rank == square.rank())
    }
}

impl From<Square> for SquarePattern {
    fn from(square: Square) -> Self {
        Self {
            file: Some(square.file()),
            rank: Some(square.rank()),
        }
    }
}

impl MovePattern {
    /// The legal moves that fit.
    pub fn matches(&self, position: &Chess) -> Vec<Move> {
        if let Some(side) = self.castling_side(position) {
            return position.castling_moves(side).to_vec();
        }
        let moves = position.legal_moves().into_iter();
        moves.filter(|&mv| self.fits(mv)).collect()
    }

    /// The castling that is meant, legal or not: by name, as `e1g1`, or as some engines' `e1h1`.
    pub fn castling_side(&self, position: &Chess) -> Option<CastlingSide> {
        let rank = position.turn().backrank();
        let home = Square::from_coords(File::E, rank);
        let by_king = self.from.square() == Some(home)
            && position.our(Role::King).contains(home)
            && self.role.is_none_or(|role| role == Role::King)
            && self.to.rank == Some(rank)
            && self.promotion.is_none();
        match self.to.file {
            Some(File::G | File::H) if by_king => Some(CastlingSide::KingSide),
            Some(File::C | File::A) if by_king => Some(CastlingSide::QueenSide),
            _ => self.castles,
        }
    }

    /// Whether a pawn is meant to go straight ahead: `e4` is never `dxe4`.
    pub fn is_push(&self) -> bool {
        (self.from.file).map_or(!self.captures, |file| Some(file) == self.to.file)
    }

    fn fits(&self, mv: Move) -> bool {
        let is_pawn_to_file = self.role == Some(Role::Pawn) && self.to.file.is_some();
        let fits_capture = if is_pawn_to_file && self.victim.is_none() {
            mv.is_capture() != self.is_push()
        } else {
            mv.is_capture() || !self.captures || self.to.square().is_some()
        };
        !mv.is_castle()
            && fits_capture
            && self.role.is_none_or(|role| role == mv.role())
            && mv.from().is_some_and(|from| self.from.allows(from))
            && self.to.allows(mv.to())
            && self.victim.is_none_or(|role| Some(role) == mv.capture())
            && (self.promotion).is_none_or(|role| Some(role) == mv.promotion())
    }
}
