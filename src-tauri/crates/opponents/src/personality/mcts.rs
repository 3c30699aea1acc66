//! Monte Carlo tree search, with an evaluation in place of play-outs.

use copychess_chess::Game;
use copychess_engine::{
    Engine,
    material::{after, exchange},
};
use shakmaty::{Board, Chess, Color, Move, Position};

const C_PUCT: f32 = 1.6;
/// An untried move is taken to be this much worse than its siblings' mean.
const FPU_REDUCTION: f32 = 0.15;
/// The centipawns gained since the root that are worth most of a win.
const SCALE: f32 = 450.0;
/// Leaves a mate worth more than any material.
const SHORT_OF_MATE: f32 = 0.85;

struct Node {
    mv: Move,
    prior: f32,
    visits: u32,
    /// For the side that made `mv`; each visit adds from -1 to 1.
    total: f32,
    children: Vec<Node>,
}

impl Node {
    fn all(priors: impl IntoIterator<Item = (Move, f32)>) -> Vec<Self> {
        let priors: Vec<_> = priors.into_iter().collect();
        let sum: f32 = priors.iter().map(|(_, prior)| prior).sum();
        let node = |(mv, prior): (Move, f32)| Self {
            mv,
            prior: prior / sum,
            visits: 0,
            total: 0.0,
            children: Vec::new(),
        };
        priors.into_iter().map(node).collect()
    }
}

struct Search {
    engine: Engine,
    us: Color,
    /// Values are measured from here, so that they still differ in a won or lost position.
    root_score: i32,
    earlier: Vec<(Board, Color)>,
}

/// The moves of `priors` with their visits, most visited first.
pub fn visits(so_far: &Game, priors: Vec<(Move, f32)>, simulations: u32) -> Vec<(Move, u32)> {
    let position = so_far.final_position();
    let reversible = (so_far.plies.len()).saturating_sub(position.halfmoves() as usize);
    let earlier = so_far.positions().skip(reversible);
    let mut engine = Engine::built_in();
    let mut search = Search {
        us: position.turn(),
        root_score: engine.quiescence_eval(&position).clamped(),
        engine,
        earlier: earlier
            .map(|(at, _)| (at.board().clone(), at.turn()))
            .collect(),
    };
    let mut roots = Node::all(priors);
    for _ in 0..simulations {
        search.simulate(&position, &mut roots);
    }
    roots.sort_by(|a, b| b.visits.cmp(&a.visits).then(b.total.total_cmp(&a.total)));
    roots.iter().map(|node| (node.mv, node.visits)).collect()
}

impl Search {
    /// Follows the most promising moves to a new leaf, and gives its value for the side to move.
    fn simulate(&mut self, position: &Chess, moves: &mut [Node]) -> f32 {
        let visits: u32 = moves.iter().map(|node| node.visits).sum();
        let mean = moves.iter().map(|node| node.total).sum::<f32>() / visits.max(1) as f32;
        let exploration = C_PUCT * (visits as f32 + 1.0).sqrt();
        let puct = |node: &Node| {
            let value = match node.visits {
                0 => mean - FPU_REDUCTION,
                visits => node.total / visits as f32,
            };
            value + exploration * node.prior / (node.visits + 1) as f32
        };
        let Some(node) = moves.iter_mut().max_by(|a, b| puct(a).total_cmp(&puct(b))) else {
            return 0.0;
        };
        let next = after(position, node.mv);
        let value = -if node.children.is_empty() {
            self.expand(&next, &mut node.children)
        } else {
            self.simulate(&next, &mut node.children)
        };
        node.visits += 1;
        node.total += value;
        value
    }

    fn expand(&mut self, position: &Chess, children: &mut Vec<Node>) -> f32 {
        let moves = position.legal_moves();
        if moves.is_empty() && position.is_check() {
            return -1.0;
        }
        let repeats =
            |(board, turn): &(Board, Color)| (board, *turn) == (position.board(), position.turn());
        let is_drawn = moves.is_empty()
            || position.halfmoves() >= 100
            || position.is_insufficient_material()
            || self.earlier.iter().any(repeats);
        let score = if is_drawn {
            0
        } else {
            *children = Node::all(moves.iter().map(|&mv| (mv, heuristic_prior(position, mv))));
            self.engine.quiescence_eval(position).clamped()
        };
        let expected = if position.turn() == self.us {
            self.root_score
        } else {
            -self.root_score
        };
        SHORT_OF_MATE * ((score - expected) as f32 / SCALE).tanh()
    }
}

/// A prior for moves below the root, where the network would be too slow.
fn heuristic_prior(position: &Chess, mv: Move) -> f32 {
    let next = after(position, mv);
    let threat = match next.is_check() {
        true if next.is_checkmate() => 6.0,
        true => 1.0,
        false => 0.0,
    };
    let gain = exchange(position, mv).clamp(-2, 4) as f32;
    (0.9 * gain + f32::from(mv.is_capture()) + threat).exp()
}
