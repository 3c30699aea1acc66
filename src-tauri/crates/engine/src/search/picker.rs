//! Move ordering: the hash move, good captures, quiet moves by history, bad captures. Each stage
//! is prepared only when it is reached, as most nodes end after a move or two.

use arrayvec::ArrayVec;
use copychess_chess::PieceValues;
use shakmaty::{Move, MoveList, Position};

use super::{
    history::{History, Situation},
    node::{Node, is_noisy},
};

const VALUES: PieceValues = PieceValues::CENTIPAWNS;
/// A ranked move is its priority, with its place in the list of moves in these low bits.
const PLACE_BITS: u32 = 9;
/// What giving check adds to a quiet move's history.
const CHECK: i32 = 5_000;

fn place_of(ranked: i32) -> usize {
    (ranked & ((1 << PLACE_BITS) - 1)) as usize
}

/// Whether `mv` wins at least `centipawns` by static exchange.
#[inline(always)]
pub(super) fn gains(node: &Node, mv: Move, centipawns: i32) -> bool {
    let gain = VALUES.gain(mv);
    gain >= centipawns
        && (gain - VALUES.of(mv.promotion().unwrap_or(mv.role())) >= centipawns
            || VALUES.see(node.position.board(), node.turn(), mv) >= centipawns)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Hash,
    Generate,
    GoodNoisy,
    Quiet,
    BadNoisy,
}

pub(super) struct MovePicker {
    stage: Stage,
    hash_move: Option<Move>,
    moves: MoveList,
    ranked: ArrayVec<i32, { 1 << PLACE_BITS }>,
    /// Places in `moves`, and how many of them have been yielded.
    bad: (ArrayVec<u16, { 1 << PLACE_BITS }>, usize),
    pub skips_quiets: bool,
}

impl MovePicker {
    #[inline(always)]
    pub fn new(hash_move: Option<Move>) -> Self {
        Self {
            stage: Stage::Hash,
            hash_move,
            moves: MoveList::new(),
            ranked: ArrayVec::new(),
            bad: (ArrayVec::new(), 0),
            skips_quiets: false,
        }
    }

    /// Of the quiet moves, once one of them has been yielded.
    pub fn keep_only_checks(&mut self, situation: &Situation) {
        if self.stage == Stage::Quiet {
            self.ranked
                .retain(|&mut ranked| situation.is_check(self.moves[place_of(ranked)]));
        }
    }

    /// Whether only captures that lose material are left.
    pub fn is_at_bad_noisy(&self) -> bool {
        self.stage == Stage::BadNoisy
    }

    /// True only once `next` has given `None`.
    pub fn has_no_legal_move(&self) -> bool {
        self.moves.is_empty()
    }

    pub fn next(&mut self, node: &Node, history: &History, situation: &Situation) -> Option<Move> {
        if self.stage == Stage::Hash {
            self.stage = Stage::Generate;
            if self.hash_move.is_some() {
                return self.hash_move;
            }
        }
        if self.stage == Stage::Generate {
            self.stage = Stage::GoodNoisy;
            self.moves = node.position.legal_moves();
            self.rank(true, |mv| {
                16 * VALUES.gain(mv) + history.of_noisy(node.turn(), mv) / 2
            });
        }
        if self.stage == Stage::GoodNoisy {
            while let Some(place) = self.take_best() {
                if gains(node, self.moves[place], 0) {
                    return Some(self.moves[place]);
                }
                self.bad.0.push(place as u16);
            }
            self.stage = Stage::Quiet;
            if !self.skips_quiets {
                self.rank(false, |mv| {
                    history.of_quiet(situation, mv) + CHECK * i32::from(situation.is_check(mv))
                });
            }
        }
        if self.stage == Stage::Quiet {
            if !self.skips_quiets
                && let Some(place) = self.take_best()
            {
                return Some(self.moves[place]);
            }
            self.stage = Stage::BadNoisy;
        }
        let &place = self.bad.0.get(self.bad.1)?;
        self.bad.1 += 1;
        Some(self.moves[usize::from(place)])
    }

    #[inline(always)]
    fn rank(&mut self, noisy: bool, priority: impl Fn(Move) -> i32) {
        for (place, &mv) in self.moves.iter().enumerate() {
            if is_noisy(mv) == noisy {
                self.ranked.push(priority(mv) << PLACE_BITS | place as i32);
            }
        }
    }

    fn take_best(&mut self) -> Option<usize> {
        loop {
            let best = self.ranked.iter().copied().max()?;
            let index = self.ranked.iter().position(|&ranked| ranked == best)?;
            let place = place_of(self.ranked.swap_remove(index));
            if Some(self.moves[place]) != self.hash_move {
                return Some(place);
            }
        }
    }
}
