//! The player's leanings, as weights on the shortlist's patterns.
//!
//! They carry what a book cannot: the same set-up against any defence, or a
//! fondness for one kind of move.

use crate::{
    features::{PATTERN_SLOTS, Patterns},
    network::shortlist::score,
};

#[derive(Clone)]
pub struct Habits(pub Vec<f32>);

impl Habits {
    pub fn none() -> Self {
        Self(vec![0.0; PATTERN_SLOTS])
    }

    pub fn add_to(&self, offsets: &mut [f32], patterns: &[Patterns]) {
        offsets
            .iter_mut()
            .zip(patterns)
            .for_each(|(offset, patterns)| *offset += score(&self.0, patterns));
    }
}
