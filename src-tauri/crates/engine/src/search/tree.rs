//! One search from one root: principal variation search with the usual pruning.

use std::time::Instant;

use shakmaty::{Chess, EnPassantMode, Move, Position, Role, zobrist::Zobrist64};

use super::{
    MATE, MATE_BOUND, MAX_PLY,
    evaluator::Evaluator,
    ordering::{BAD_CAPTURE, Ordering, is_quiet},
    table::{Bound, Entry, Table, move_code},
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

pub(super) struct Tree<'a> {
    table: &'a mut Table,
    ordering: &'a mut Ordering,
    evaluator: Evaluator,
    root: Node,
    /// The keys of the game's positions and of the line being searched.
    path: Vec<u64>,
    root_index: usize,
    best_lines: Vec<Vec<Move>>,
    evaluations: [i32; MAX_PLY],
    nodes: u64,
    max_nodes: u64,
    deadline: Option<Instant>,
    may_stop: bool,
    stopped: bool,
}

impl<'a> Tree<'a> {
    pub fn new(table: &'a mut Table, ordering: &'a mut Ordering, query: &Query<'_>) -> Self {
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
            best_lines: vec![Vec::new(); MAX_PLY + 1],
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
        let first = self.table.get(*key, 0).map_or(0, |entry| entry.best);
        let mut moves = position.legal_moves();
        let mut picker = self.ordering.rank(position, &mut moves, first, 0);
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
                let reduction = if late { reduction(depth, index) - 1 } else { 0 };
                self.challenge(&child, depth - 1, reduction, alpha, MATE, 1)
            }
            None if depth < 4 => -self.search(&child, depth - 1, -MATE, MATE, 1),
            None => self.aspire(&child, depth, guess),
        };
        (!self.stopped).then(|| (score, [&[mv], self.best_lines[1].as_slice()].concat()))
    }

    fn aspire(&mut self, child: &Node, depth: i32, mut guess: i32) -> i32 {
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

    /// Scores a move that is expected not to beat `alpha`, cheaply unless it does.
    fn challenge(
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
        self.best_lines[ply].clear();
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
        let scouting = beta - alpha == 1;
        if scouting && let Some(score) = entry.and_then(|entry| entry.settles(depth, alpha, beta)) {
            return score;
        }
        self.evaluations[ply] = if node.position.is_check() {
            -MATE
        } else {
            self.evaluate(node)
        };
        self.path.push(node.key);
        let first = entry.map_or(0, |entry| entry.best);
        let score = match scouting
            .then(|| self.holds_without_moving(node, depth, beta, ply))
            .flatten()
        {
            Some(score) => score,
            None => self.search_moves(
                node,
                first,
                depth - i32::from(first == 0 && depth >= 4),
                alpha,
                beta,
                ply,
            ),
        };
        self.path.pop();
        score
    }

    /// A score of at least `beta`, if the position is so good that it needs no move.
    fn holds_without_moving(
        &mut self,
        node: &Node,
        depth: i32,
        beta: i32,
        ply: usize,
    ) -> Option<i32> {
        let (position, evaluation) = (&node.position, self.evaluations[ply]);
        if evaluation < beta || beta.abs() >= MATE_BOUND {
            return None;
        }
        // With only pawns, having to move is often what loses.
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
        let passed = Node::new(position.clone().swap_turn().ok()?);
        let score = -self.search(&passed, depth - 4 - depth / 4, -beta, 1 - beta, ply + 1);
        (score >= beta).then_some(score.min(MATE_BOUND - 1))
    }

    fn search_moves(
        &mut self,
        node: &Node,
        first: u16,
        depth: i32,
        mut alpha: i32,
        beta: i32,
        ply: usize,
    ) -> i32 {
        let position = &node.position;
        let (in_check, scouting) = (position.is_check(), beta - alpha == 1);
        let mut moves = position.legal_moves();
        if moves.is_empty() {
            return if in_check { ply as i32 - MATE } else { 0 };
        }
        let evaluation = self.evaluations[ply];
        let improving = ply >= 3 && evaluation > self.evaluations[ply - 2];
        let enough_quiet_moves = ((4 + depth * depth) / if improving { 1 } else { 2 }) as usize + 1;
        let mut entry = Entry {
            key: node.key,
            depth: depth as i8,
            ..Entry::default()
        };
        let mut best = -MATE;
        let mut picker = self.ordering.rank(position, &mut moves, first, ply);
        while let Some((mv, priority)) = picker.next() {
            let index = picker.earlier().len();
            let child = node.child(mv);
            let dull = !in_check
                && !child.position.is_check()
                && (is_quiet(mv) || priority <= BAD_CAPTURE);
            if dull && best > -MATE_BOUND && depth <= 6 {
                let futile = is_quiet(mv)
                    && (index >= enough_quiet_moves || evaluation + 100 + 100 * depth <= alpha);
                if futile || exchange(position, mv) < 1 - depth {
                    continue;
                }
            }
            let score = if index == 0 {
                -self.search(&child, depth - 1, -beta, -alpha, ply + 1)
            } else {
                let promise = i32::from(!scouting) + (priority / 8192).clamp(-1, 1);
                let reduction = if dull && index >= 2 {
                    reduction(depth, index) - promise
                } else {
                    0
                };
                self.challenge(&child, depth - 1, reduction, alpha, beta, ply + 1)
            };
            if self.stopped {
                return 0;
            }
            best = best.max(score);
            if score > alpha {
                alpha = score;
                (entry.best, entry.bound) = (move_code(mv), Bound::Exact);
                self.extend_line(mv, ply);
            }
            if score >= beta {
                entry.bound = Bound::AtLeast;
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

    /// Plays out captures and checks until the evaluation can be trusted.
    fn quiesce(&mut self, node: &Node, mut alpha: i32, beta: i32, ply: usize) -> i32 {
        let position = &node.position;
        self.best_lines[ply].clear();
        if self.out_of_budget() || ply >= MAX_PLY - 1 {
            return self.evaluate(node);
        }
        let in_check = position.is_check();
        let standing = if in_check {
            ply as i32 - MATE
        } else {
            self.evaluate(node)
        };
        if standing >= beta {
            return standing;
        }
        alpha = alpha.max(standing);
        let mut moves = position.legal_moves();
        if !in_check {
            if moves.is_empty() {
                return 0;
            }
            moves.retain(|mv| match mv.capture() {
                _ if mv.is_promotion() => mv.promotion() == Some(Role::Queen),
                Some(victim) => standing + 180 * value(victim) + 200 > alpha,
                None => false,
            });
        }
        let mut best = standing;
        let mut picker = self.ordering.rank(position, &mut moves, 0, ply);
        while let Some((mv, priority)) = picker.next() {
            if best >= beta || (best > -MATE_BOUND && (priority <= BAD_CAPTURE || is_quiet(mv))) {
                break;
            }
            best = best.max(-self.quiesce(&node.child(mv), -beta, -alpha, ply + 1));
            if best > alpha {
                alpha = best;
                self.extend_line(mv, ply);
            }
        }
        best
    }

    fn evaluate(&mut self, node: &Node) -> i32 {
        self.evaluator.of(&node.position, node.key)
    }

    fn extend_line(&mut self, mv: Move, ply: usize) {
        if let [line, rest, ..] = &mut self.best_lines[ply..] {
            line.clear();
            line.push(mv);
            line.extend_from_slice(rest);
        }
    }
}

/// How many plies shallower the `index`th move is searched at first.
fn reduction(depth: i32, index: usize) -> i32 {
    let half_bits = |n: u32| (n * n).max(1).ilog2();
    ((half_bits(depth as u32) * half_bits(index as u32) + 14) / 18) as i32
}
