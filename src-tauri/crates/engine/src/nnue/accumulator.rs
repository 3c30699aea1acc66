//! The hidden layer's sums, brought up to date from those of a similar position.

use multiversion::multiversion;
use shakmaty::{Bitboard, Board, ByColor, Color, Piece, Role, Square};

use super::{
    inputs::{View, stage},
    network::{EMBEDDED, Network, Row, WIDTH},
};

/// One side's sums for a board.
#[derive(Clone)]
struct Accumulator {
    sums: Row<i16>,
    board: Board,
}

/// An accumulator for each side at each ply of a search. Each knows its own board, so any of
/// them is a sound start for another, and none has to be undone.
pub(crate) struct Accumulators {
    network: &'static Network,
    stack: Vec<ByColor<Accumulator>>,
    /// The last in each view, for when a king's move changes all of its side's inputs.
    by_view: Vec<Accumulator>,
}

impl Accumulators {
    pub fn new() -> Self {
        let network = &*EMBEDDED;
        Self {
            network,
            stack: Vec::new(),
            by_view: vec![Accumulator::empty(network); View::COUNT],
        }
    }

    /// The network's value of a position at `ply`, for the side to move.
    pub fn evaluate(&mut self, ply: usize, board: &Board, turn: Color) -> i32 {
        self.update(ply, board);
        output(self.network, &self.stack[ply], turn)
    }

    /// Worth calling before a position's moves are searched, as the next ply starts from it.
    pub fn update(&mut self, ply: usize, board: &Board) {
        if self.stack.len() <= ply {
            let empty = || ByColor::new_with(|_| Accumulator::empty(self.network));
            self.stack.resize_with(ply + 1, empty);
        }
        update(self, ply, board);
    }
}

#[multiversion(targets("x86_64+avx512bw", "x86_64+avx2"))]
fn output(network: &Network, sides: &ByColor<Accumulator>, turn: Color) -> i32 {
    let stage = stage(sides.white.board.occupied().count());
    network.output([&sides[turn].sums, &sides[!turn].sums], stage)
}

#[multiversion(targets("x86_64+avx512bw+bmi1+popcnt", "x86_64+avx2+bmi1+popcnt"))]
fn update(all: &mut Accumulators, ply: usize, board: &Board) {
    let (earlier, later) = all.stack.split_at_mut(ply);
    let (network, here) = (all.network, &mut later[0]);
    if differing(&here.white.board, board).is_empty() {
        return;
    }
    let step = earlier
        .last()
        .and_then(|parent| Some((parent, Step::between(&parent.white.board, board)?)));
    for side in Color::ALL {
        let view = View::of(board, side);
        match &step {
            Some((parent, step)) if View::of(&parent[side].board, side) == view => {
                step.apply(network, view, &parent[side].sums, &mut here[side].sums);
            }
            _ => {
                let last = &mut all.by_view[view.index()];
                last.change_to(network, view, board);
                here[side].sums = last.sums;
            }
        }
        here[side].board.clone_from(board);
    }
}

/// The squares on which two boards differ.
#[inline(always)]
fn differing(a: &Board, b: &Board) -> Bitboard {
    let by_role = Role::ALL.map(|role| a.by_role(role) ^ b.by_role(role));
    (by_role.into_iter()).fold(a.white() ^ b.white(), |all, more| all | more)
}

/// The usual difference between two boards: one man has moved, and may have taken another.
struct Step {
    added: (Square, Piece),
    removed: (Square, Piece),
    also_removed: Option<(Square, Piece)>,
}

impl Step {
    #[inline(always)]
    fn between(from: &Board, to: &Board) -> Option<Self> {
        let changed = differing(from, to);
        let added = (changed & to.occupied()).single_square()?;
        let mut removed = changed & from.occupied();
        let mut next_removed = || {
            removed
                .pop_front()
                .and_then(|at| Some((at, from.piece_at(at)?)))
        };
        let step = Self {
            added: (added, to.piece_at(added)?),
            removed: next_removed()?,
            also_removed: next_removed(),
        };
        removed.is_empty().then_some(step)
    }

    #[inline(always)]
    fn apply(&self, network: &Network, view: View, from: &Row<i16>, to: &mut Row<i16>) {
        let row = |(square, piece)| &network.inputs[view.input(square, piece)].0;
        let (added, removed) = (row(self.added), row(self.removed));
        let moved = |unit: usize| from.0[unit] + i16::from(added[unit]) - i16::from(removed[unit]);
        match self.also_removed.map(row) {
            None => (0..WIDTH).for_each(|unit| to.0[unit] = moved(unit)),
            Some(taken) => {
                (0..WIDTH).for_each(|unit| to.0[unit] = moved(unit) - i16::from(taken[unit]));
            }
        }
    }
}

impl Accumulator {
    fn empty(network: &Network) -> Self {
        Self {
            sums: network.biases,
            board: Board::empty(),
        }
    }

    #[inline(always)]
    fn change_to(&mut self, network: &Network, view: View, board: &Board) {
        let changed = differing(&self.board, board);
        for (board, sign) in [(&self.board, -1), (board, 1)] {
            for square in changed & board.occupied() {
                let Some(piece) = board.piece_at(square) else {
                    continue;
                };
                let row = &network.inputs[view.input(square, piece)];
                for (sum, &weight) in self.sums.0.iter_mut().zip(&row.0) {
                    *sum += sign * i16::from(weight);
                }
            }
        }
        self.board.clone_from(board);
    }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};
    use shakmaty::{Chess, Position};

    use super::*;
    use crate::material::after;

    #[test]
    fn updates_give_what_a_fresh_start_does() {
        let (mut kept, rng) = (Accumulators::new(), &mut StdRng::seed_from_u64(1));
        for _ in 0..30 {
            let mut position = Chess::new();
            for ply in 0..120 {
                let moves = position.legal_moves();
                // Some plies are skipped, so that a parent can be of another game.
                if ply % 7 != 3 {
                    let (board, turn) = (position.board(), position.turn());
                    assert_eq!(
                        kept.evaluate(ply, board, turn),
                        Accumulators::new().evaluate(0, board, turn)
                    );
                }
                let rare = moves
                    .iter()
                    .find(|mv| mv.is_castle() || mv.is_en_passant() || mv.is_promotion());
                let Some(&mv) = rare.or(moves.choose(rng)) else {
                    break;
                };
                position = after(&position, mv);
            }
        }
    }
}
