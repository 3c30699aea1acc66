//! Who attacks what on one board.

use copychess_chess::role_at;
use shakmaty::{Bitboard, Board, ByColor, ByRole, Color, Piece, Role, Square, attacks};

use super::exchange::{VALUES, value};

/// The reach of one side's pieces.
#[derive(Default)]
pub struct Reach {
    pub by_role: ByRole<Bitboard>,
    pub once: Bitboard,
    pub twice: Bitboard,
}

impl Reach {
    #[inline(always)]
    fn of(board: &Board, side: Color) -> Self {
        let mut reach = Self::default();
        let own = board.by_color(side);
        let ahead = advanced(board.pawns() & own, side);
        reach.add(Role::Pawn, Bitboard((ahead.0 & !FILE_A) >> 1));
        reach.add(Role::Pawn, Bitboard((ahead.0 << 1) & !FILE_A));
        // Sliders see through their own kind, so that a battery attacks twice.
        let blockers = [board.bishops_and_queens(), board.rooks_and_queens()]
            .map(|sliders| board.occupied() ^ (sliders & own));
        each_reach(board, side, blockers, |role, _, squares| {
            reach.add(role, squares);
        });
        reach.add(Role::King, attacks::king_attacks(king(board, side)));
        reach
    }

    #[inline(always)]
    fn add(&mut self, role: Role, squares: Bitboard) {
        self.twice |= self.once & squares;
        self.once |= squares;
        self.by_role[role] |= squares;
    }

    /// The squares reached by pieces worth less than `role`.
    pub fn below(&self, role: Role) -> Bitboard {
        let reach = &self.by_role;
        match role {
            Role::Pawn => Bitboard::EMPTY,
            Role::Knight | Role::Bishop => reach.pawn,
            Role::Rook => reach.pawn | reach.knight | reach.bishop,
            Role::Queen => reach.pawn | reach.knight | reach.bishop | reach.rook,
            Role::King => self.once,
        }
    }
}

pub struct AttackMaps {
    pub reach: ByColor<Reach>,
}

impl AttackMaps {
    #[inline(always)]
    pub fn of(board: &Board) -> Self {
        Self {
            reach: ByColor {
                white: Reach::of(board, Color::White),
                black: Reach::of(board, Color::Black),
            },
        }
    }

    /// The pieces of `side` that the other could win, with what each would cost.
    pub fn en_prise(
        &self,
        board: &Board,
        side: Color,
    ) -> impl Iterator<Item = (Square, Role, i32)> {
        let own = &self.reach[side];
        self.exposed(board, side)
            .into_iter()
            .filter_map(move |square| {
                let role = role_at(board, square)?;
                let loss = match own.once.contains(square) {
                    true => VALUES.see_on(board, square, !side, board.occupied(), role),
                    false => value(role),
                };
                (loss > 0).then_some((square, role, loss))
            })
    }

    /// The pieces of `side` that are attacked by a cheaper one, twice, or without a guard.
    #[inline(always)]
    pub fn exposed(&self, board: &Board, side: Color) -> Bitboard {
        let (own, other) = (&self.reach[side], &self.reach[!side]);
        let outnumbered = (other.once & !own.once) | other.twice;
        (board.by_color(side) & !board.kings() & outnumbered) | self.harassed(board, side)
    }

    /// The pieces of `side` that are attacked by a cheaper one.
    #[inline(always)]
    pub fn harassed(&self, board: &Board, side: Color) -> Bitboard {
        let of_role = |role| board.by_role(role) & self.reach[!side].below(role);
        let minors = of_role(Role::Knight) | of_role(Role::Bishop);
        (minors | of_role(Role::Rook) | of_role(Role::Queen)) & board.by_color(side)
    }

    /// The squares where a piece that reaches them would not simply be taken.
    pub fn safe_for(&self, board: &Board, side: Color, role: Role) -> Bitboard {
        let (own, other) = (&self.reach[side], &self.reach[!side]);
        !(board.by_color(side) | other.below(role) | (other.once & !own.twice))
    }

    /// The other side's pieces that `role` would threaten by attacking them.
    pub fn targets(&self, board: &Board, side: Color, role: Role) -> Bitboard {
        let dearer = match role {
            Role::Pawn => !board.pawns(),
            Role::Knight | Role::Bishop => board.rooks_and_queens() | board.kings(),
            Role::Rook => board.queens() | board.kings(),
            Role::Queen | Role::King => board.kings(),
        };
        board.by_color(!side) & (dearer | !self.reach[!side].once)
    }
}

