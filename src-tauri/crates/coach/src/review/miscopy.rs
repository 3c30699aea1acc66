//! Telling a wrongly copied game from a badly played one.

use copychess_chess::legal_move;
use copychess_engine::material::exchange;
use copychess_games::{RatingScale, prelude::*};
use shakmaty::{Color, Move, Position};

use super::ReviewedMove;
use crate::replay::Replay;

/// Two moves in a row that each lose so many points, by ignoring a piece, are a sign of a bad record.
const OVERSIGHT: f32 = 15.0;
/// From this FIDE rating, that is a likelier cause than the players are.
const ATTENTIVE: u16 = 1700;

/// The ply from which a game over the board looks miscopied: both sides ignore a piece that hangs.
pub(crate) fn doubtful_from(replay: &Replay<'_>, moves: &[ReviewedMove]) -> Option<usize> {
    let game = Some(replay.game).filter(|game| game.rating_scale() == RatingScale::Fide)?;
    let is_strong = |side| game.rating(side).is_some_and(|rating| rating >= ATTENTIVE);
    let least = if Color::ALL.into_iter().all(is_strong) {
        2
    } else {
        6
    };
    let wins = |ply: usize, mv: Move| {
        mv.is_capture()
            && mv.to() != replay.moves[ply].to()
            && exchange(&replay.positions[ply], mv) >= least
    };
    // The engine's choice, as a piece may only seem to hang.
    let ignored_capture = |ply: usize| {
        let better = moves[ply].error.as_ref()?.better.as_ref()?;
        let capture = legal_move(&replay.positions[ply], &better.uci).ok()?;
        (moves[ply - 1].loss.min(moves[ply].loss) >= OVERSIGHT && wins(ply, capture))
            .then_some((ply, capture))
    };
    let (mut ply, capture) = (1..moves.len()).find_map(ignored_capture)?;
    // It may have hung for longer, in a position too one-sided for that to cost much.
    let hung_at = |ply: usize| {
        let same = |mv: &Move| (mv.to(), mv.capture()) == (capture.to(), capture.capture());
        (replay.positions[ply].legal_moves().iter()).any(|mv| same(mv) && wins(ply, *mv))
    };
    while ply > 2 && hung_at(ply - 2) {
        ply -= 2;
    }
    Some(ply - 1)
}

/// How many plies of a game can be held against its players.
pub(crate) fn trusted_plies(replay: &Replay<'_>, moves: &[ReviewedMove]) -> usize {
    // An electronic board often records a last move that nobody made.
    let is_thrown_by_winner = moves.last().is_some_and(|last| {
        replay.game.outcome().winner() == Some(last.side.into()) && last.loss >= OVERSIGHT
    });
    let phantom = usize::from(replay.game.is_over_the_board() && is_thrown_by_winner);
    doubtful_from(replay, moves).unwrap_or(moves.len() - phantom)
}
