//! The moves that the shallow search tries.
//!
//! Generating all legal moves and sifting them took half of the time of
//! training, so only the wanted ones are made, from masks. They may leave the
//! king in check, and never castle, underpromote or capture en passant.

use std::hint::select_unpredictable;

use copychess_chess::role_at;
use shakmaty::{Bitboard, Board, ByRole, Color, Move, Rank, Role, Square, attacks};

use super::{
    attack_maps::{
        AttackMaps, advanced, all_if, beside, checking_squares, each_reach, king, reach_from,
        screens,
    },
    exchange::{gain, value},
};

/// The pieces that attack the king of `side`.
#[inline(always)]
pub fn checkers(board: &Board, side: Color) -> Bitboard {
    board.attacks_to(king(board, side), !side, board.occupied())
}

/// None if the move leaves the king in check.
#[inline(always)]
pub fn play(board: &Board, us: Color, mv: Move) -> Option<Board> {
    let (from, to) = (mv.from()?, mv.to());
    let king = if mv.role() == Role::King {
        to
    } else {
        king(board, us)
    };
    let occupied = board.occupied().without(from).with(to);
    if board.attacks_to(king, !us, occupied).without(to).any() {
        return None;
    }
    let mut next = board.clone();
    next.discard_piece_at(from);
    next.set_piece_at(to, mv.promotion().unwrap_or(mv.role()).of(us));
    Some(next)
}

pub struct MoveStack {
    /// The moves of every node on the current line, each a number that sorts as they are searched:
    /// by the greatest gain, the cheapest piece, and then the squares.
    pub moves: Vec<u32>,
    /// Scratch space: where the piece on each square may go, and a spare entry.
    targets: [Bitboard; 65],
}

impl MoveStack {
    pub fn new() -> Self {
        Self {
            moves: Vec::with_capacity(64),
            targets: [Bitboard::EMPTY; 65],
        }
    }

    /// Takes the best of the moves from `first` on. Most nodes need only one, so none are sorted.
    #[inline(always)]
    pub fn pop_best(&mut self, board: &Board, first: usize) -> Option<Move> {
        if self.moves.len() == first {
            return None;
        }
        let mut best = self.moves.pop()?;
        for other in &mut self.moves[first..] {
            (best, *other) = (best.min(*other), best.max(*other));
        }
        let [from, to] = [best >> 6, best].map(|bits| Square::new(bits % 64));
        Some(normal(board, role_at(board, from)?, from, to))
    }

    /// Adds each move whose piece may land on `allowed(role, from)`, or a pawn on `for_pawns`.
    #[inline(always)]
    fn add(
        &mut self,
        board: &Board,
        us: Color,
        for_pawns: Bitboard,
        allowed: impl Fn(Role, Square) -> Bitboard,
    ) {
        let (own, occupied) = (board.by_color(us), board.occupied());
        // The pieces that can go somewhere are gathered first, without a branch for each.
        let mut movers = Bitboard::EMPTY;
        let mut keep = |role, from: Square, reach: Bitboard| {
            let squares = reach & !own & allowed(role, from);
            self.targets[if squares.any() { from as usize } else { 64 }] = squares;
            movers |= Bitboard::from(from) & all_if(squares.any());
        };
        each_reach(board, us, [occupied; 2], &mut keep);
        let king = king(board, us);
        keep(Role::King, king, attacks::king_attacks(king));

        let pawns = board.pawns() & own;
        let pushed = |pawns| {
            let step = advanced(pawns, us) & !occupied;
            step | (advanced(step, us) & !occupied & us.relative_rank(Rank::Fourth))
        };
        let (victims, pushes) = (for_pawns & occupied & !own, for_pawns & pushed(pawns));
        let behind = advanced(pushes, !us);
        let starts = beside(advanced(victims, !us)) | behind | advanced(behind & !occupied, !us);
        for from in movers | (pawns & starts) {
            let Some(role) = role_at(board, from) else {
                continue;
            };
            let as_pawn =
                (attacks::pawn_attacks(us, from) & victims) | (pushed(from.into()) & pushes);
            for to in select_unpredictable(role == Role::Pawn, as_pawn, self.targets[from as usize])
            {
                let key = 2000 + role as i32 - gain(normal(board, role, from, to));
                self.moves
                    .push((key as u32) << 12 | (from as u32) << 6 | to as u32);
            }
        }
    }

