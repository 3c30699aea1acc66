//! Each pattern looks at a line from one of the attacker's moves on, and gives
//! the targets if that move makes the tactic. The definitions follow those of
//! Lichess's puzzle themes.

use shakmaty::{Bitboard, Board, Chess, Move, Position, Role, Square, attacks};

use super::{
    Step,
    safety::{attackers, is_en_prise, is_loose, pins, worth},
};
use crate::material::{after, balance, value};

/// The line opens by taking an undefended piece, which is no mere recapture, and keeps it.
pub(super) fn hanging_piece(steps: &[Step], previous: Option<Move>) -> Option<Square> {
    let first = steps.first()?;
    let square = first.mv.to();
    let taken = first.mv.capture().filter(|&role| role != Role::Pawn)?;
    let traded = previous
        .is_some_and(|mv| mv.to() == square && mv.capture().map_or(0, value) >= value(taken));
    let lead = |step: &Step| balance(step.after.board(), first.before.turn());
    let kept = steps.get(2).is_none_or(|later| lead(later) >= lead(first));
    (is_loose(first.before.board(), square) && !traded && kept).then_some(square)
}

/// From a safe square, one man attacks two pieces that are dearer or loose.
pub(super) fn fork(steps: &[Step]) -> Option<Vec<Square>> {
    let [step, _, _, ..] = steps else { return None };
    let (board, square) = (step.after.board(), step.mv.to());
    if step.mv.role() == Role::King || is_en_prise(board, square) {
        return None;
    }
    let pieces = board.attacks_from(square) & step.after.us() & !board.pawns();
    let prongs = pieces.into_iter().filter(|&target| {
        worth(board, target) > value(step.mv.role())
            || (is_loose(board, target) && !attackers(board, square).contains(target))
    });
    Some(prongs.collect::<Vec<_>>()).filter(|prongs| prongs.len() >= 2)
}

/// The squares that a capture passes over.
fn capture_path(mv: Move) -> Option<Bitboard> {
    mv.capture()
        .and(mv.from())
        .map(|from| attacks::between(from, mv.to()))
}

/// A dear piece steps aside, and the cheaper one behind it is taken.
pub(super) fn skewer(steps: &[Step]) -> Option<Vec<Square>> {
    let [_, reply, capture, ..] = steps else {
        return None;
    };
    let (front, behind) = (reply.mv.from()?, capture.mv.to());
    let board = capture.before.board();
    let skewered = capture_path(capture.mv)?.contains(front)
        && reply.mv.to() != behind
        && value(reply.mv.role()) > worth(board, behind)
        && is_en_prise(board, behind)
        && !capture.after.is_checkmate();
    skewered.then(|| vec![front, behind])
}

/// A move uncovers a check, or a capture that is then made.
pub(super) fn discovered_attack(steps: &[Step]) -> Option<Vec<Square>> {
    let step = &steps[0];
    if step.mv.is_castle() {
        return None;
    }
    if step.after.is_check() && !step.after.checkers().contains(step.mv.to()) {
        return Some(step.after.our(Role::King).into_iter().collect());
    }
    let [_, reply, capture, ..] = steps else {
        return None;
    };
    let target = capture.mv.to();
    let uncovered = capture_path(capture.mv)?.contains(step.mv.from()?)
        && target != reply.mv.to()
        && target != step.mv.to()
        && capture.mv.from() != Some(step.mv.to())
        && attackers(step.after.board(), target).contains(capture.mv.from()?);
    uncovered.then(|| vec![target])
}

/// An attacked piece has no safe square, and is taken next.
pub(super) fn trapped_piece(steps: &[Step]) -> Option<Vec<Square>> {
    let [step, reply, capture, ..] = steps else {
        return None;
    };
    capture.mv.capture().filter(|&role| role != Role::Pawn)?;
    let fled = reply.mv.to() == capture.mv.to();
    let square = if fled {
        reply.mv.from()?
    } else {
        capture.mv.to()
    };
    is_trapped(&step.after, square).then(|| vec![square])
}

fn is_trapped(position: &Chess, square: Square) -> bool {
    let board = position.board();
    let escapes = |mv: Move| {
        mv.capture().map_or(0, value) >= value(mv.role())
            || !is_en_prise(after(position, mv).board(), mv.to())
    };
    !position.is_check()
        && !board.pawns().contains(square)
        && is_en_prise(board, square)
        && pins(board, position.turn()).all(|(pinned, _)| pinned != square)
        && !position
            .legal_moves()
            .into_iter()
            .any(|mv| mv.from() == Some(square) && escapes(mv))
}

/// A man pinned to its king cannot take what it attacks, or cannot run.
pub(super) fn pin(steps: &[Step]) -> Option<Vec<Square>> {
    let position = &steps[0].after;
    let board = position.board();
    let mut pins = pins(board, position.turn());
    let (pinned, _) = pins.find(|&(pinned, pinner)| {
        let forbidden = board.attacks_from(pinned) & !attacks::ray(pinned, pinner);
        let wants = |prey| worth(board, prey) > worth(board, pinned) || is_loose(board, prey);
        (forbidden & position.them()).into_iter().any(wants) || is_held(board, pinned, pinner)
    })?;
    Some(vec![pinned])
}

/// The pinned man is itself about to be lost to the pinner.
fn is_held(board: &Board, pinned: Square, pinner: Square) -> bool {
    let could_run = !board.pawns().contains(pinned) || pinned.file() != pinner.file();
    worth(board, pinned) > worth(board, pinner)
        || (could_run && is_loose(board, pinned) && !board.attacks_from(pinned).contains(pinner))
}

/// Mate along the back rank, the king walled in by its own men.
pub(super) fn back_rank_mate(steps: &[Step]) -> Option<Vec<Square>> {
    let mated = &steps[0].after;
    let (board, side) = (mated.board(), mated.turn());
    let king = board.king_of(side)?;
    let rank = Bitboard::from_rank(side.backrank());
    let wall = attacks::king_attacks(king) & !rank;
    let walled_in = wall.is_subset(mated.us())
        && wall
            .into_iter()
            .all(|square| attackers(board, square).is_empty());
    (rank.contains(king) && mated.checkers().intersects(rank) && walled_in && mated.is_checkmate())
        .then(|| vec![king])
}
