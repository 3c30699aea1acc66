//! What a candidate does: what it takes, attacks, guards, allows and threatens.

use copychess_chess::least_valuable;
use shakmaty::{Bitboard, Board, CastlingSide, Color, Move, Position, Role, Square, attacks};

use super::{
    attack_maps::{AttackMaps, checking_squares, in_front, king, passed_squares, screens},
    candidate::Candidate,
    context::{Context, kind, kind_or_none, material_class, sign_class, size_class},
    exchange::exchange,
    rows::note,
};
use crate::position_context::path;

/// The value of `SPECIAL` for the slot that stands for all other moves.
pub const THE_REST: usize = 7;

/// What held before any candidate, for telling what one changes.
pub struct Before {
    /// Pieces that were en prise before the other side's last move too.
    long_en_prise: Bitboard,
    pinned: Bitboard,
    safe_checks: [[bool; 4]; 2],
    flights: [i32; 2],
    runaways: [bool; 2],
}

impl Before {
    pub fn of(context: &Context) -> Self {
        let Context { board, us, .. } = *context;
        let earlier = &context.position_context.earlier_boards[0];
        let maps = AttackMaps::of(earlier);
        let en_prise = maps
            .en_prise(earlier, us)
            .chain(maps.en_prise(earlier, !us));
        Self {
            long_en_prise: en_prise.map(|(square, ..)| square).collect(),
            pinned: pinned(board),
            safe_checks: [us, !us].map(|side| safe_checks(board, &context.maps, side)),
            flights: [us, !us].map(|side| flights(board, &context.maps, side)),
            runaways: [us, !us].map(|side| has_runaway(board, side, us)),
        }
    }
}

pub fn describe(
    context: &Context,
    before: &Before,
    candidate: &Candidate,
    best: [i32; 2],
    rows: &mut Vec<u16>,
) {
    nature(context, candidate, rows);
    contacts(context, candidate, rows);
    stakes(context, before, candidate, rows);
    kings(context, before, candidate, rows);
    findings(context, candidate, best, rows);
}

fn nature(context: &Context, candidate: &Candidate, rows: &mut Vec<u16>) {
    let Candidate { mv, to, .. } = *candidate;
    let (role, victim) = (kind(mv.role()), kind_or_none(mv.capture()));
    let checkers = candidate.after.checkers();
    let check = usize::from(checkers.any()) + usize::from(checkers.without(to).any());
    note!(
        rows,
        KIND,
        role,
        victim,
        context.their_last == Some(to),
        check
    );

    let may_end = checkers.any() || context.phase() == 2;
    let ends = may_end && candidate.after.legal_moves().is_empty();
    let specials = [
        mv.castling_side() == Some(CastlingSide::KingSide),
        mv.castling_side() == Some(CastlingSide::QueenSide),
        mv.is_en_passant(),
        mv.promotion() == Some(Role::Queen),
        mv.promotion().is_some_and(|role| role != Role::Queen),
        ends && checkers.any(),
        ends && checkers.is_empty(),
    ];
    for (special, _) in specials.into_iter().enumerate().filter(|(_, holds)| *holds) {
        note!(rows, SPECIAL, special);
    }

    let net = sign_class(candidate.exchange);
    if victim > 0 {
        note!(rows, TRADE, victim, net, material_class(context.balance));
    }
    note!(
        rows,
        REPETITION,
        context.position_context.times_seen(candidate.board()),
        sign_class(context.balance / 200)
    );
    note!(
        rows,
        LAST_TURN,
        role,
        victim > 0,
        last_turn(context, mv),
        net
    );
}

/// How the same move stood a turn ago. One passed over once is often passed over
/// again, and one that our last move prepared is often played.
fn last_turn(context: &Context, mv: Move) -> usize {
    let (board, us) = (&context.position_context.earlier_boards[1], context.us);
    let (from, to) = path(mv);
    if board.piece_at(from) != Some(mv.role().of(us)) {
        return 0;
    }
    let passes_over = (attacks::between(from, to) & board.occupied()).any();
    if passes_over || board.by_color(us).contains(to) {
        1
    } else if board.role_at(to) != mv.capture() {
        2
    } else {
        3 + sign_class(exchange(board, us, mv))
    }
}

