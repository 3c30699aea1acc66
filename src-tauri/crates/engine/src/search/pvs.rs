//! One search from one root: principal variation search with the usual pruning.

use std::time::Instant;

use shakmaty::{Chess, EnPassantMode, Move, Position, Role, zobrist::Zobrist64};

use super::{
    MATE, MATE_BOUND, MAX_PLY,
    evaluator::Evaluator,
    ordering::{BAD_CAPTURE, MoveOrdering, is_quiet},
    table::{Bound, Entry, TranspositionTable, move_code},
};
use crate::{
    Query,
    material::{after, exchange, value},
};

const ASPIRATION: i32 = 30;

#[derive(Clone)]
struct Node {
    position: Chess,
    key: u64,
}

impl Node {
    fn new(position: Chess) -> Self {
        Self {
            key: position.zobrist_hash::<Zobrist64>(EnPassantMode::Legal).0,
            position,
        }
    }

    fn child(&self, mv: Move) -> Self {
        let position = after(&self.position, mv);
        match self
            .position
            .update_zobrist_hash(Zobrist64(self.key), mv, EnPassantMode::Legal)
        {
            Some(Zobrist64(key)) => Self { position, key },
            None => Self::new(position),
        }
    }
}

pub(super) struct Search<'a> {
    table: &'a mut TranspositionTable,
    ordering: &'a mut MoveOrdering,
    evaluator: Evaluator,
    root: Node,
    /// The keys of the game's positions and of the line being searched.
    path: Vec<u64>,
    root_index: usize,
    /// The principal variation from each ply.
    pv: Vec<Vec<Move>>,
    evaluations: [i32; MAX_PLY],
    nodes: u64,
    max_nodes: u64,
    deadline: Option<Instant>,
    may_stop: bool,
    stopped: bool,
}

impl<'a> Search<'a> {
    pub fn new(
        table: &'a mut TranspositionTable,
        ordering: &'a mut MoveOrdering,
        query: &Query<'_>,
    ) -> Self {
        let mut root = Node::new(query.start.clone());
        let mut path = vec![root.key];
        for &mv in query.moves {
            root = root.child(mv);
            path.push(root.key);
        }
        let max_nodes = query.limit.nodes.unwrap_or(u64::MAX);
        Self {
            table,
            ordering,
            evaluator: Evaluator::new(max_nodes),
            root,
            root_index: query.moves.len(),
            path,
            pv: vec![Vec::new(); MAX_PLY + 1],
            evaluations: [0; MAX_PLY],
            nodes: 0,
            max_nodes,
            deadline: query
                .limit
                .time
                .and_then(|time| Instant::now().checked_add(time)),
            may_stop: false,
            stopped: false,
        }
    }

    /// The limit waits for the first depth, so that every move has a score.
    pub fn allow_stopping(&mut self) {
        self.may_stop = true;
    }

    pub fn root_moves(&self) -> Vec<Move> {
        let Node { position, key } = &self.root;
        let hash_move = self.table.get(*key, 0).map_or(0, |entry| entry.best);
        let mut moves = position.legal_moves();
        let mut picker = self.ordering.rank(position, &mut moves, hash_move, 0);
        std::iter::from_fn(|| picker.next())
            .map(|(mv, _)| mv)
            .collect()
    }

    /// The score and line of the root's `index`th move, or `None` at the limit.
    /// The score is exact unless it fails to exceed `to_beat`.
    pub fn score_root_move(
        &mut self,
        mv: Move,
        depth: i32,
        index: usize,
        guess: i32,
        to_beat: Option<i32>,
    ) -> Option<(i32, Vec<Move>)> {
        let child = self.root.child(mv);
        let score = match to_beat {
            Some(alpha) => {
                let late = is_quiet(mv) && !child.position.is_check();
                let reduction = if late {
                    late_move_reduction(depth, index) - 1
                } else {
                    0
                };
                self.pvs(&child, depth - 1, reduction, alpha, MATE, 1)
            }
            None if depth < 4 => -self.search(&child, depth - 1, -MATE, MATE, 1),
            None => self.aspiration_search(&child, depth, guess),
        };
        (!self.stopped).then(|| (score, [&[mv], self.pv[1].as_slice()].concat()))
    }

