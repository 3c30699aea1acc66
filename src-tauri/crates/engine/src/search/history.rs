//! The history heuristics: which moves have caused cutoffs lately, and where the evaluation has
//! been wrong.

use shakmaty::{Bitboard, ByRole, Color, Move};

use super::node::{Node, move_code};

const MAX_SCORE: i32 = 1 << 14;
const ARRIVALS: usize = 2 * 6 * 64;
const STRUCTURES: usize = 1 << 13;

/// A man and the square to which it moves.
#[derive(Clone, Copy)]
pub(super) struct Arrival(usize);

impl Arrival {
    /// A null move, or one before the root. No pawn arrives on its own first rank.
    pub const NONE: Self = Self(63);

    pub fn of(side: Color, mv: Move) -> Self {
        Self((side as usize * 6 + mv.role() as usize - 1) * 64 + mv.to().to_usize())
    }
}

/// What a quiet move's promise depends on, besides the move.
#[derive(Clone, Copy)]
pub(super) struct Situation {
    pub side: Color,
    pub threats: Bitboard,
    /// From where each kind of man would give check.
    pub checks: ByRole<Bitboard>,
    /// The last move, and the one before it.
    pub earlier: [Arrival; 2],
}

impl Situation {
    /// Discovered checks are left out.
    #[inline(always)]
    pub fn is_check(&self, mv: Move) -> bool {
        self.checks[mv.role()].contains(mv.to())
    }

    /// The slots of a quiet move: the butterfly table's, then one after each earlier move.
    #[inline(always)]
    fn slots(&self, mv: Move) -> (usize, [usize; 2]) {
        let flees = mv.from().is_some_and(|from| self.threats.contains(from));
        let dares = self.threats.contains(mv.to());
        let kind = self.side as usize * 4 + usize::from(flees) * 2 + usize::from(dares);
        let Arrival(arrival) = Arrival::of(self.side, mv);
        let continuations = (self.earlier).map(|Arrival(earlier)| earlier * ARRIVALS + arrival);
        (
            kind << 12 | usize::from(move_code(mv) & 0xfff),
            continuations,
        )
    }
}

pub(super) struct History {
    butterfly: Vec<i16>,
    continuation: Vec<i16>,
    captures: Vec<i16>,
    corrections: Vec<i16>,
}

/// Moves `value` toward the bound on the side of `bonus`, the less the nearer it is.
fn nudge(value: &mut i16, bonus: i32) {
    *value += (bonus - i32::from(*value) * bonus.abs() / MAX_SCORE) as i16;
}

fn capture_slot(side: Color, mv: Move) -> usize {
    Arrival::of(side, mv).0 * 6 + mv.capture().map_or(0, |role| role as usize % 6)
}

/// For the pawns, and for each side's pieces.
fn correction_slots(node: &Node) -> [usize; 3] {
    let keys = [
        node.keys.pawns,
        node.keys.pieces.white,
        node.keys.pieces.black,
    ];
    std::array::from_fn(|kind| {
        (kind * STRUCTURES + keys[kind] as usize % STRUCTURES) * 2 + node.turn() as usize
    })
}

impl History {
    pub fn new() -> Self {
        Self {
            butterfly: vec![0; 8 << 12],
            continuation: vec![0; ARRIVALS * ARRIVALS],
            captures: vec![0; ARRIVALS * 6],
            corrections: vec![0; 3 * STRUCTURES * 2],
        }
    }

    #[inline(always)]
    pub fn of_quiet(&self, situation: &Situation, mv: Move) -> i32 {
        let (butterfly, continuations) = situation.slots(mv);
        let [last, before] = continuations.map(|slot| i32::from(self.continuation[slot]));
        i32::from(self.butterfly[butterfly]) + last + before
    }

    pub fn reward_quiet(&mut self, situation: &Situation, mv: Move, bonus: i32) {
        let (butterfly, continuations) = situation.slots(mv);
        nudge(&mut self.butterfly[butterfly], bonus);
        for slot in continuations {
            nudge(&mut self.continuation[slot], bonus);
        }
    }

    pub fn of_noisy(&self, side: Color, mv: Move) -> i32 {
        self.captures[capture_slot(side, mv)].into()
    }

    pub fn reward_noisy(&mut self, side: Color, mv: Move, bonus: i32) {
        nudge(&mut self.captures[capture_slot(side, mv)], bonus);
    }

    /// What to add to the evaluation of `node`.
    pub fn correction(&self, node: &Node) -> i32 {
        let slots = correction_slots(node).into_iter();
        slots
            .map(|slot| i32::from(self.corrections[slot]))
            .sum::<i32>()
            / 200
    }

    /// Notes that a search of `depth` found `node` to be worth `error` more than its evaluation.
    pub fn correct(&mut self, node: &Node, depth: i32, error: i32) {
        for slot in correction_slots(node) {
            nudge(
                &mut self.corrections[slot],
                (2 * error * depth).clamp(-MAX_SCORE / 4, MAX_SCORE / 4),
            );
        }
    }
}
