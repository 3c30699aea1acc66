//! Principal variation search. Scores are in the network's units.

use arrayvec::ArrayVec;
use shakmaty::{Move, Position};

use super::{
    MATE, MATE_BOUND, MAX_PLY,
    history::Situation,
    node::{Node, is_noisy, move_code},
    picker::MovePicker,
    quiescence::Melee,
    selectivity::Verdict,
    state::Search,
    table::{Bound, Entry},
};

/// What a parent asks of a position.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub depth: i32,
    pub alpha: i32,
    pub beta: i32,
    pub ply: usize,
    /// Whether the position is expected to fail high.
    pub is_cut: bool,
}

impl Window {
    pub fn is_pv(&self) -> bool {
        self.beta - self.alpha > 1
    }

    /// Asks a child only whether its parent gets more than `alpha`.
    pub fn probing(&self, depth: i32, alpha: i32, is_cut: bool) -> Self {
        Self {
            depth,
            alpha: -alpha - 1,
            beta: -alpha,
            ply: self.ply + 1,
            is_cut,
        }
    }

    pub fn for_child(&self, depth: i32) -> Self {
        Self {
            beta: -self.alpha,
            ..self.probing(depth, self.beta - 1, !self.is_pv() && !self.is_cut)
        }
    }
}

/// A position whose moves are about to be searched.
pub(super) struct Visit<'a> {
    pub node: &'a Node,
    pub entry: Option<Entry>,
    pub hash_move: Option<Move>,
    /// Searched as if it were illegal, to learn whether it is the only good move.
    pub excluded: Option<Move>,
    pub evaluation: Option<i32>,
    /// Whether the evaluation is higher than at the mover's last turn.
    pub is_improving: bool,
    pub was_pv: bool,
}