    fn aspiration_search(&mut self, child: &Node, depth: i32, mut guess: i32) -> i32 {
        let mut margin = ASPIRATION;
        loop {
            let (alpha, beta) = ((guess - margin).max(-MATE), (guess + margin).min(MATE));
            guess = -self.search(child, depth - 1, -beta, -alpha, 1);
            if self.stopped || (alpha < guess && guess < beta) {
                return guess;
            }
            margin *= 3;
        }
    }

    /// Searches a later move with a null window and a reduction, and again if it beats `alpha`.
    fn pvs(
        &mut self,
        child: &Node,
        depth: i32,
        reduction: i32,
        alpha: i32,
        beta: i32,
        ply: usize,
    ) -> i32 {
        let reduction = reduction.min(depth - 1).max(0);
        let mut score = -self.search(child, depth - reduction, -alpha - 1, -alpha, ply);
        if score > alpha && reduction > 0 {
            score = -self.search(child, depth, -alpha - 1, -alpha, ply);
        }
        if score > alpha && score < beta {
            score = -self.search(child, depth, -beta, -alpha, ply);
        }
        score
    }

    fn out_of_budget(&mut self) -> bool {
        self.nodes += 1;
        let late =
            self.nodes.is_multiple_of(1024) && self.deadline.is_some_and(|at| Instant::now() >= at);
        self.stopped |= self.may_stop && (late || self.nodes >= self.max_nodes);
        self.stopped
    }

    /// One repetition within the search is a draw; the game's own positions need two.
    fn is_draw(&self, node: &Node) -> bool {
        let position = &node.position;
        let reversible = self
            .path
            .iter()
            .enumerate()
            .rev()
            .take(position.halfmoves() as usize);
        let repeats = reversible.filter(|&(_, &key)| key == node.key);
        repeats
            .map(|(index, _)| if index >= self.root_index { 2 } else { 1 })
            .sum::<u32>()
            >= 2
            || (position.halfmoves() >= 100 && !position.is_checkmate())
            || (position.board().occupied().count() <= 4 && position.is_insufficient_material())
    }

    fn search(&mut self, node: &Node, depth: i32, alpha: i32, beta: i32, ply: usize) -> i32 {
        self.pv[ply].clear();
        if self.is_draw(node) {
            return 0;
        }
        let depth = depth + i32::from(node.position.is_check());
        if depth <= 0 || ply >= MAX_PLY - 1 {
            return self.quiesce(node, alpha, beta, ply);
        }
        if self.out_of_budget() {
            return 0;
        }
        let entry = self.table.get(node.key, ply);
        let null_window = beta - alpha == 1;
        if null_window && let Some(score) = entry.and_then(|entry| entry.cutoff(depth, alpha, beta))
        {
            return score;
        }
        self.evaluations[ply] = if node.position.is_check() {
            -MATE
        } else {
            self.evaluate(node)
        };
        self.path.push(node.key);
        let hash_move = entry.map_or(0, |entry| entry.best);
        let score = match null_window
            .then(|| self.forward_prune(node, depth, beta, ply))
            .flatten()
        {
            Some(score) => score,
            None => self.search_moves(
                node,
                hash_move,
                depth - i32::from(hash_move == 0 && depth >= 4),
                alpha,
                beta,
                ply,
            ),
        };
        self.path.pop();
        score
    }

    /// A lower bound of at least `beta`, by reverse futility pruning or a null move.
    fn forward_prune(&mut self, node: &Node, depth: i32, beta: i32, ply: usize) -> Option<i32> {
        let (position, evaluation) = (&node.position, self.evaluations[ply]);
        if evaluation < beta || beta.abs() >= MATE_BOUND {
            return None;
        }
        // With only pawns, zugzwang is common.
        if position
            .us()
            .is_subset(position.board().pawns() | position.board().kings())
        {
            return None;
        }
        if depth <= 6 && evaluation - 90 * depth >= beta {
            return Some(evaluation);
        }
        if depth < 3 {
            return None;
        }
        self.null_move(node, depth, beta, ply)
    }

    fn null_move(&mut self, node: &Node, depth: i32, beta: i32, ply: usize) -> Option<i32> {
        let passed = Node::new(node.position.clone().swap_turn().ok()?);
        let score = -self.search(&passed, depth - 4 - depth / 4, -beta, 1 - beta, ply + 1);
        (score >= beta).then_some(score.min(MATE_BOUND - 1))
    }

