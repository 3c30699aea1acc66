//! What is searched less deeply than the rest, what more, and what not at all.

use shakmaty::Move;

use super::{
    MATE_BOUND,
    history::Situation,
    node::is_noisy,
    picker::gains,
    pvs::{Visit, Window},
    state::Search,
    table::Bound,
};

/// Reductions are worked out in these parts of a ply.
const PLY: i32 = 1024;

/// Sixteen times the binary logarithm. Floats would differ between processors.
const LOG: [i32; 256] = {
    let (mut table, mut n) = ([0; 256], 1);
    while n < table.len() {
        table[n] = (n as u128).pow(16).ilog2() as i32;
        n += 1;
    }
    table
};

/// How much shallower the `count`th move is searched at first, other things being equal.
fn late_move_reduction(depth: i32, count: usize) -> i32 {
    800 + LOG[depth.min(255) as usize] * LOG[count.min(255)] * 5 / 6
}

/// For a quiet move at the root.
pub(super) fn root_reduction(depth: i32, count: usize) -> i32 {
    late_move_reduction(depth, count) / PLY - 1
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Search,
    Skip,
    /// Skip it, and every quiet move after it but the checks: one of those may mate.
    SkipQuiets,
}

impl Visit<'_> {
    /// Late-move, history, futility and static-exchange pruning of the `count`th move.
    #[inline(always)]
    pub fn judge(
        &self,
        window: Window,
        situation: &Situation,
        mv: Move,
        count: usize,
        history: i32,
    ) -> Verdict {
        let depth = window.depth;
        let least_gain = if is_noisy(mv) {
            -90 * depth
        } else {
            let reduced = (depth - late_move_reduction(depth, count) / PLY).max(0);
            let lateness = (4 + depth * depth) / if self.is_improving { 1 } else { 2 };
            let is_futile =
                |evaluation| evaluation + 220 + 150 * reduced + history / 64 <= window.alpha;
            let is_hopeless = count as i32 > lateness
                || (reduced <= 4 && history < -3_500 * depth)
                || (reduced <= 8 && self.evaluation.is_some_and(is_futile));
            if is_hopeless && !situation.is_check(mv) {
                return Verdict::SkipQuiets;
            }
            -20 * reduced * reduced
        };
        let may_lose = situation.threats.contains(mv.to());
        if may_lose && !gains(self.node, mv, least_gain) {
            Verdict::Skip
        } else {
            Verdict::Search
        }
    }

    /// In plies.
    #[inline(always)]
    pub fn reduction(
        &self,
        window: Window,
        mv: Move,
        checks: bool,
        count: usize,
        history: i32,
    ) -> i32 {
        if count <= 1 + usize::from(window.is_pv()) {
            return 0;
        }
        let mut reduction = late_move_reduction(window.depth, count) - history / 10;
        for (applies, change) in [
            (is_noisy(mv), -PLY),
            (checks, -PLY),
            (window.is_pv(), -PLY / 2),
            (!self.was_pv, PLY * 3 / 4),
            (self.is_improving, -PLY * 3 / 4),
            (window.is_cut, PLY * 3 / 2),
            (self.hash_move.is_some_and(is_noisy), PLY * 3 / 4),
        ] {
            reduction += i32::from(applies) * change;
        }
        reduction / PLY
    }
}

impl Search<'_> {
    /// A score of beta or more, by reverse futility pruning or a null move.
    #[inline(always)]
    pub fn prune_node(&mut self, visit: &Visit<'_>, window: Window) -> Option<i32> {
        let Window {
            depth,
            alpha,
            beta,
            ply,
            ..
        } = window;
        let evaluation = visit
            .evaluation
            .filter(|_| !window.is_pv() && beta.abs() < MATE_BOUND)?;
        let known = visit.entry.filter(|entry| entry.is_beyond(evaluation));
        let estimate = known.map_or(evaluation, |entry| entry.score);
        let margin = 40 + 120 * (depth - i32::from(visit.is_improving));
        if depth <= 8 && estimate - margin >= beta && estimate < MATE_BOUND {
            return Some((estimate + beta) / 2);
        }
        let may_pass = depth >= 3 && visit.node.has_pieces() && !self.frames[ply].was_passed_to;
        if !may_pass || estimate < beta {
            return None;
        }
        let passed = visit.node.passed()?;
        let reduction = 4 + depth / 3 + ((estimate - beta) / 250).min(3);
        self.descend(visit.node, None, ply);
        let score = -self.search(
            &passed,
            window.probing(depth - reduction, alpha, !window.is_cut),
        );
        (score >= beta).then_some(if score >= MATE_BOUND { beta } else { score })
    }

    /// The plies to add to a hash move that is singular, or to take from one that is not. If
    /// another move fails high too, its score is the error.
    #[inline(always)]
    pub fn extension(&mut self, visit: &Visit<'_>, window: Window, mv: Move) -> Result<i32, i32> {
        let Some(entry) = visit.entry.filter(|entry| {
            window.depth >= 6
                && Some(mv) == visit.hash_move
                && visit.excluded.is_none()
                && entry.depth + 3 >= window.depth
                && entry.bound != Bound::Upper
                && entry.score.abs() < MATE_BOUND
                && (window.ply as i32) < 2 * self.root_depth
        }) else {
            return Ok(0);
        };
        let beta = entry.score - 2 * window.depth;
        let without = Visit {
            excluded: Some(mv),
            ..*visit
        };
        let shallow = Window {
            depth: (window.depth - 1) / 2,
            alpha: beta - 1,
            beta,
            ..window
        };
        let others = self.search_moves(&without, shallow);
        if others < beta {
            Ok(1 + i32::from(!window.is_pv() && others < beta - 30))
        } else if beta >= window.beta {
            Err(beta)
        } else {
            Ok(-i32::from(entry.score >= window.beta) - i32::from(window.is_cut))
        }
    }
}
