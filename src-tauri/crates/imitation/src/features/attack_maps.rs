//! Who attacks what on one board.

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
    fn of(board: &Board, side: Color) -> Self {
        let mut reach = Self::default();
        let own = board.by_color(side);
        let ahead = advanced(board.pawns() & own, side);
        reach.add(Role::Pawn, Bitboard((ahead.0 & !FILE_A) >> 1));
        reach.add(Role::Pawn, Bitboard((ahead.0 << 1) & !FILE_A));
        for square in board.knights() & own {
            reach.add(Role::Knight, attacks::knight_attacks(square));
        }
        // Sliders see through their own kind, so that a battery attacks twice.
        let diagonal = board.bishops_and_queens() & own;
        let straight = board.rooks_and_queens() & own;
        let or_queen = |square, role| {
            if board.queens().contains(square) {
                Role::Queen
            } else {
                role
            }
        };
        for square in diagonal {
            reach.add(
                or_queen(square, Role::Bishop),
                attacks::bishop_attacks(square, board.occupied() ^ diagonal),
            );
        }
        for square in straight {
            reach.add(
                or_queen(square, Role::Rook),
                attacks::rook_attacks(square, board.occupied() ^ straight),
            );
        }
        reach.add(Role::King, attacks::king_attacks(king(board, side)));
        reach
    }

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
    pub fn of(board: &Board) -> Self {
        Self {
            reach: ByColor::new_with(|side| Reach::of(board, side)),
        }
    }

    /// The pieces of `side` that the other could win, with what each would cost.
    pub fn en_prise(
        &self,
        board: &Board,
        side: Color,
    ) -> impl Iterator<Item = (Square, Role, i32)> {
        let (own, other) = (&self.reach[side], &self.reach[!side]);
        let attacked = board.by_color(side) & other.once & !board.kings();
        attacked.into_iter().filter_map(move |square| {
            let role = board.role_at(square)?;
            let loss = if !own.once.contains(square) {
                value(role)
            } else if (other.twice | other.below(role)).contains(square) {
                VALUES.see_on(board, square, !side, board.occupied(), role)
            } else {
                0
            };
            (loss > 0).then_some((square, role, loss))
        })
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
    board.king_of(side).unwrap_or(Square::A1)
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