    fn search_moves(
        &mut self,
        node: &Node,
        hash_move: u16,
        depth: i32,
        mut alpha: i32,
        beta: i32,
        ply: usize,
    ) -> i32 {
        let position = &node.position;
        let (in_check, null_window) = (position.is_check(), beta - alpha == 1);
        let mut moves = position.legal_moves();
        if moves.is_empty() {
            return if in_check { ply as i32 - MATE } else { 0 };
        }
        let evaluation = self.evaluations[ply];
        let improving = ply >= 3 && evaluation > self.evaluations[ply - 2];
        let late_move_limit = ((4 + depth * depth) / if improving { 1 } else { 2 }) as usize + 1;
        let mut entry = Entry {
            key: node.key,
            depth: depth as i8,
            ..Entry::default()
        };
        let mut best = -MATE;
        let mut picker = self.ordering.rank(position, &mut moves, hash_move, ply);
        while let Some((mv, priority)) = picker.next() {
            let index = picker.earlier().len();
            let child = node.child(mv);
            let prunable = !in_check
                && !child.position.is_check()
                && (is_quiet(mv) || priority <= BAD_CAPTURE);
            if prunable && best > -MATE_BOUND && depth <= 6 {
                let futile = is_quiet(mv)
                    && (index >= late_move_limit || evaluation + 100 + 100 * depth <= alpha);
                if futile || exchange(position, mv) < 1 - depth {
                    continue;
                }
            }
            let score = if index == 0 {
                -self.search(&child, depth - 1, -beta, -alpha, ply + 1)
            } else {
                let promise = i32::from(!null_window) + (priority / 8192).clamp(-1, 1);
                let reduction = if prunable && index >= 2 {
                    late_move_reduction(depth, index) - promise
                } else {
                    0
                };
                self.pvs(&child, depth - 1, reduction, alpha, beta, ply + 1)
            };
            if self.stopped {
                return 0;
            }
            best = best.max(score);
            if score > alpha {
                alpha = score;
                (entry.best, entry.bound) = (move_code(mv), Bound::Exact);
                self.update_pv(mv, ply);
            }
            if score >= beta {
                entry.bound = Bound::Lower;
                if is_quiet(mv) {
                    self.ordering
                        .learn(position.turn(), mv, picker.earlier(), depth, ply);
                }
                break;
            }
        }
        self.table.put(
            Entry {
                score: best as i16,
                ..entry
            },
            ply,
        );
        best
    }

    /// Quiescence search: captures, promotions and evasions, until the evaluation can be trusted.
    fn quiesce(&mut self, node: &Node, mut alpha: i32, beta: i32, ply: usize) -> i32 {
        let position = &node.position;
        self.pv[ply].clear();
        if self.out_of_budget() || ply >= MAX_PLY - 1 {
            return self.evaluate(node);
        }
        let in_check = position.is_check();
        let stand_pat = if in_check {
            ply as i32 - MATE
        } else {
            self.evaluate(node)
        };
        if stand_pat >= beta {
            return stand_pat;
        }
        alpha = alpha.max(stand_pat);
        let mut moves = position.legal_moves();
        if !in_check {
            if moves.is_empty() {
                return 0;
            }
            moves.retain(|mv| match mv.capture() {
                _ if mv.is_promotion() => mv.promotion() == Some(Role::Queen),
                Some(victim) => stand_pat + 180 * value(victim) + 200 > alpha,
                None => false,
            });
        }
        let mut best = stand_pat;
        let mut picker = self.ordering.rank(position, &mut moves, 0, ply);
        while let Some((mv, priority)) = picker.next() {
            if best >= beta || (best > -MATE_BOUND && (priority <= BAD_CAPTURE || is_quiet(mv))) {
                break;
            }
            best = best.max(-self.quiesce(&node.child(mv), -beta, -alpha, ply + 1));
            if best > alpha {
                alpha = best;
                self.update_pv(mv, ply);
            }
        }
        best
    }

    fn evaluate(&mut self, node: &Node) -> i32 {
        self.evaluator.of(&node.position, node.key)
    }

    fn update_pv(&mut self, mv: Move, ply: usize) {
        if let [line, rest, ..] = &mut self.pv[ply..] {
            line.clear();
            line.push(mv);
            line.extend_from_slice(rest);
        }
    }
}

/// How many plies shallower the `index`th move is searched at first.
fn late_move_reduction(depth: i32, index: usize) -> i32 {
    let half_bits = |n: u32| (n * n).max(1).ilog2();
    ((half_bits(depth as u32) * half_bits(index as u32) + 14) / 18) as i32
}
