//! The features of a position as a whole, with the players and their clocks.

use shakmaty::{CastlingSide, Color, Position};

use super::{
    NUMBERS,
    context::{Context, class, kind, kind_or_none, material_class, size_class, wing},
    rows::note,
    search::SearchResult,
    squash,
};
use crate::position_context::path;

pub fn army(context: &Context, side: Color, rows: &mut Vec<u16>) {
    let board = context.board;
    let own = board.by_color(side);
    let theirs = side != context.us;
    for square in own {
        if let Some(piece) = board.piece_at(square) {
            note!(rows, PIECE, context.piece(piece), context.square(square));
        }
    }
    let may_castle = |wing| context.position_context.position.castles().has(side, wing);
    note!(
        rows,
        CASTLING,
        theirs,
        may_castle(CastlingSide::KingSide),
        may_castle(CastlingSide::QueenSide)
    );
    let minors = (own & (board.knights() | board.bishops())).count();
    note!(
        rows,
        OFFICERS,
        theirs,
        (own & board.queens()).count(),
        (own & board.rooks()).count(),
        minors.div_ceil(2)
    );
}

/// The seconds that a side may expect to have for a game of forty moves.
fn expected_seconds(context: &Context) -> Option<f32> {
    let control = context.position_context.setting.pace()?;
    Some(control.initial.as_secs_f32() + 40.0 * control.increment.as_secs_f32())
}

pub fn circumstances(context: &Context, danger: SearchResult, rows: &mut Vec<u16>) {
    let Context {
        position_context,
        us,
        ..
    } = *context;
    for (age, mv) in position_context.recent_moves.iter().enumerate() {
        let Some(mv) = *mv else { break };
        let (from, to) = path(mv);
        note!(rows, RECENT_TO, age, kind(mv.role()), context.square(to));
        note!(
            rows,
            RECENT_CAPTURE,
            age,
            kind(mv.role()),
            kind_or_none(mv.capture())
        );
        if age < 2 {
            note!(rows, RECENT_FROM, age, context.square(from));
        }
    }
    for side in [us, !us] {
        let clock = position_context.clocks[side];
        if let Some(left) = clock.seconds_left {
            note!(
                rows,
                TIME_LEFT,
                side != us,
                class(
                    left,
                    &[3.0, 6.0, 12.0, 20.0, 35.0, 60.0, 120.0, 240.0, 480.0]
                )
            );
        }
        if let Some(think) = clock.last_think {
            note!(
                rows,
                THINK,
                side != us,
                class(think, &[0.3, 1.2, 2.2, 4.2, 8.2, 16.2, 32.2])
            );
        }
    }
    let pace = expected_seconds(context)
        .map(|seconds| 1 + class(seconds, &[100.0, 180.0, 300.0, 480.0, 900.0]));
    let (phase, in_check) = (context.phase(), position_context.position.is_check());
    let hanging = context
        .most_threatened
        .map_or(0, |square| context.stake(square));
    note!(rows, PACE, pace.unwrap_or(0));
    note!(
        rows,
        RATING,
        position_context.setting.ratings[us].clamp(600, 3000) / 200
    );
    note!(rows, VENUE, position_context.setting.venue);
    note!(
        rows,
        PLY,
        class(
            position_context.ply,
            &[2, 4, 6, 8, 12, 16, 20, 26, 32, 40, 50, 64, 80, 100, 130]
        ),
        us.is_white()
    );
    note!(rows, BALANCE, material_class(context.balance), phase);
    note!(
        rows,
        KINGS,
        wing(context.our_king),
        wing(context.their_king),
        phase,
        context.board.queens().any()
    );
    note!(
        rows,
        DANGER,
        size_class(hanging),
        size_class(danger.score),
        in_check
    );
}

/// `best` is the highest value among the candidates, shallow and deep.
pub fn numbers(
    context: &Context,
    danger: SearchResult,
    best: [i32; 2],
    legal_moves: usize,
) -> [f32; NUMBERS] {
    let Context {
        position_context,
        board,
        us,
        ..
    } = *context;
    let rating = |side: Color| {
        (f32::from(position_context.setting.ratings[side].clamp(400, 3200)) - 1700.0) / 500.0
    };
    let hurry = |side: Color| {
        position_context.clocks[side]
            .seconds_left
            .map_or(0.0, |left| 40.0 / (left + 20.0))
    };
    let count = |squares: shakmaty::Bitboard| squares.count() as f32;
    let pressure = |side: Color, king| {
        count(context.maps.reach[side].once & shakmaty::attacks::king_attacks(king))
    };
    let has_increment = position_context
        .setting
        .pace()
        .is_some_and(|control| !control.increment.is_zero());
    super::padded([
        rating(us),
        rating(us).max(0.0),
        rating(us).min(-0.5) + 0.5,
        (rating(!us) - rating(us)).clamp(-1.0, 1.0),
        expected_seconds(context).map_or(0.0, |seconds| 300.0 / (seconds + 150.0)),
        f32::from(has_increment),
        hurry(us),
        hurry(!us),
        f32::from(position_context.ply.min(160)) / 60.0 - 1.0,
        position_context.position.halfmoves().min(60) as f32 / 20.0,
        context.non_pawn_material as f32 / 3000.0 - 1.0,
        count(board.pawns()) / 6.0 - 1.5,
        squash(context.balance),
        squash(context.balance + best[1]),
        squash(best[0]),
        squash(best[1]),
        squash(danger.score),
        legal_moves as f32 / 20.0 - 1.5,
        count(context.maps.reach[us].once) / 12.0 - 2.5,
        count(context.maps.reach[!us].once) / 12.0 - 2.5,
        pressure(us, context.their_king) / 2.0,
        pressure(!us, context.our_king) / 2.0,
    ])
}