impl Search<'_> {
    pub fn search(&mut self, node: &Node, mut window: Window) -> i32 {
        let ply = window.ply;
        if (window.depth <= 0 && !node.in_check) || ply >= MAX_PLY - 1 {
            return self.quiesce(node, window.alpha, window.beta, ply, Melee::default());
        }
        window.depth = window.depth.max(1);
        self.frames[ply].pv.clear();
        if !self.meter.admits_node() || self.is_draw(node, ply) {
            return 0;
        }
        // No mate from here is as short as one that is already known.
        if MATE - ply as i32 <= window.alpha {
            return window.alpha;
        } else if ply as i32 - MATE >= window.beta {
            return window.beta;
        }
        let entry = self.table.get(node.key, ply);
        if let Some(entry) = entry
            && !window.is_pv()
            && entry.depth >= window.depth
            && entry.is_beyond(window.beta)
            && node.position.halfmoves() < 90
        {
            return entry.score;
        }
        self.memory.accumulators.update(ply, node.position.board());
        let evaluation = (!node.in_check).then(|| self.evaluate(node, ply));
        self.frames[ply].evaluation = evaluation;
        let earlier = |plies| self.frames[ply.checked_sub(plies)?].evaluation;
        let mut visit = Visit {
            node,
            entry,
            hash_move: None,
            excluded: None,
            evaluation,
            is_improving: evaluation > earlier(2).or_else(|| earlier(4)),
            was_pv: window.is_pv() || entry.is_some_and(|entry| entry.was_pv),
        };
        if let Some(score) = self.prune_node(&visit, window) {
            return score;
        }
        visit.hash_move = entry.and_then(|entry| node.legal(entry.best));
        // Without a hash move the ordering is poor, and a shallower search will find one.
        if visit.hash_move.is_none() && window.depth >= 4 && (window.is_pv() || window.is_cut) {
            window.depth -= 1;
        }
        self.search_moves(&visit, window)
    }

    pub fn search_moves(&mut self, visit: &Visit<'_>, mut window: Window) -> i32 {
        let (node, ply) = (visit.node, window.ply);
        let is_pv = window.is_pv();
        let situation = Situation {
            threats: node.threats(),
            checks: node.checks(),
            ..self.situation(node, ply)
        };
        let mut picker = MovePicker::new(visit.hash_move);
        let (mut best, mut best_move, mut count) = (-MATE, None, 0);
        let mut failures = ArrayVec::<Move, 32>::new();
        while let Some(mv) = picker.next(node, &self.memory.history, &situation) {
            if Some(mv) == visit.excluded {
                continue;
            }
            count += 1;
            let history = if is_noisy(mv) {
                self.memory.history.of_noisy(node.turn(), mv)
            } else {
                self.memory.history.of_quiet(&situation, mv)
            };
            if best > -MATE_BOUND && node.has_pieces() {
                let verdict = visit.judge(window, &situation, mv, count, history);
                if verdict == Verdict::SkipQuiets {
                    picker.keep_only_checks(&situation);
                }
                if verdict != Verdict::Search {
                    continue;
                }
            }
            let extension = match self.extension(visit, window, mv) {
                Ok(plies) => plies,
                Err(cutoff) => return cutoff,
            };
            let (child, depth) = (node.child(mv), window.depth - 1 + extension);
            self.descend(node, Some(mv), ply);
            let score = if count == 1 {
                -self.search(&child, window.for_child(depth))
            } else {
                let reduction = visit.reduction(window, mv, child.in_check, count, history);
                self.search_later_move(&child, window, reduction, best)
            };
            if self.meter.is_stopped {
                return 0;
            }
            best = best.max(score);
            if score > window.alpha {
                best_move = Some(mv);
                if is_pv {
                    self.update_pv(mv, ply);
                }
                if score >= window.beta {
                    self.learn(&situation, mv, &failures, window.depth);
                    break;
                }
                window.alpha = score;
            } else if !failures.is_full() {
                failures.push(mv);
            }
        }
        match (count, visit.excluded) {
            (0, Some(_)) => window.alpha,
            (0, None) if node.in_check => ply as i32 - MATE,
            (0, None) => 0,
            (_, Some(_)) => best,
            (_, None) => self.conclude(visit, window, best, best_move),
        }
    }

    /// With a null window and a reduction, and again in full if it beats alpha.
    pub fn search_later_move(
        &mut self,
        child: &Node,
        window: Window,
        reduction: i32,
        best: i32,
    ) -> i32 {
        let (mut depth, alpha) = (window.depth - 1, window.alpha);
        let reduced = (depth - reduction).clamp(depth.min(1), depth);
        let is_cut = reduced < depth || !window.is_cut;
        let mut score = -self.search(child, window.probing(reduced, alpha, is_cut));
        if score > alpha && reduced < depth {
            // A surprise deserves a closer look, and a near miss less of one.
            depth += i32::from(score > best + 70 + 4 * depth) - i32::from(score < best + depth);
            if depth > reduced {
                score = -self.search(child, window.probing(depth, alpha, !window.is_cut));
            }
        }
        if score > alpha && window.is_pv() {
            score = -self.search(child, window.for_child(depth));
        }
        score
    }

    /// Notes that `refutation` worked where `failures` did not.
    fn learn(&mut self, situation: &Situation, refutation: Move, failures: &[Move], depth: i32) {
        let (history, bonus) = (&mut self.memory.history, (280 * depth - 130).min(2_400));
        let changes = failures.iter().map(|&mv| (mv, -bonus));
        for (mv, change) in changes.chain([(refutation, bonus)]) {
            if is_noisy(mv) {
                history.reward_noisy(situation.side, mv, change);
            } else if !is_noisy(refutation) {
                history.reward_quiet(situation, mv, change);
            }
        }
    }

    /// Stores the result, and learns from how far it is from the evaluation.
    fn conclude(
        &mut self,
        visit: &Visit<'_>,
        window: Window,
        score: i32,
        best: Option<Move>,
    ) -> i32 {
        let entry = Entry {
            best: best.map_or(0, move_code),
            score,
            depth: window.depth,
            bound: match best {
                _ if score >= window.beta => Bound::Lower,
                Some(_) => Bound::Exact,
                None => Bound::Upper,
            },
            was_pv: visit.was_pv,
        };
        self.table.put(visit.node.key, entry, window.ply);
        if let Some(evaluation) = visit.evaluation
            && entry.is_beyond(evaluation)
            && !best.is_some_and(is_noisy)
        {
            (self.memory.history).correct(visit.node, window.depth, score - evaluation);
        }
        score
    }
}