fn contacts(context: &Context, candidate: &Candidate, rows: &mut Vec<u16>) {
    let Candidate { mv, from, to, .. } = *candidate;
    let (us, role) = (context.us, kind(mv.role()));
    let sides = [
        (candidate.board(), &candidate.maps, to),
        (context.board, &context.maps, from),
    ];
    for (which, (board, maps, square)) in sides.into_iter().enumerate() {
        let [attackers, defenders] =
            [!us, us].map(|side| board.attacks_to(square, side, board.occupied()));
        let least = |pieces| kind_or_none(least_valuable(board, pieces).map(|(role, _)| role));
        note!(
            rows,
            CONTEST,
            which,
            role,
            least(attackers),
            least(defenders),
            attackers.count(),
            defenders.count()
        );
        let exits = board.attacks_from(square) & maps.safe_for(board, us, mv.role());
        note!(rows, EXITS, which, role, exits.count());
        if matches!(mv.role(), Role::Bishop | Role::Rook | Role::Queen) {
            for (front, back) in xrays(context, board, square, mv.role()) {
                note!(rows, XRAY, which, role - 2, front, back);
            }
        }
    }

    let board = candidate.board();
    let (old, new) = (context.board.attacks_from(from), board.attacks_from(to));
    for square in ((old | new) & board.occupied()).without(to) {
        let Some(piece) = board.piece_at(square) else {
            continue;
        };
        let touches = new.contains(square);
        let by_others = |side: Color| {
            let reach = &candidate.maps.reach[side];
            if side == us && touches {
                reach.twice
            } else {
                reach.once
            }
            .contains(square)
        };
        let just_moved = [context.their_last, context.our_last].contains(&Some(square));
        let change = change(old.contains(square), touches);
        note!(
            rows,
            TOUCH,
            role,
            context.piece(piece),
            change,
            by_others(us),
            by_others(!us),
            just_moved
        );
    }

    // Attacks that the move opens or shuts for other pieces.
    for side in [us, !us] {
        let (was, is) = (
            context.maps.reach[side].once,
            candidate.maps.reach[side].once,
        );
        let direct = if side == us {
            old | new
        } else {
            Bitboard::EMPTY
        };
        for square in ((was ^ is) & board.by_color(!side) & !direct).without(to) {
            let Some(piece) = board.piece_at(square) else {
                continue;
            };
            let guarded = candidate.maps.reach[!side].once.contains(square);
            note!(
                rows,
                UNCOVERED,
                context.piece(piece),
                change(was.contains(square), is.contains(square)),
                guarded
            );
        }
    }
}

/// 0 for gained, 1 for kept, 2 for lost.
fn change(before: bool, after: bool) -> usize {
    usize::from(before) + usize::from(!after)
}

/// The pairs of pieces that stand one behind the other on a slider's lines.
fn xrays(
    context: &Context,
    board: &Board,
    square: Square,
    role: Role,
) -> impl Iterator<Item = (usize, usize)> {
    let fronts = board.attacks_from(square) & board.occupied();
    let rest = board.occupied() & !fronts;
    let backs = attacks::attacks(square, role.of(context.us), rest) & rest;
    backs.into_iter().filter_map(move |back| {
        let front = board.piece_at((attacks::between(square, back) & fronts).first()?)?;
        let back = board.piece_at(back)?;
        (front.color != context.us || back.color != context.us)
            .then(|| (context.piece(front), context.piece(back)))
    })
}

fn stakes(context: &Context, before: &Before, candidate: &Candidate, rows: &mut Vec<u16>) {
    let Candidate { from, to, .. } = *candidate;
    let board = candidate.board();
    let mut unaccounted = context.en_prise;
    for side in [context.us, !context.us] {
        for (square, role, loss) in candidate.maps.en_prise(board, side) {
            let origin = if square == to { from } else { square };
            let change = change(unaccounted.remove(origin), true);
            let old_news = before.long_en_prise.contains(origin);
            note!(
                rows,
                EN_PRISE,
                context.piece(role.of(side)),
                change,
                size_class(loss),
                square == to,
                old_news
            );
        }
    }
    for square in unaccounted {
        let Some(piece) = context.board.piece_at(square) else {
            continue;
        };
        let (size, old_news) = (
            size_class(context.stake(square)),
            before.long_en_prise.contains(square),
        );
        note!(
            rows,
            EN_PRISE,
            context.piece(piece),
            change(true, false),
            size,
            square == from || square == to,
            old_news
        );
    }

    let now_pinned = pinned(board);
    for square in now_pinned ^ before.pinned {
        let is_new = now_pinned.contains(square);
        if let Some(piece) = if is_new { board } else { context.board }.piece_at(square) {
            note!(rows, PINNED, context.piece(piece), is_new);
        }
    }
}

