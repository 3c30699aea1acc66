//! What the evaluation looks at. Each constant is where a group of weights starts.

use shakmaty::{
    Bitboard, Board, ByColor, ByRole, Chess, Color, File, Position, Role, Square, attacks,
};

const MATERIAL: usize = 0;
const PLACEMENT: usize = MATERIAL + 6;
const MOBILITY: usize = PLACEMENT + 6 * 64;
const PASSED: usize = MOBILITY + 4 * 28;
const PASSED_FREE: usize = PASSED + 8;
const PASSED_OWN_KING: usize = PASSED_FREE + 8;
const PASSED_THEIR_KING: usize = PASSED_OWN_KING + 8;
const UNSTOPPABLE: usize = PASSED_THEIR_KING + 8;
const SUPPORTED: usize = UNSTOPPABLE + 1;
const PHALANX: usize = SUPPORTED + 8;
const ISOLATED: usize = PHALANX + 8;
const DOUBLED: usize = ISOLATED + 1;
const BISHOP_PAIR: usize = DOUBLED + 1;
const BISHOP_PAWNS: usize = BISHOP_PAIR + 1;
const OUTPOST: usize = BISHOP_PAWNS + 1;
const ROOK_FILE: usize = OUTPOST + 1;
const SHELTER: usize = ROOK_FILE + 2;
const STORM: usize = SHELTER + 8;
const CASTLING_RIGHTS: usize = STORM + 8;
const KING_ATTACKERS: usize = CASTLING_RIGHTS + 1;
const KING_WEAK_SQUARES: usize = KING_ATTACKERS + 2 * 5;
const SAFE_CHECK: usize = KING_WEAK_SQUARES + 2 * 6;
const THREAT: usize = SAFE_CHECK + 2 * 4;
pub const TEMPO: usize = THREAT + 2 * 4 * 5;
pub const TERM_COUNT: usize = TEMPO + 1;

const PIECES: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

/// Calls `add` with each term present and its count, Black's negative. It is inlined whole, to
/// get the instructions that its caller has chosen.
#[inline(always)]
pub fn terms(position: &Chess, add: &mut impl FnMut(usize, i32)) {
    let board = position.board();
    let mut sides = ByColor::new_with(|color| Side::new(board, color));
    for color in Color::ALL {
        let theirs = *sides.get(!color);
        let sign = color.fold_wb(1, -1);
        sides
            .get_mut(color)
            .pieces(board, &theirs, &mut |term, count| add(term, sign * count));
    }
    for color in Color::ALL {
        let (ours, theirs) = (sides.get(color), sides.get(!color));
        let sign = color.fold_wb(1, -1);
        let add = &mut |term, count| add(term, sign * count);
        let to_move = color == position.turn();
        ours.pawn_structure(board, theirs, to_move, add);
        ours.king_cover(theirs, add);
        ours.king_attack(board, theirs, to_move, add);
        ours.threats(board, theirs, to_move, add);
        add(
            CASTLING_RIGHTS,
            i32::from(position.castles().has_color(color)),
        );
        add(TEMPO, i32::from(to_move));
    }
}

#[derive(Clone, Copy)]
struct Side {
    color: Color,
    men: Bitboard,
    pawns: Bitboard,
    king: Square,
    attacks: ByRole<Bitboard>,
    /// By anything but the king.
    attacked: Bitboard,
    king_attackers: usize,
}

impl Side {
    fn new(board: &Board, color: Color) -> Self {
        let men = board.by_color(color);
        let pawns = men & board.pawns();
        let king = board.king_of(color).unwrap_or(Square::A1);
        let pawn = beside(pawns).shift(color.fold_wb(8, -8));
        let attacks = ByRole {
            pawn,
            king: attacks::king_attacks(king),
            ..ByRole::default()
        };
        Self {
            color,
            men,
            pawns,
            king,
            attacks,
            attacked: pawn,
            king_attackers: 0,
        }
    }

    fn rank(&self, square: Square) -> usize {
        self.color.relative_rank(square.rank()).to_usize()
    }

    fn covered(&self) -> Bitboard {
        self.attacked | self.attacks.king
    }

    /// The squares in front of `square` on its file.
    fn ahead(&self, square: Square) -> Bitboard {
        let index = square.to_u32();
        let beyond = self.color.fold_wb(!1 << index, (1 << index) - 1);
        Bitboard::from_file(square.file()) & Bitboard(beyond)
    }

    #[inline(always)]
    fn pieces(&mut self, board: &Board, theirs: &Self, add: &mut impl FnMut(usize, i32)) {
        let view = view(self.color, self.king);
        for (index, role) in Role::ALL.into_iter().enumerate() {
            let men = self.men & board.by_role(role);
            add(MATERIAL + index, men.count() as i32);
            men.for_each(|square| add(PLACEMENT + index * 64 + (square.to_usize() ^ view), 1));
        }
        let room = !(self.pawns | theirs.attacks.pawn).with(self.king);
        for (index, role) in PIECES.into_iter().enumerate() {
            for square in self.men & board.by_role(role) {
                let reach = reach(role, square, board);
                *self.attacks.get_mut(role) |= reach;
                self.attacked |= reach;
                self.king_attackers += usize::from(reach.intersects(theirs.attacks.king));
                add(MOBILITY + index * 28 + (reach & room).count(), 1);
                self.post(role, square, theirs, add);
            }
        }
        add(
            BISHOP_PAIR,
            i32::from((self.men & board.bishops()).more_than_one()),
        );
    }

