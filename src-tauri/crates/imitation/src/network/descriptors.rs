//! A move as numbers that one player may like more than another does.

use shakmaty::{Color, Move, Role};

use super::{Encoded, head::NARROW};
use crate::{
    features::{CANDIDATES, NUMBER_STEP, NUMBERS},
    moment::path,
};

const KINDS: usize = 24;
/// The head's last hidden layer, the move's numbers, and what kind of move it is.
pub const DESCRIPTORS: usize = NARROW + NUMBERS + KINDS;

pub(super) fn describe(
    encoded: &Encoded,
    slot: usize,
    units: &[f32; NARROW],
) -> [f32; DESCRIPTORS] {
    let mut descriptors = [0.0; DESCRIPTORS];
    let (hidden, rest) = descriptors.split_at_mut(NARROW);
    let (numbers, flags) = rest.split_at_mut(NUMBERS);
    hidden.copy_from_slice(units);
    for (number, &steps) in numbers.iter_mut().zip(&encoded.inputs.slot_numbers[slot]) {
        *number = f32::from(steps) * NUMBER_STEP;
    }
    if let Some(&mv) = encoded
        .shortlist
        .moves
        .get(slot)
        .filter(|_| slot < CANDIDATES)
    {
        for (flag, holds) in flags.iter_mut().zip(kinds(mv, encoded.mover)) {
            *flag = holds.into();
        }
    }
    descriptors
}

fn kinds(mv: Move, mover: Color) -> [bool; KINDS] {
    let ((from, to), role) = (path(mv), mv.role());
    let [start, rank] = [from, to].map(|square| mover.relative_rank(square.rank()) as u8);
    let (file, is_push) = (to.file() as u8, role == Role::Pawn && !mv.is_capture());
    let takes = |victim| mv.capture() == Some(victim);
    [
        role == Role::Knight,
        role == Role::Bishop,
        role == Role::Rook,
        role == Role::Queen,
        role == Role::King,
        mv.is_castle() && file > 4,
        mv.is_castle() && file < 4,
        is_push && file == 0,
        is_push && (1..=2).contains(&file),
        is_push && file == 5,
        is_push && file == 6,
        is_push && file == 7,
        is_push && rank == start + 2,
        role == Role::Pawn && takes(Role::Pawn),
        role == Role::Bishop && takes(Role::Knight),
        role == Role::Knight && takes(Role::Bishop),
        role == Role::Queen && takes(Role::Queen),
        role != Role::Pawn && takes(role),
        role != Role::Pawn && takes(Role::Pawn),
        role != Role::Pawn && rank < start,
        role != Role::Pawn && rank >= 4,
        role != Role::Pawn && start == 0 && rank > 0,
        role == Role::Bishop && rank == 1 && (file == 1 || file == 6),
        from.distance(to) >= 3,
    ]
}