/// Visits each knight, bishop, rook and queen of `side` with its reach, where `diagonal` and
/// `straight` block the sliders. A missing one of the usual seven is visited with an empty reach,
/// which costs less than a mispredicted branch.
#[inline(always)]
pub fn each_reach(
    board: &Board,
    side: Color,
    [diagonal, straight]: [Bitboard; 2],
    mut visit: impl FnMut(Role, Square, Bitboard),
) {
    macro_rules! of_role {
        ($role:expr, $usual:literal, $reach:expr) => {
            let mut left = (board.by_role($role) & board.by_color(side)).0;
            loop {
                for _ in 0..$usual {
                    let from = Square::new(left.trailing_zeros() % 64);
                    visit($role, from, $reach(from) & all_if(left != 0));
                    left &= left.wrapping_sub(1);
                }
                if left == 0 {
                    break;
                }
            }
        };
    }
    let bishop = |from| attacks::bishop_attacks(from, diagonal);
    let rook = |from| attacks::rook_attacks(from, straight);
    let queen = |from| bishop(from) | rook(from);
    of_role!(Role::Knight, 2, attacks::knight_attacks);
    of_role!(Role::Bishop, 2, bishop);
    of_role!(Role::Rook, 2, rook);
    of_role!(Role::Queen, 1, queen);
}

#[inline(always)]
pub fn all_if(holds: bool) -> Bitboard {
    Bitboard(u64::from(holds).wrapping_neg())
}

const FILE_A: u64 = 0x0101_0101_0101_0101;

/// `squares`, one rank further from the home of `side`.
pub fn advanced(squares: Bitboard, side: Color) -> Bitboard {
    Bitboard(side.fold_wb(squares.0 << 8, squares.0 >> 8))
}

/// The squares one file to either side of `squares`.
pub fn beside(squares: Bitboard) -> Bitboard {
    Bitboard(((squares.0 & !FILE_A) >> 1) | ((squares.0 << 1) & !FILE_A))
}

/// All squares in front of `squares`, as `side` sees it.
pub fn in_front(squares: Bitboard, side: Color) -> Bitboard {
    let first = advanced(squares, side).0;
    let filled = [8, 16, 32]
        .into_iter()
        .fold(first, |set, by| set | side.fold_wb(set << by, set >> by));
    Bitboard(filled)
}

/// The squares on which a pawn of `side` would be passed.
pub fn passed_squares(board: &Board, side: Color) -> Bitboard {
    let barred = in_front(board.pawns() & board.by_color(!side), !side);
    !(barred | beside(barred))
}

/// The lone pieces, of either side, between `target` and a slider of `attacker`.
pub fn screens(board: &Board, target: Square, attacker: Color) -> Bitboard {
    let sliders = (attacks::rook_attacks(target, Bitboard::EMPTY) & board.rooks_and_queens())
        | (attacks::bishop_attacks(target, Bitboard::EMPTY) & board.bishops_and_queens());
    (sliders & board.by_color(attacker))
        .into_iter()
        .map(|slider| attacks::between(target, slider) & board.occupied())
        .filter(|between| !between.more_than_one())
        .fold(Bitboard::EMPTY, |all, screen| all | screen)
}

/// The king of `side`; every legal position has one.
pub fn king(board: &Board, side: Color) -> Square {
    Square::new((board.kings() & board.by_color(side)).0.trailing_zeros() % 64)
}

/// The squares from which `role`, of `side`, attacks the other king.
pub fn checking_squares(board: &Board, side: Color, role: Role) -> Bitboard {
    reach_from(king(board, !side), role.of(!side), board.occupied())
}

/// [`attacks::attacks`], inlined: the search calls it at every node.
#[inline(always)]
pub fn reach_from(square: Square, piece: Piece, occupied: Bitboard) -> Bitboard {
    match piece.role {
        Role::Pawn => attacks::pawn_attacks(piece.color, square),
        Role::Knight => attacks::knight_attacks(square),
        Role::Bishop => attacks::bishop_attacks(square, occupied),
        Role::Rook => attacks::rook_attacks(square, occupied),
        Role::Queen => attacks::queen_attacks(square, occupied),
        Role::King => attacks::king_attacks(square),
    }
}
