//! Where a candidate goes: its squares and what stands around them.

use shakmaty::{Bitboard, Role, Square, attacks};

use super::{
    attack_maps::{advanced, beside, in_front, passed_squares},
    candidate::Candidate,
    context::{Context, class, kind, sign_class, wing},
    rows::note,
};

pub fn describe(context: &Context, candidate: &Candidate, rows: &mut Vec<u16>) {
    let Candidate { from, to, mv, .. } = *candidate;
    let role = kind(mv.role());
    let (origin, target) = (context.square(from), context.square(to));
    note!(rows, FROM, role, origin);
    note!(rows, TO, role, target, context.phase());
    // Pawns and knights never share a path, nor do bishops and rooks.
    note!(rows, PATH, [0, 0, 1, 1, 2, 3][role], origin, target);
    note!(rows, STEP, role, context.offset(from, to));
    note!(
        rows,
        TO_BY_KING_WING,
        0,
        role,
        target,
        wing(context.our_king)
    );
    note!(
        rows,
        TO_BY_KING_WING,
        1,
        role,
        target,
        wing(context.their_king)
    );

    let landmarks = [
        Some(context.their_king),
        context.their_last,
        Some(context.our_king),
        context.our_last,
    ];
    for (which, landmark) in landmarks.into_iter().enumerate() {
        let Some(landmark) = landmark else { continue };
        note!(
            rows,
            TO_FROM_LANDMARK,
            which,
            role,
            context.offset(landmark, to)
        );
        if which < 2 {
            note!(
                rows,
                FROM_FROM_LANDMARK,
                which,
                role,
                context.offset(landmark, from)
            );
        }
    }

    for (piece, place) in neighbours(context, to, from, 3) {
        note!(rows, NEAR_TO, role, piece, place);
    }
    for (piece, place) in neighbours(context, from, from, 2) {
        note!(rows, NEAR_FROM, role, piece, place);
    }

    let arrival = context.position_context.arrivals[from as usize];
    let age = arrival.map_or(7, |arrival| {
        class(
            context.position_context.ply - arrival.ply,
            &[3, 5, 7, 11, 17, 29],
        )
    });
    note!(
        rows,
        AGE,
        role,
        age,
        arrival.is_some_and(|arrival| arrival.from == to)
    );

    among_pawns(context, candidate, rows);
    if context.phase() == 2 {
        in_the_endgame(context, candidate, rows);
    }
}

/// The pieces within `radius` of `centre`, but for the mover, with their places in that window.
fn neighbours(
    context: &Context,
    centre: Square,
    mover: Square,
    radius: i32,
) -> impl Iterator<Item = (usize, i32)> {
    let mut window = Bitboard::from(centre);
    for _ in 0..radius {
        window |= beside(window);
        window |= Bitboard(window.0 << 8 | window.0 >> 8);
    }
    (window & context.board.occupied())
        .without(mover)
        .into_iter()
        .filter_map(move |square| {
            let (files, ranks) = context.step(centre, square);
            let place = (ranks + radius) * (2 * radius + 1) + files + radius;
            Some((context.piece(context.board.piece_at(square)?), place))
        })
}

fn among_pawns(context: &Context, candidate: &Candidate, rows: &mut Vec<u16>) {
    let Candidate { from, to, mv, .. } = *candidate;
    let (board, us, role) = (candidate.board(), context.us, kind(mv.role()));
    let ours = (board.pawns() & board.by_color(us)).without(to);
    let theirs = board.pawns() & board.by_color(!us);
    for (which, square) in [to, from].into_iter().enumerate() {
        let on_file = |pawns: Bitboard| match pawns & Bitboard::from_file(square.file()) {
            pawns if (pawns & in_front(square.into(), us)).any() => 2,
            pawns => usize::from(pawns.any()),
        };
        note!(
            rows,
            FILE_PAWNS,
            which,
            role,
            on_file(ours),
            on_file(theirs)
        );
    }

    let supported = (attacks::pawn_attacks(!us, to) & ours).any();
    let pushes = advanced(theirs, !us) & !board.occupied();
    let can_be_kicked = (attacks::pawn_attacks(us, to) & pushes).any();
    let is_outpost = (beside(in_front(to.into(), us)) & theirs).is_empty();
    note!(rows, FOOTING, role, supported, can_be_kicked, is_outpost);
    if mv.role() == Role::Pawn {
        let passed = passed_squares(board, us).contains(to);
        note!(
            rows,
            PAWN_MOVE,
            context.rank(to),
            passed,
            supported,
            (beside(to.into()) & ours).any(),
            context.phase()
        );
    }
}

fn in_the_endgame(context: &Context, candidate: &Candidate, rows: &mut Vec<u16>) {
    let Candidate { from, to, mv, .. } = *candidate;
    let (board, role) = (candidate.board(), kind(mv.role()));
    for (which, side) in [context.us, !context.us].into_iter().enumerate() {
        let pawns = (board.pawns() & board.by_color(side)).without(to);
        let passers = pawns & passed_squares(board, side);
        let unguarded = pawns & !candidate.maps.reach[side].by_role.pawn;
        for (sort, group) in [unguarded, passers].into_iter().enumerate() {
            let distance = |square: Square| {
                group
                    .into_iter()
                    .map(|pawn| pawn.distance(square) as i32)
                    .min()
            };
            if let (Some(before), Some(after)) = (distance(from), distance(to)) {
                note!(
                    rows,
                    PAWN_DISTANCE,
                    role,
                    2 * which + sort,
                    after,
                    sign_class(after - before)
                );
            }
        }
        let road = in_front(passers, side);
        let hold = |square: Square, reach: Bitboard| {
            if road.contains(square) {
                2
            } else {
                usize::from((reach & road).any())
            }
        };
        if road.any() {
            let before = hold(from, context.board.attacks_from(from));
            note!(
                rows,
                PASSER_PATH,
                role,
                which,
                before,
                hold(to, board.attacks_from(to))
            );
        }
    }
}