/// Pieces of both sides that shield their king or queen from a slider.
fn pinned(board: &Board) -> Bitboard {
    let shields = |side: Color| {
        let own = board.by_color(side);
        let royals = own & (board.kings() | board.queens());
        royals.into_iter().fold(Bitboard::EMPTY, |all, royal| {
            all | screens(board, royal, !side)
        }) & own
    };
    shields(Color::White) | shields(Color::Black)
}

fn kings(context: &Context, before: &Before, candidate: &Candidate, rows: &mut Vec<u16>) {
    let (board, us) = (candidate.board(), context.us);
    let ring = board.attacks_from(candidate.to) & attacks::king_attacks(context.their_king);
    let backed_up = ring & candidate.maps.reach[us].twice;
    note!(
        rows,
        KING_RING,
        kind(candidate.mv.role()),
        ring.count(),
        backed_up.count()
    );
    for (which, side) in [us, !us].into_iter().enumerate() {
        let checks =
            before.safe_checks[which]
                .into_iter()
                .zip(safe_checks(board, &candidate.maps, side));
        for (role, (had, has)) in checks.enumerate() {
            if had || has {
                note!(rows, SAFE_CHECK, which, role, change(had, has));
            }
        }
        let flights = flights(board, &candidate.maps, side);
        note!(
            rows,
            KING_FLIGHTS,
            which,
            flights,
            sign_class(flights - before.flights[which])
        );
        let (had, has) = (before.runaways[which], has_runaway(board, side, !us));
        if had || has {
            note!(rows, RUNAWAY, which, change(had, has));
        }
    }
}

fn safe_checks(board: &Board, maps: &AttackMaps, side: Color) -> [bool; 4] {
    let safe = !(board.by_color(side) | maps.reach[!side].once);
    [Role::Knight, Role::Bishop, Role::Rook, Role::Queen].map(|role| {
        (maps.reach[side].by_role[role] & checking_squares(board, side, role) & safe).any()
    })
}

fn flights(board: &Board, maps: &AttackMaps, side: Color) -> i32 {
    (attacks::king_attacks(king(board, side)) & maps.safe_for(board, side, Role::King)).count()
        as i32
}

/// Whether `side` has a passed pawn that the other king cannot catch.
fn has_runaway(board: &Board, side: Color, turn: Color) -> bool {
    let passers = board.pawns() & board.by_color(side) & passed_squares(board, side);
    passers.into_iter().any(|pawn| {
        let goal = Square::from_coords(pawn.file(), (!side).backrank());
        let steps = pawn.distance(goal).min(5) + u32::from(turn != side);
        (in_front(pawn.into(), side) & board.occupied()).is_empty()
            && king(board, !side).distance(goal) > steps
    })
}

/// What the searches found.
fn findings(context: &Context, candidate: &Candidate, best: [i32; 2], rows: &mut Vec<u16>) {
    let Candidate {
        mv,
        to,
        exchange,
        shallow,
        deep,
        threat,
        ..
    } = *candidate;
    note!(
        rows,
        SHALLOW_VALUES,
        material_class(exchange),
        material_class(shallow)
    );
    note!(
        rows,
        DEEP_VALUES,
        material_class(shallow),
        material_class(deep)
    );
    note!(
        rows,
        BEHIND_BEST,
        size_class(best[0] - shallow),
        size_class(best[1] - deep)
    );
    if let Some(next) = threat.best {
        note!(
            rows,
            THREAT,
            kind(mv.role()),
            size_class(threat.score),
            next.from() == Some(to),
            next.is_capture()
        );
    }
    if let Some(reply) = candidate.reply.best {
        let (origin, target) = path(reply);
        let role = kind(reply.role());
        note!(
            rows,
            REPLY,
            role,
            kind_or_none(reply.capture()),
            target == to,
            size_class(candidate.reply.score)
        );
        if deep < best[1] {
            // Long and backward moves are the ones that people overlook.
            let direction = sign_class(context.step(origin, target).1);
            note!(
                rows,
                REFUTATION,
                role,
                origin.distance(target),
                direction,
                context.their_last == Some(origin)
            );
        }
    }
}
