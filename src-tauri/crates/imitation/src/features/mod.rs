//! The network's inputs.
//!
//! They are frozen with the weights: any change here needs a new [`VERSION`]
//! and a newly trained base network.

mod attack_maps;
mod candidate;
mod context;
mod exchange;
mod forcing;
mod global;
mod patterns;
mod placement;
mod rows;
mod search;
mod tactics;
#[cfg(test)]
mod tests;

use shakmaty::Move;

use self::{candidate::Candidate, rows::note};
pub use self::{
    context::Context,
    patterns::{FIRST_RARE, PATTERN_SLOTS, PATTERNS, Patterns, patterns},
    rows::ROWS,
};

pub const VERSION: u32 = 1;

/// Moves that get a close look.
pub const CANDIDATES: usize = 19;
/// The candidates, and one slot that stands for all other moves.
pub const SLOTS: usize = CANDIDATES + 1;

/// A bag is a set of table rows, which the network sums.
pub const GLOBAL_BAGS: usize = 3;
pub const SLOT_BAGS: usize = 2;
pub const NUMBERS: usize = 32;

/// Numbers are kept in a byte each, in steps of this size.
pub const NUMBER_STEP: f32 = 1.0 / 32.0;

/// The inputs for one position.
pub struct Features {
    rows: Box<[u16]>,
    /// Where each bag starts in `rows`: the global features', then each slot's.
    bounds: [u16; GLOBAL_BAGS + SLOTS * SLOT_BAGS + 1],
    pub global_numbers: [i8; NUMBERS],
    pub slot_numbers: [[i8; NUMBERS]; SLOTS],
}

impl Features {
    /// `ranked` is every legal move, likeliest first; `log_probs` is by slot.
    pub fn new(context: &Context, ranked: &[Move], log_probs: &[f32; SLOTS]) -> Self {
        let shortlist = ranked.iter().take(CANDIDATES);
        let candidates: Vec<_> = shortlist
            .map(|&mv| Candidate::examine(context, mv))
            .collect();
        let highest =
            |value: fn(&Candidate) -> i32| candidates.iter().map(value).max().unwrap_or(0);
        let best = [highest(|c| c.shallow), highest(|c| c.deep)];
        let danger = search::threat(context.board, !context.us);
        let positional_terms =
            candidate::positional_terms(context.board, &context.maps, context.us);
        let before = tactics::Before::of(context);

        let mut rows = Vec::with_capacity(1024);
        let mut bounds = [0; _];
        let mut bags = 0;
        let mut close_bag = |rows: &[u16]| {
            bags += 1;
            bounds[bags] = rows.len() as u16;
        };
        for side in [context.us, !context.us] {
            global::army(context, side, &mut rows);
            close_bag(&rows);
        }
        global::circumstances(context, danger, &mut rows);
        close_bag(&rows);

        let mut slot_numbers = [[0; NUMBERS]; SLOTS];
        for (slot, numbers) in slot_numbers.iter_mut().enumerate() {
            let candidate = candidates.get(slot);
            if let Some(candidate) = candidate {
                placement::describe(context, candidate, &mut rows);
            }
            close_bag(&rows);
            if let Some(candidate) = candidate {
                tactics::describe(context, &before, candidate, best, &mut rows);
                note!(rows, RANK, slot);
                *numbers =
                    in_bytes(candidate.numbers(context, &positional_terms, best, log_probs[slot]));
            } else if ranked.len() > CANDIDATES {
                note!(rows, SPECIAL, tactics::THE_REST);
                *numbers = in_bytes(padded([log_probs[slot] / 3.0 + 1.0]));
            }
            close_bag(&rows);
        }
        Self {
            rows: rows.as_slice().into(),
            bounds,
            global_numbers: in_bytes(global::numbers(context, danger, best, ranked.len())),
            slot_numbers,
        }
    }

    fn bag(&self, bag: usize) -> &[u16] {
        &self.rows[self.bounds[bag].into()..self.bounds[bag + 1].into()]
    }

    pub fn global_bags(&self) -> impl Iterator<Item = &[u16]> {
        (0..GLOBAL_BAGS).map(|bag| self.bag(bag))
    }

    pub fn slot_bags(&self, slot: usize) -> impl Iterator<Item = &[u16]> {
        (0..SLOT_BAGS).map(move |bag| self.bag(GLOBAL_BAGS + slot * SLOT_BAGS + bag))
    }
}

/// Maps centipawns into (-2, 2), most finely near zero.
fn squash(centipawns: i32) -> f32 {
    2.0 * centipawns as f32 / (centipawns.abs() as f32 + 300.0)
}

fn padded<const N: usize>(numbers: [f32; N]) -> [f32; NUMBERS] {
    const { assert!(N <= NUMBERS) };
    std::array::from_fn(|index| numbers.get(index).copied().unwrap_or(0.0))
}

fn in_bytes(numbers: [f32; NUMBERS]) -> [i8; NUMBERS] {
    numbers.map(|number| (number / NUMBER_STEP) as i8)
}
