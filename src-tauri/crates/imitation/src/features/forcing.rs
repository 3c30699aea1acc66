//! The moves that the shallow search tries.
//!
//! Generating all legal moves and sifting them took half of the time of
//! training, so only the wanted ones are made, from masks. They may leave the
//! king in check, and never castle, underpromote or capture en passant.

use shakmaty::{Bitboard, Board, ByRole, Color, Move, Rank, Role, Square, attacks};

use super::{
    attack_maps::{AttackMaps, advanced, checking_squares, king, reach_from, screens},
    exchange::{exchange, gain, value},
};

/// The pieces that attack the king of `side`.
#[inline]
pub fn checkers(board: &Board, side: Color) -> Bitboard {
    board.attacks_to(king(board, side), !side, board.occupied())
}

pub fn play(board: &Board, us: Color, mv: Move) -> Board {
    let mut next = board.clone();
    if let Some(from) = mv.from() {
        next.discard_piece_at(from);
    }
    next.set_piece_at(mv.to(), mv.promotion().unwrap_or(mv.role()).of(us));
    next
}

/// Offers each move whose piece may land on `allowed(role, from)`.
#[inline(always)]
fn each_move(
    board: &Board,
    us: Color,
    allowed: impl Fn(Role, Square) -> Bitboard,
    mut offer: impl FnMut(Move),
) {
    let (own, empty) = (board.by_color(us), !board.occupied());
    let mut of_role = |role: Role| {
        for from in board.by_role(role) & own {
            let mut squares = reach_from(from, role.of(us), board.occupied()) & !own;
            if role == Role::Pawn {
                let step = advanced(from.into(), us) & empty;
                let leap = advanced(step, us) & empty & us.relative_rank(Rank::Fourth);
                squares = (squares & !empty) | step | leap;
            }
            for to in squares & allowed(role, from) {
                let promotes = role == Role::Pawn && Bitboard::BACKRANKS.contains(to);
                offer(Move::Normal {
                    role,
                    from,
                    to,
                    capture: board.role_at(to),
                    promotion: promotes.then_some(Role::Queen),
                });
            }
        }
    };
    Role::ALL.into_iter().for_each(&mut of_role);
}

pub fn evasions(board: &Board, us: Color, checkers: Bitboard, moves: &mut Vec<Move>) {
    let cures = checkers.single_square().map_or(Bitboard::EMPTY, |checker| {
        attacks::between(checker, king(board, us)).with(checker)
    });
    let allowed = |role, _| {
        if role == Role::King {
            Bitboard::FULL
        } else {
            cures
        }
    };
    each_move(board, us, allowed, |mv| moves.push(mv));
}

fn loses_nothing(board: &Board, us: Color, mv: Move) -> bool {
    gain(mv) >= value(mv.promotion().unwrap_or(mv.role())) || exchange(board, us, mv) >= 0
}

/// The squares on which a move of `role` captures or promotes.
fn prizes(victims: Bitboard, role: Role) -> Bitboard {
    if role == Role::Pawn {
        victims | Bitboard::BACKRANKS
    } else {
        victims
    }
}

/// Captures and promotions that lose nothing and could score above `floor`.
pub fn captures_above(board: &Board, us: Color, floor: i32, moves: &mut Vec<Move>) {
    let worthwhile = Role::ALL[..5].iter().filter(|&&role| value(role) > floor);
    let victims = worthwhile.fold(Bitboard::EMPTY, |all, &role| all | board.by_role(role));
    if victims.is_empty() {
        return;
    }
    each_move(
        board,
        us,
        |role, _| prizes(victims, role),
        |mv| {
            if loses_nothing(board, us, mv) {
                moves.push(mv);
            }
        },
    );
}

/// Captures, promotions, checks, double attacks and attacks on pinned pieces.
pub fn attacks_and_captures(board: &Board, us: Color, maps: &AttackMaps, moves: &mut Vec<Move>) {
    let screens = screens(board, king(board, !us), us);
    let pinned = screens & board.by_color(!us);
    let checks = ByRole::new_with(|role| match role {
        Role::King => Bitboard::EMPTY,
        _ => checking_squares(board, us, role),
    });
    let double_attacks = ByRole::new_with(|role| {
        let (mut once, mut twice, mut on_officers) =
            (Bitboard::EMPTY, Bitboard::EMPTY, Bitboard::EMPTY);
        if (board.by_role(role) & board.by_color(us)).any() {
            for target in maps.targets(board, us, role) & !board.kings() {
                let squares = reach_from(target, role.of(!us), board.occupied());
                twice |= if pinned.contains(target) {
                    squares
                } else {
                    once & squares
                };
                once |= squares;
                if !board.pawns().contains(target) {
                    on_officers |= squares;
                }
            }
        }
        twice & on_officers
    });
    let uncovers = |role, from| role != Role::Pawn && screens.contains(from);
    let allowed = |role, from| match uncovers(role, from) {
        true => Bitboard::FULL,
        false => prizes(board.occupied(), role) | checks[role] | double_attacks[role],
    };
    each_move(board, us, allowed, |mv| {
        let is_check = checks[mv.role()].contains(mv.to())
            || mv.from().is_some_and(|from| uncovers(mv.role(), from));
        // The exchange ignores pins, so beside a pinned piece a move may be better than it looks.
        let may_hold = is_check && (mv.is_capture() || !maps.reach[!us].once.contains(mv.to()))
            || (is_check || mv.is_capture())
                && (board.attacks_to(mv.to(), !us, board.occupied()) & pinned).any();
        if may_hold || loses_nothing(board, us, mv) {
            moves.push(mv);
        }
    });
}
