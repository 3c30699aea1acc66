//! Iterative deepening over the root's moves.

use copychess_chess::PieceValues;
use shakmaty::{Move, Position};

use super::{
    MATE, MAX_DEPTH, UNITS_PER_PAWN,
    node::{Node, is_noisy, move_code},
    pvs::Window,
    selectivity::root_reduction,
    state::Search,
    to_score,
};
use crate::{Iteration, PvLine, Query};

const ASPIRATION: i32 = 25;

struct RootMove {
    score: i32,
    pv: Vec<Move>,
}

pub(super) struct Root<'a> {
    search: Search<'a>,
    node: Node,
    /// The first `wanted` are the best, in order, and only their scores are exact.
    moves: Vec<RootMove>,
    wanted: usize,
    depth: u8,
}

impl<'a> Root<'a> {
    pub fn new(query: &Query<'_>, (mut search, node): (Search<'a>, Node)) -> Self {
        let evaluation = search.evaluate(&node, 0);
        search.frames[0].evaluation = (!node.in_check).then_some(evaluation);
        let guess = |&mv| RootMove {
            score: first_guess(&mut search, &node, mv),
            pv: vec![mv],
        };
        let mut moves: Vec<_> = query.root_moves(&node.position).iter().map(guess).collect();
        let hash_move = search.table.get(node.key, 0).map_or(0, |entry| entry.best);
        moves.sort_by_key(|root| (move_code(root.pv[0]) != hash_move, -root.score));
        Self {
            wanted: query.lines.max(1).min(moves.len()),
            search,
            node,
            moves,
            depth: 0,
        }
    }

    /// Deepens until a limit is met. `seen` gets each depth that is completed.
    pub fn run(mut self, query: &Query<'_>, seen: &mut dyn FnMut(&Iteration)) -> Iteration {
        let most = query.limit.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        let mut steady_depths = 0;
        while self.depth < most && !self.moves.is_empty() {
            let favourite = self.moves[0].pv[0];
            if !self.deepen() {
                break;
            }
            seen(&self.iteration());
            steady_depths = if self.moves[0].pv[0] == favourite {
                steady_depths + 1
            } else {
                0
            };
            let patience = [20, 14, 11, 9, 8][steady_depths.min(4)];
            let elapsed = || self.search.meter.progress.started.elapsed();
            let is_late = |usual| self.moves.len() == 1 || elapsed() * 10 >= usual * patience;
            if self.are_mates_proved() || query.limit.usual_time.is_some_and(is_late) {
                break;
            }
        }
        self.iteration()
    }

    fn are_mates_proved(&self) -> bool {
        let is_proved = |root: &RootMove| 2 * (MATE - root.score.abs()) < i32::from(self.depth);
        self.moves[..self.wanted].iter().all(is_proved)
    }

    fn iteration(&self) -> Iteration {
        let line = |root: &RootMove| PvLine {
            score: to_score(root.score),
            moves: root.pv.clone(),
        };
        Iteration {
            depth: self.depth,
            nodes: self.search.meter.nodes(),
            lines: self.moves[..self.wanted].iter().map(line).collect(),
        }
    }

    /// Searches every move a ply deeper. Returns false if a limit cut it short; the front then
    /// still holds true scores, some from the depth before.
    fn deepen(&mut self) -> bool {
        let (depth, wanted) = (i32::from(self.depth) + 1, self.wanted);
        self.search.root_depth = depth;
        for index in 0..self.moves.len() {
            let to_beat = if index < wanted {
                -MATE
            } else {
                self.moves[wanted - 1].score
            };
            let score = self.score(index, depth, to_beat);
            if self.search.meter.is_stopped {
                break;
            }
            if score > to_beat {
                self.search.update_pv(self.moves[index].pv[0], 0);
                let pv = self.search.frames[0].pv.clone();
                self.moves[index] = RootMove { score, pv };
                let scored = &self.moves[..index.min(wanted)];
                let place = scored.partition_point(|better| better.score >= score);
                self.moves[place..=index].rotate_right(1);
            }
        }
        self.moves[..wanted].sort_by_key(|root| -root.score);
        self.depth += u8::from(!self.search.meter.is_stopped);
        !self.search.meter.is_stopped
    }

    /// Exact, unless it fails to exceed `to_beat`.
    fn score(&mut self, index: usize, depth: i32, to_beat: i32) -> i32 {
        let (mv, mut guess) = (self.moves[index].pv[0], self.moves[index].score);
        let (child, search) = (self.node.child(mv), &mut self.search);
        search.descend(&self.node, Some(mv), 0);
        let window = |alpha, beta| Window {
            depth,
            alpha,
            beta,
            ply: 0,
            is_cut: false,
        };
        if index >= self.wanted {
            let is_late = index > self.wanted + 1 && !is_noisy(mv) && !child.in_check;
            let reduction = if is_late {
                root_reduction(depth, index)
            } else {
                0
            };
            guess =
                search.search_later_move(&child, window(to_beat, to_beat + 1), reduction, to_beat);
            if guess <= to_beat {
                return guess;
            }
        }
        let mut margin = if depth < 4 {
            2 * MATE
        } else {
            ASPIRATION + guess.abs() / 16
        };
        loop {
            let (alpha, beta) = ((guess - margin).max(to_beat), (guess + margin).min(MATE));
            guess = -search.search(&child, window(alpha, beta).for_child(depth - 1));
            if search.meter.is_stopped || guess <= to_beat || (alpha < guess && guess < beta) {
                return guess;
            }
            margin *= 2;
        }
    }
}

/// A score that needs no search, so that even a limit of one node gives a sensible move: the
/// evaluation after `mv`, less the best capture in reply.
fn first_guess(search: &mut Search<'_>, node: &Node, mv: Move) -> i32 {
    let child = node.child(mv);
    search.descend(node, Some(mv), 0);
    let replies = child.position.legal_moves();
    if replies.is_empty() || search.is_draw(&child, 1) {
        return if child.position.is_checkmate() {
            MATE - 1
        } else {
            0
        };
    }
    let gain = |&reply| PieceValues::PAWNS.see(child.position.board(), child.turn(), reply);
    let lost = replies
        .iter()
        .filter(|&&reply| is_noisy(reply))
        .map(gain)
        .fold(0, i32::max);
    -search.evaluate(&child, 1) - lost * UNITS_PER_PAWN * 3 / 2
}
