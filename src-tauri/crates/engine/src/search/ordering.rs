//! Move ordering: the hash move, good captures, killers, quiet moves by history, bad captures.

use shakmaty::{Chess, Color, Move, Position};

use super::{MAX_PLY, table::move_code};
use crate::material::{exchange, value};

const MAX_HISTORY: i32 = 1 << 14;
const KILLER: i32 = 2 * MAX_HISTORY;
const GOOD_CAPTURE: i32 = 2 * KILLER;
/// Priorities at or below this belong to captures that lose material.
pub(super) const BAD_CAPTURE: i32 = -2 * MAX_HISTORY;

pub(super) fn is_quiet(mv: Move) -> bool {
    !mv.is_capture() && !mv.is_promotion()
}

/// The killer and history heuristics: which quiet moves have caused cutoffs lately.
pub(super) struct MoveOrdering {
    killers: [[u16; 2]; MAX_PLY],
    history: Vec<i32>,
}

impl MoveOrdering {
    pub fn new() -> Self {
        Self {
            killers: [[0; 2]; MAX_PLY],
            history: vec![0; 2 << 12],
        }
    }

    fn slot(side: Color, mv: Move) -> usize {
        (side as usize) << 12 | usize::from(move_code(mv) & 0xfff)
    }

    /// Notes that `refutation` worked where the moves in `tried` did not.
    pub fn learn(&mut self, side: Color, refutation: Move, tried: &[Move], depth: i32, ply: usize) {
        let code = move_code(refutation);
        if self.killers[ply][0] != code {
            self.killers[ply] = [code, self.killers[ply][0]];
        }
        let bonus = (150 * depth - 100).min(1500);
        let failures = tried
            .iter()
            .filter(|&&mv| is_quiet(mv))
            .map(|&mv| (mv, -bonus));
        for (mv, change) in failures.chain([(refutation, bonus)]) {
            let history = &mut self.history[Self::slot(side, mv)];
            *history += change - *history * bonus / MAX_HISTORY;
        }
    }

    #[inline(always)]
    pub fn rank<'a>(
        &self,
        position: &Chess,
        moves: &'a mut [Move],
        hash_move: u16,
        ply: usize,
    ) -> MovePicker<'a> {
        let mut priorities = [0; 256];
        for (priority, &mv) in priorities.iter_mut().zip(&*moves) {
            *priority = self.priority(position, mv, hash_move, ply);
        }
        MovePicker {
            moves,
            priorities,
            taken: 0,
        }
    }

    #[inline(always)]
    fn priority(&self, position: &Chess, mv: Move, hash_move: u16, ply: usize) -> i32 {
        let code = move_code(mv);
        if code == hash_move {
            i32::MAX
        } else if !is_quiet(mv) {
            let won = mv.capture().map_or(0, value) + mv.promotion().map_or(0, value);
            if won >= value(mv.role()) || exchange(position, mv) >= 0 {
                GOOD_CAPTURE + 16 * won - mv.role() as i32
            } else {
                BAD_CAPTURE - value(mv.role())
            }
        } else if self.killers[ply].contains(&code) {
            KILLER + i32::from(self.killers[ply][0] == code)
        } else {
            self.history[Self::slot(position.turn(), mv)]
        }
    }
}

/// Yields moves with their priorities, best first. It sorts lazily, as most
/// nodes end after a move or two.
pub(super) struct MovePicker<'a> {
    moves: &'a mut [Move],
    priorities: [i32; 256],
    taken: usize,
}

impl MovePicker<'_> {
    /// The moves yielded before the latest.
    pub fn earlier(&self) -> &[Move] {
        &self.moves[..self.taken.saturating_sub(1)]
    }

    pub fn next(&mut self) -> Option<(Move, i32)> {
        let slot = self.taken;
        let best = (slot..self.moves.len().min(self.priorities.len()))
            .max_by_key(|&index| self.priorities[index])?;
        self.moves.swap(slot, best);
        self.priorities.swap(slot, best);
        self.taken += 1;
        Some((self.moves[slot], self.priorities[slot]))
    }
}