    #[inline(always)]
    pub fn add_evasions(&mut self, board: &Board, us: Color, checkers: Bitboard) {
        let ours = king(board, us);
        let cures = checkers.single_square().map_or(Bitboard::EMPTY, |checker| {
            attacks::between(checker, ours).with(checker)
        });
        let mut guarded = beside(advanced(board.pawns() & board.by_color(!us), !us));
        let occupied = board.occupied().without(ours);
        each_reach(board, !us, [occupied; 2], |_, _, reach| guarded |= reach);
        self.add(board, us, cures, |role, _| {
            if role == Role::King { !guarded } else { cures }
        });
    }

    /// Captures and promotions that could score above `floor`.
    #[inline(always)]
    pub fn add_captures_above(&mut self, board: &Board, us: Color, floor: i32) {
        let worthwhile = |role| board.by_role(role) & all_if(value(role) > floor);
        let victims = Role::ALL[..5]
            .iter()
            .fold(Bitboard::EMPTY, |all, &role| all | worthwhile(role));
        if victims.any() {
            self.add(board, us, victims | Bitboard::BACKRANKS, |_, _| victims);
        }
    }

    /// Captures, promotions, checks, double attacks and attacks on pinned pieces.
    #[inline(always)]
    pub fn add_attacks(&mut self, board: &Board, us: Color, maps: &AttackMaps) -> Checks {
        let screens = screens(board, king(board, !us), us);
        let checks = Checks {
            squares: ByRole::new_with(
                #[inline(always)]
                |role| match role {
                    Role::King => Bitboard::EMPTY,
                    _ => checking_squares(board, us, role),
                },
            ),
            uncovering: screens & board.by_color(us) & !board.pawns(),
            pinned: screens & board.by_color(!us),
            guarded: maps.reach[!us].once,
        };
        let wanted = ByRole::new_with(
            #[inline(always)]
            |role| {
                let (mut once, mut twice, mut on_officers) =
                    (Bitboard::EMPTY, Bitboard::EMPTY, Bitboard::EMPTY);
                if (board.by_role(role) & board.by_color(us)).any() {
                    for target in maps.targets(board, us, role) & !board.kings() {
                        let squares = reach_from(target, role.of(!us), board.occupied());
                        twice |= squares & (once | all_if(checks.pinned.contains(target)));
                        once |= squares;
                        on_officers |= squares & all_if(!board.pawns().contains(target));
                    }
                }
                board.occupied() | checks.squares[role] | (twice & on_officers)
            },
        );
        let allowed = |role, from| wanted[role] | all_if(checks.uncovering.contains(from));
        self.add(board, us, wanted.pawn | Bitboard::BACKRANKS, allowed);
        checks
    }
}

#[inline(always)]
fn normal(board: &Board, role: Role, from: Square, to: Square) -> Move {
    let promotes = (role == Role::Pawn) & Bitboard::BACKRANKS.contains(to);
    Move::Normal {
        role,
        from,
        to,
        capture: role_at(board, to),
        promotion: promotes.then_some(Role::Queen),
    }
}

/// How the side to move can give check.
pub struct Checks {
    squares: ByRole<Bitboard>,
    uncovering: Bitboard,
    pinned: Bitboard,
    guarded: Bitboard,
}

impl Checks {
    /// Whether `mv` is worth a try even if it seems to lose material.
    #[inline(always)]
    pub fn may_hold(&self, board: &Board, us: Color, mv: Move) -> bool {
        let is_check = self.squares[mv.role()].contains(mv.to())
            | mv.from().is_some_and(|from| self.uncovering.contains(from));
        // The exchange ignores pins, so beside a pinned piece a move may be better than it looks.
        let is_beside_pin = self.pinned.any()
            && (board.attacks_to(mv.to(), !us, board.occupied()) & self.pinned).any();
        is_check & (mv.is_capture() | !self.guarded.contains(mv.to()))
            | (is_check | mv.is_capture()) & is_beside_pin
    }
}
