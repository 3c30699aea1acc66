//! The transposition table: what earlier searches learned about positions.

use shakmaty::Move;

use super::MATE_BOUND;

const MOST_ENTRIES: u64 = 1 << 18;

/// A move in 16 bits; 0 is no move.
pub(super) fn move_code(mv: Move) -> u16 {
    let from = mv.from().map_or(0, u16::from);
    from | u16::from(mv.to()) << 6 | mv.promotion().map_or(0, |role| role as u16) << 12
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Bound {
    #[default]
    Upper,
    Lower,
    Exact,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub key: u64,
    pub best: u16,
    pub score: i16,
    pub depth: i8,
    pub bound: Bound,
}

impl Entry {
    /// The stored score, if its depth and bound allow a cutoff in this window.
    pub fn cutoff(&self, depth: i32, alpha: i32, beta: i32) -> Option<i32> {
        let score = i32::from(self.score);
        let decisive = match self.bound {
            Bound::Exact => true,
            Bound::Lower => score >= beta,
            Bound::Upper => score <= alpha,
        };
        (decisive && i32::from(self.depth) >= depth).then_some(score)
    }
}

pub(super) struct TranspositionTable(Vec<Entry>);

impl TranspositionTable {
    /// Sized for searches of `nodes`: clearing a full table takes longer than a short search.
    pub fn new(nodes: u64) -> Self {
        let entries = nodes.min(MOST_ENTRIES).next_power_of_two();
        Self(vec![Entry::default(); entries as usize])
    }

    fn index(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }

    pub fn get(&self, key: u64, ply: usize) -> Option<Entry> {
        let entry = self.0[self.index(key)];
        (entry.key == key).then(|| Entry {
            score: adjust_mate(entry.score, -(ply as i16)),
            ..entry
        })
    }

    pub fn put(&mut self, mut entry: Entry, ply: usize) {
        let index = self.index(entry.key);
        let slot = &mut self.0[index];
        if slot.key == entry.key {
            if entry.bound != Bound::Exact && slot.depth > entry.depth + 2 {
                return;
            }
            if entry.best == 0 {
                entry.best = slot.best;
            }
        }
        *slot = Entry {
            score: adjust_mate(entry.score, ply as i16),
            ..entry
        };
    }
}

/// The search counts a mate's distance from the root; the table, from the position.
fn adjust_mate(score: i16, plies: i16) -> i16 {
    if i32::from(score).abs() >= MATE_BOUND {
        score + score.signum() * plies
    } else {
        score
    }
}
