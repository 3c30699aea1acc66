//! What is worked out once for a position and shared by all its moves.

use shakmaty::{Bitboard, Board, Color, Piece, Position, Role, Square};

use super::{
    attack_maps::{AttackMaps, king},
    exchange::value,
};
use crate::position_context::{PositionContext, path};

/// The number of values of [`Context::offset`].
pub const OFFSETS: usize = 15 * 15;

/// The number of values of [`material_class`].
pub const MATERIAL_CLASSES: usize = 13;

/// A position from the mover's side of the board.
pub struct Context<'a> {
    pub position_context: &'a PositionContext,
    pub board: &'a Board,
    pub us: Color,
    pub maps: AttackMaps,
    pub our_king: Square,
    pub their_king: Square,
    /// Where each side's last move landed.
    pub their_last: Option<Square>,
    pub our_last: Option<Square>,
    /// What each piece, of either side, would cost if it were taken now.
    pub at_stake: [i16; 64],
    pub en_prise: Bitboard,
    /// Our piece with the most at stake.
    pub most_threatened: Option<Square>,
    /// The material of both sides, without pawns.
    pub non_pawn_material: i32,
    /// Our material less theirs.
    pub balance: i32,
}

impl<'a> Context<'a> {
    pub fn of(position_context: &'a PositionContext) -> Self {
        let (board, us) = (position_context.position.board(), position_context.mover());
        let maps = AttackMaps::of(board);
        let mut at_stake = [0; 64];
        let mut en_prise = Bitboard::EMPTY;
        for (square, _, loss) in maps.en_prise(board, us).chain(maps.en_prise(board, !us)) {
            at_stake[square as usize] = loss as i16;
            en_prise.add(square);
        }
        let landing = |age: usize| position_context.recent_moves[age].map(|mv| path(mv).1);
        Self {
            position_context,
            board,
            us,
            maps,
            our_king: king(board, us),
            their_king: king(board, !us),
            their_last: landing(0),
            our_last: landing(1),
            most_threatened: (en_prise & board.by_color(us))
                .into_iter()
                .max_by_key(|&square| at_stake[square as usize]),
            at_stake,
            en_prise,
            non_pawn_material: material(board, !board.pawns()),
            balance: material(board, board.by_color(us)) - material(board, board.by_color(!us)),
        }
    }

    /// 0 while most pieces are on, 1 in between, 2 in the endgame.
    pub fn phase(&self) -> usize {
        usize::from(self.non_pawn_material < 5000 || self.position_context.ply >= 30)
            + usize::from(self.non_pawn_material <= 2200)
    }

    pub fn stake(&self, square: Square) -> i32 {
        self.at_stake[square as usize].into()
    }

    /// The square's number with the mover's home rank at the bottom.
    pub fn square(&self, square: Square) -> usize {
        square as usize ^ self.us.fold_wb(0, 56)
    }

    pub fn rank(&self, square: Square) -> usize {
        self.square(square) / 8
    }

    pub fn oriented(&self, squares: Bitboard) -> u64 {
        self.us.fold_wb(squares, squares.flip_vertical()).0
    }

    /// 0 to 5 for our pieces, 6 to 11 for theirs.
    pub fn piece(&self, piece: Piece) -> usize {
        kind(piece.role) + 6 * usize::from(piece.color != self.us)
    }

    /// The files and ranks from `origin` to `target`.
    pub fn step(&self, origin: Square, target: Square) -> (i32, i32) {
        let (a, b) = (self.square(origin) as i32, self.square(target) as i32);
        (b % 8 - a % 8, b / 8 - a / 8)
    }

    pub fn offset(&self, origin: Square, target: Square) -> usize {
        let (files, ranks) = self.step(origin, target);
        ((ranks + 7) * 15 + files + 7) as usize
    }
}

fn material(board: &Board, squares: Bitboard) -> i32 {
    let worth = |role| value(role) * (board.by_role(role) & squares).count() as i32;
    Role::ALL[..5].iter().copied().map(worth).sum()
}

pub fn kind(role: Role) -> usize {
    role as usize - 1
}

/// 0 for none.
pub fn kind_or_none(role: Option<Role>) -> usize {
    role.map_or(0, |role| role as usize)
}

/// 0 for the queen's side, 1 for the centre, 2 for the king's side.
pub fn wing(square: Square) -> usize {
    [0, 0, 0, 1, 1, 2, 2, 2][square.file() as usize]
}

/// The number of `bounds` that `value` has reached.
pub fn class<T: PartialOrd>(value: T, bounds: &[T]) -> usize {
    bounds.iter().take_while(|bound| value >= **bound).count()
}

/// 0 for nothing, then a pawn, two, a piece, a rook, a queen, and 6 for mate.
pub fn size_class(centipawns: i32) -> usize {
    class(centipawns, &[50, 150, 250, 450, 750, 2500])
}

/// [`size_class`] with a sign: 6 is level.
pub fn material_class(centipawns: i32) -> usize {
    6 + size_class(centipawns) - size_class(-centipawns)
}

/// 0 for less, 1 for level, 2 for more.
pub fn sign_class(value: i32) -> usize {
    (value.signum() + 1) as usize
}
