//! Quiescence search: captures, promotions and evasions, until the evaluation can be trusted.

use shakmaty::{Move, Position, Square};

use super::{
    MATE, MATE_BOUND, MAX_PLY,
    node::{Node, is_noisy, move_code},
    picker::{MovePicker, gains},
    state::Search,
    table::{Bound, Entry},
};

/// So many captures are tried in a position besides recaptures, and none this many plies in.
/// That bounds the search, however many men hang.
const MAX_CAPTURES: usize = 3;
const MAX_PLIES: usize = 8;
/// So far below alpha, an even trade is not worth trying.
const FUTILE: i32 = 200;

/// How a quiescence search got to a position.
#[derive(Clone, Copy, Default)]
pub(super) struct Melee {
    plies: usize,
    last_square: Option<Square>,
}

impl Search<'_> {
    pub fn quiesce(
        &mut self,
        node: &Node,
        mut alpha: i32,
        beta: i32,
        ply: usize,
        melee: Melee,
    ) -> i32 {
        self.frames[ply].pv.clear();
        if !self.meter.admits_node() || self.is_draw(node, ply) {
            return 0;
        }
        if ply >= MAX_PLY - 1 {
            return self.evaluate(node, ply);
        }
        let is_pv = beta - alpha > 1;
        let entry = self.table.get(node.key, ply);
        if !is_pv && let Some(entry) = entry.filter(|entry| entry.is_beyond(beta)) {
            return entry.score;
        }
        let mut best = ply as i32 - MATE;
        if node.in_check {
            self.memory.accumulators.update(ply, node.position.board());
        } else {
            best = self.evaluate(node, ply);
            if let Some(entry) =
                entry.filter(|it| it.is_beyond(best) && it.score.abs() < MATE_BOUND)
            {
                best = entry.score;
            }
            if best >= beta {
                return best;
            }
            alpha = alpha.max(best);
        }
        let stand_pat = best;
        let hash_move = entry.and_then(|entry| node.legal(entry.best));
        let mut picker = MovePicker::new(hash_move.filter(|&mv| node.in_check || is_noisy(mv)));
        let situation = self.situation(node, ply);
        let (mut tried, mut best_move) = (0, None::<Move>);
        loop {
            let is_safe = best > -MATE_BOUND;
            picker.skips_quiets = is_safe;
            let Some(mv) = picker.next(node, &self.memory.history, &situation) else {
                if !node.in_check && picker.has_no_legal_move() {
                    return 0;
                }
                break;
            };
            if is_safe && picker.is_at_bad_noisy() {
                break;
            }
            if is_safe && Some(mv.to()) != melee.last_square {
                if tried >= MAX_CAPTURES || melee.plies >= MAX_PLIES {
                    continue;
                }
                if !node.in_check && stand_pat + FUTILE <= alpha && !gains(node, mv, 1) {
                    best = best.max(stand_pat + FUTILE);
                    continue;
                }
            }
            tried += 1;
            self.descend(node, Some(mv), ply);
            let onward = Melee {
                plies: melee.plies + 1,
                last_square: Some(mv.to()),
            };
            let score = -self.quiesce(&node.child(mv), -beta, -alpha, ply + 1, onward);
            if self.meter.is_stopped {
                return 0;
            }
            best = best.max(score);
            if score > alpha {
                (alpha, best_move) = (score, Some(mv));
                if is_pv {
                    self.update_pv(mv, ply);
                }
                if score >= beta {
                    break;
                }
            }
        }
        let entry = Entry {
            best: best_move.map_or(0, move_code),
            score: best,
            depth: 0,
            bound: if best >= beta {
                Bound::Lower
            } else {
                Bound::Upper
            },
            was_pv: entry.is_some_and(|entry| entry.was_pv),
        };
        self.table.put(node.key, entry, ply);
        best
    }
}
