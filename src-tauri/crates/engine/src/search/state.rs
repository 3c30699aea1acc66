//! One thread's state in one search.

use shakmaty::{Bitboard, ByRole, Move, Position};

use super::{
    MATE_BOUND, MAX_PLY, Memory,
    history::{Arrival, Situation},
    meter::Meter,
    node::Node,
    table::TranspositionTable,
};
use crate::Query;

/// What is known at one ply of the line being searched.
#[derive(Clone)]
pub(super) struct Frame {
    /// None in check.
    pub evaluation: Option<i32>,
    /// The move that led here.
    pub arrival: Arrival,
    pub was_passed_to: bool,
    pub pv: Vec<Move>,
}

pub(super) struct Search<'a> {
    pub table: &'a TranspositionTable,
    pub memory: &'a mut Memory,
    pub meter: Meter<'a>,
    pub frames: Vec<Frame>,
    pub root_depth: i32,
    /// The keys of the game's positions, and then of the line being searched.
    path: Vec<u64>,
    root_index: usize,
}

impl<'a> Search<'a> {
    /// Also gives the root.
    pub fn new(
        query: &Query<'_>,
        table: &'a TranspositionTable,
        memory: &'a mut Memory,
        meter: Meter<'a>,
    ) -> (Self, Node) {
        let (mut root, mut path) = (Node::new(query.start.clone()), Vec::new());
        for &mv in query.moves {
            path.push(root.key);
            root = root.child(mv);
        }
        let frame = Frame {
            evaluation: None,
            arrival: Arrival::NONE,
            was_passed_to: false,
            pv: Vec::new(),
        };
        let search = Self {
            table,
            memory,
            meter,
            frames: vec![frame; MAX_PLY + 1],
            root_depth: 0,
            root_index: path.len(),
            path,
        };
        (search, root)
    }

    /// Steps from `node`, which is at `ply`, to its child. `None` is the null move.
    #[inline(always)]
    pub fn descend(&mut self, node: &Node, mv: Option<Move>, ply: usize) {
        self.path.truncate(self.root_index + ply);
        self.path.push(node.key);
        let next = &mut self.frames[ply + 1];
        next.arrival = mv.map_or(Arrival::NONE, |mv| Arrival::of(node.turn(), mv));
        next.was_passed_to = mv.is_none();
    }

    /// One repetition within the search is a draw; the game's own positions need two.
    pub fn is_draw(&self, node: &Node, ply: usize) -> bool {
        let (position, here) = (&node.position, self.root_index + ply);
        let mut repetitions = 0;
        for back in (4..=here.min(position.halfmoves() as usize)).step_by(2) {
            if self.path[here - back] == node.key {
                repetitions += if back <= ply { 2 } else { 1 };
            }
        }
        repetitions >= 2
            || (position.halfmoves() >= 100 && !position.is_checkmate())
            || (position.board().pawns().is_empty() && position.is_insufficient_material())
    }

    /// For the side to move. It fades as the fifty moves run out.
    pub fn evaluate(&mut self, node: &Node, ply: usize) -> i32 {
        let (position, memory) = (&node.position, &mut *self.memory);
        let value = memory
            .accumulators
            .evaluate(ply, position.board(), node.turn());
        let faded = value * (200 - position.halfmoves().min(100) as i32) / 200;
        (faded + memory.history.correction(node)).clamp(1 - MATE_BOUND, MATE_BOUND - 1)
    }

    /// Without threats and checks, which the quiescence search has no use for.
    pub fn situation(&self, node: &Node, ply: usize) -> Situation {
        Situation {
            side: node.turn(),
            threats: Bitboard::EMPTY,
            checks: ByRole::default(),
            earlier: [ply, ply.saturating_sub(1)].map(|ply| self.frames[ply].arrival),
        }
    }

    pub fn update_pv(&mut self, mv: Move, ply: usize) {
        if let [here, next, ..] = &mut self.frames[ply..] {
            here.pv.clear();
            here.pv.push(mv);
            here.pv.extend_from_slice(&next.pv);
        }
    }
}
