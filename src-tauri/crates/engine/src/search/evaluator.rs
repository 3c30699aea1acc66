//! The static evaluations of one search.

use shakmaty::Chess;

use crate::evaluation::{evaluate, network};

/// Searches of this many nodes use the network too. The strengths of the weaker opponents, and the
/// reports' thresholds, are calibrated on shorter searches without it.
const LONG_SEARCH: u64 = 100_000;
/// Few enough to stay in the processor's cache.
const CACHE_ENTRIES: u64 = 1 << 15;

pub(super) struct Evaluator {
    uses_network: bool,
    /// Keys, each with its evaluation in place of its low 16 bits. Each depth asks for them again.
    cache: Vec<u64>,
}

impl Evaluator {
    pub fn new(nodes: u64) -> Self {
        Self {
            uses_network: nodes >= LONG_SEARCH,
            cache: vec![0; nodes.min(CACHE_ENTRIES).next_power_of_two() as usize],
        }
    }

    pub fn of(&mut self, position: &Chess, key: u64) -> i32 {
        let index = key as usize & (self.cache.len() - 1);
        let slot = &mut self.cache[index];
        if *slot >> 16 != key >> 16 {
            let mut evaluation = evaluate(position);
            if self.uses_network {
                evaluation += network::correction(position);
            }
            *slot = key >> 16 << 16 | u64::from(evaluation as u16);
        }
        i32::from(*slot as i16)
    }
}
