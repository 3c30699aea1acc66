//! The transposition table: what earlier searches, and other threads, learned about positions.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::MATE_BOUND;

const WAYS: usize = 4;
const AGES: u8 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    Upper = 1,
    Lower = 2,
    Exact = 3,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// A move's code. Keys can collide, so it may be illegal.
    pub best: u16,
    pub score: i32,
    pub depth: i32,
    pub bound: Bound,
    /// Whether the position has been on a principal variation.
    pub was_pv: bool,
}

impl Entry {
    /// Whether the true score is known to lie on the same side of `value` as the stored one.
    pub fn is_beyond(&self, value: i32) -> bool {
        match self.bound {
            Bound::Exact => true,
            Bound::Lower => self.score >= value,
            Bound::Upper => self.score < value,
        }
    }
}

/// An entry in one word, so that threads need no lock. From the lowest bit: 16 of the key, the
/// move, the score, 8 of depth, 2 of bound (none if it is empty), `was_pv`, and 5 of age.
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    fn holds(self, key: u64) -> bool {
        self.0 as u16 == key as u16 && self.0 >> 56 & 3 != 0
    }

    fn age(self) -> u8 {
        (self.0 >> 59) as u8
    }

    fn entry(self) -> Entry {
        Entry {
            best: (self.0 >> 16) as u16,
            score: ((self.0 >> 32) as i16).into(),
            depth: ((self.0 >> 48) as u8).into(),
            bound: match self.0 >> 56 & 3 {
                3 => Bound::Exact,
                2 => Bound::Lower,
                _ => Bound::Upper,
            },
            was_pv: self.0 >> 58 & 1 == 1,
        }
    }

    fn new(key: u64, entry: Entry, age: u8) -> Self {
        let flags = entry.bound as u64 | u64::from(entry.was_pv) << 2 | u64::from(age) << 3;
        let numbers = u64::from(entry.score as u16) | u64::from(entry.depth as u8) << 16;
        Self(key & 0xffff | u64::from(entry.best) << 16 | numbers << 32 | flags << 56)
    }
}

#[derive(Default)]
#[repr(align(32))]
struct Bucket([AtomicU64; WAYS]);

#[derive(Default)]
pub(super) struct TranspositionTable {
    buckets: Vec<Bucket>,
    age: u8,
}

impl TranspositionTable {
    /// Begins a search, in an empty table if this one has under `bytes`.
    pub fn prepare(&mut self, bytes: usize) {
        let buckets = bytes.div_ceil(size_of::<Bucket>());
        if self.buckets.len() < buckets {
            self.buckets = Vec::new();
            self.buckets.resize_with(buckets, Bucket::default);
        }
        self.age = (self.age + 1) % AGES;
    }

    fn bucket(&self, key: u64) -> &[AtomicU64; WAYS] {
        let index = (u128::from(key) * self.buckets.len() as u128) >> 64;
        &self.buckets[index as usize].0
    }

    pub fn get(&self, key: u64, ply: usize) -> Option<Entry> {
        let mut slots = self
            .bucket(key)
            .iter()
            .map(|slot| Packed(slot.load(Relaxed)));
        let entry = slots.find(|packed| packed.holds(key))?.entry();
        Some(Entry {
            score: adjust_mate(entry.score, -(ply as i32)),
            ..entry
        })
    }

    pub fn put(&self, key: u64, mut entry: Entry, ply: usize) {
        let bucket = self.bucket(key);
        let (mut victim, mut least_worth) = (&bucket[0], i32::MAX);
        for slot in bucket {
            let packed = Packed(slot.load(Relaxed));
            let (old, searches_ago) = (packed.entry(), (AGES + self.age - packed.age()) % AGES);
            if packed.holds(key) {
                let is_shallower = entry.depth + 4 + 2 * i32::from(entry.was_pv) <= old.depth;
                if is_shallower && entry.bound != Bound::Exact && searches_ago == 0 {
                    return;
                }
                if entry.best == 0 {
                    entry.best = old.best;
                }
                victim = slot;
                break;
            }
            let worth = old.depth - 4 * i32::from(searches_ago) - 1000 * i32::from(packed.0 == 0);
            if worth < least_worth {
                (victim, least_worth) = (slot, worth);
            }
        }
        entry.score = adjust_mate(entry.score, ply as i32);
        victim.store(Packed::new(key, entry, self.age).0, Relaxed);
    }
}

/// The search counts a mate's distance from the root; the table, from the position.
fn adjust_mate(score: i32, plies: i32) -> i32 {
    if score.abs() >= MATE_BOUND {
        score + score.signum() * plies
    } else {
        score
    }
}
