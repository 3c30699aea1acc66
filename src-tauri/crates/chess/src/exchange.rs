//! Piece values and static exchange evaluation (SEE).

use std::hint::select_unpredictable;

use shakmaty::{Bitboard, Board, Color, Move, Role, Square};

/// From the pawn to the king, which outweighs everything else together. Minor pieces are equal,
/// so that trading them reads as even.
#[derive(Clone, Copy, Debug)]
pub struct PieceValues([i32; 6]);

impl PieceValues {
    pub const PAWNS: Self = Self([1, 3, 3, 5, 9, 99]);
    pub const CENTIPAWNS: Self = Self([100, 300, 300, 500, 900, 20_000]);

    #[inline]
    pub const fn of(&self, role: Role) -> i32 {
        self.0[role as usize - 1]
    }

    /// The material that `mv` wins outright.
    #[inline]
    pub fn gain(&self, mv: Move) -> i32 {
        let promoted = |role| self.of(role) - self.of(Role::Pawn);
        mv.capture().map_or(0, |role| self.of(role)) + mv.promotion().map_or(0, promoted)
    }

    /// What `mv` wins or loses if both sides go on capturing on its square for as long as that
    /// pays. Pins are ignored.
    #[inline]
    pub fn see(&self, board: &Board, mover: Color, mv: Move) -> i32 {
        let (Some(from), false) = (mv.from(), mv.is_castle()) else {
            return 0;
        };
        let standing = mv.promotion().unwrap_or(mv.role());
        let occupied = board.occupied().without(from);
        self.gain(mv) - self.see_on(board, mv.to(), !mover, occupied, standing)
    }

    /// Whether [`Self::see`] is at least 0, which is mostly known before the exchange ends.
    #[inline(always)]
    pub fn loses_nothing(&self, board: &Board, mover: Color, mv: Move) -> bool {
        let (Some(from), false) = (mv.from(), mv.is_castle()) else {
            return true;
        };
        // The most that `side`, which has just captured, can lose and still have its way.
        let (mut side, mut margin) = (mover, self.gain(mv));
        let mut standing = mv.promotion().unwrap_or(mv.role());
        let mut occupied = board.occupied().without(from);
        while self.of(standing) > margin {
            let attackers = board.attacks_to(mv.to(), !side, occupied) & occupied;
            let Some((role, from)) = least_valuable(board, attackers) else {
                break;
            };
            margin = self.of(standing) - margin - 1;
            (side, standing, occupied) = (!side, role, occupied.without(from));
        }
        side == mover
    }

    /// What `side` wins by starting captures on `square`, where `victim` stands; it may decline.
    #[inline]
    pub fn see_on(
        &self,
        board: &Board,
        square: Square,
        side: Color,
        occupied: Bitboard,
        victim: Role,
    ) -> i32 {
        let attackers = board.attacks_to(square, side, occupied) & occupied;
        least_valuable(board, attackers).map_or(0, |(role, from)| {
            let recapture = self.see_on(board, square, !side, occupied.without(from), role);
            (self.of(victim) - recapture).max(0)
        })
    }
}

#[inline]
pub fn least_valuable(board: &Board, pieces: Bitboard) -> Option<(Role, Square)> {
    let cheaper = |least, &role| {
        let of_role = pieces & board.by_role(role);
        select_unpredictable(of_role.any(), of_role, least)
    };
    let square = Role::ALL.iter().rfold(Bitboard::EMPTY, cheaper).first()?;
    Some((role_at(board, square)?, square))
}

/// [`Board::role_at`] without branches, which a search would mispredict.
#[inline(always)]
pub fn role_at(board: &Board, square: Square) -> Option<Role> {
    use Role::*;
    const ROLES: [Option<Role>; 8] = [
        None,
        Some(Pawn),
        Some(Knight),
        Some(Bishop),
        Some(Rook),
        Some(Queen),
        Some(King),
        None,
    ];
    let bit = |squares: Bitboard| usize::from(squares.contains(square));
    let ones = bit(board.pawns() | board.bishops_and_queens());
    let twos = bit(board.knights() | board.bishops() | board.kings());
    let fours = bit(board.rooks_and_queens() | board.kings());
    ROLES[ones | twos << 1 | fours << 2]
}