    #[inline(always)]
    fn post(&self, role: Role, square: Square, theirs: &Self, add: &mut impl FnMut(usize, i32)) {
        let file = Bitboard::from_file(square.file());
        match role {
            Role::Knight if self.attacks.pawn.contains(square) => {
                add(
                    OUTPOST,
                    i32::from(beside(self.ahead(square)).is_disjoint(theirs.pawns)),
                );
            }
            Role::Bishop => {
                let shade = if square.is_dark() {
                    Bitboard::DARK_SQUARES
                } else {
                    Bitboard::LIGHT_SQUARES
                };
                add(BISHOP_PAWNS, (self.pawns & shade).count() as i32);
            }
            Role::Rook if file.is_disjoint(self.pawns) => {
                add(ROOK_FILE + usize::from(file.is_disjoint(theirs.pawns)), 1);
            }
            _ => {}
        }
    }

    #[inline(always)]
    fn pawn_structure(
        &self,
        board: &Board,
        theirs: &Self,
        to_move: bool,
        add: &mut impl FnMut(usize, i32),
    ) {
        (self.pawns & self.attacks.pawn).for_each(|pawn| add(SUPPORTED + self.rank(pawn), 1));
        (self.pawns & beside(self.pawns)).for_each(|pawn| add(PHALANX + self.rank(pawn), 1));
        for pawn in self.pawns {
            let (rank, path) = (self.rank(pawn), self.ahead(pawn));
            add(
                ISOLATED,
                i32::from(beside(Bitboard::from_file(pawn.file())).is_disjoint(self.pawns)),
            );
            if path.intersects(self.pawns) {
                add(DOUBLED, 1);
            } else if (path | beside(path)).is_disjoint(theirs.pawns) {
                add(PASSED + rank, 1);
                let stop = pawn.offset(self.color.fold_wb(8, -8)).unwrap_or(pawn);
                add(
                    PASSED_FREE + rank,
                    i32::from(!(board.occupied() | theirs.covered()).contains(stop)),
                );
                let urgency = rank.saturating_sub(2) as i32;
                add(PASSED_OWN_KING + self.king.distance(stop) as usize, urgency);
                add(
                    PASSED_THEIR_KING + theirs.king.distance(stop) as usize,
                    urgency,
                );
                let queening = Square::from_coords(pawn.file(), (!self.color).backrank());
                let outruns =
                    theirs.king.distance(queening) as usize + usize::from(to_move) > 8 - rank;
                add(
                    UNSTOPPABLE,
                    i32::from(outruns && theirs.men == theirs.pawns.with(theirs.king)),
                );
            }
        }
    }

    #[inline(always)]
    fn king_cover(&self, theirs: &Self, add: &mut impl FnMut(usize, i32)) {
        let king = Bitboard::from_square(self.king);
        for square in king | beside(king) {
            let file = self.ahead(square).with(square);
            for (group, pawns) in [(SHELTER, self.pawns & file), (STORM, theirs.pawns & file)] {
                let nearest = self.color.fold_wb(pawns.first(), pawns.last());
                add(group + nearest.map_or(0, |pawn| self.rank(pawn)), 1);
            }
        }
    }

    #[inline(always)]
    fn king_attack(
        &self,
        board: &Board,
        theirs: &Self,
        to_move: bool,
        add: &mut impl FnMut(usize, i32),
    ) {
        let queen = usize::from(self.men.intersects(board.queens()));
        add(KING_ATTACKERS + queen * 5 + self.king_attackers.min(4), 1);
        let weak = theirs.attacks.king & self.attacked & !theirs.attacked;
        add(KING_WEAK_SQUARES + queen * 6 + weak.count().min(5), 1);
        let safe = !(self.men | theirs.covered());
        for (index, role) in PIECES.into_iter().enumerate() {
            let checks = reach(role, theirs.king, board);
            let count = (checks & safe & *self.attacks.get(role)).count();
            add(SAFE_CHECK + usize::from(to_move) * 4 + index, count as i32);
        }
    }

    #[inline(always)]
    fn threats(
        &self,
        board: &Board,
        theirs: &Self,
        to_move: bool,
        add: &mut impl FnMut(usize, i32),
    ) {
        let ByRole {
            pawn,
            knight,
            bishop,
            rook,
            ..
        } = self.attacks;
        let kinds = [
            pawn,
            knight | bishop,
            rook,
            self.covered() & !theirs.covered(),
        ];
        for (kind, attacked) in kinds.into_iter().enumerate() {
            for victim in (attacked & theirs.men.without(theirs.king))
                .into_iter()
                .filter_map(|at| board.role_at(at))
            {
                add(
                    THREAT + (usize::from(to_move) * 4 + kind) * 5 + victim as usize - 1,
                    1,
                );
            }
        }
    }
}

/// The bits of a square to flip, to see it from `side`'s own end with its `king` on the right.
#[inline(always)]
pub(super) fn view(side: Color, king: Square) -> usize {
    side.fold_wb(0, 56) ^ if king.file() < File::E { 7 } else { 0 }
}

/// What one of [`PIECES`] attacks from `square`. shakmaty's own for any piece is not inlined.
#[inline(always)]
fn reach(role: Role, square: Square, board: &Board) -> Bitboard {
    match role {
        Role::Knight => attacks::knight_attacks(square),
        Role::Bishop => attacks::bishop_attacks(square, board.occupied()),
        Role::Rook => attacks::rook_attacks(square, board.occupied()),
        _ => attacks::queen_attacks(square, board.occupied()),
    }
}

/// The squares to the left and right of `squares`.
fn beside(squares: Bitboard) -> Bitboard {
    squares.without(File::A).shift(-1) | squares.without(File::H).shift(1)
}
