//! Counts how often people of each rating resign and agree to draws.

use std::path::PathBuf;

use anyhow::Result;
use copychess_opponents::manners::{BUCKETS, EndingCounts, RATING_BANDS, band};

use super::json;
use crate::data::rated_sides;

pub fn fit(files: &[PathBuf]) -> Result<Vec<u8>> {
    let mut bands = [EndingCounts::default(); RATING_BANDS.len() + 1];
    for (played, rating) in rated_sides(files)? {
        bands[band(rating)].add(&played);
    }
    json(&bands.map(|counts| -> [f32; BUCKETS] {
        println!("{counts:?}");
        // Half an ending keeps a rate that was never seen above zero.
        std::array::from_fn(|bucket| (counts.endings[bucket] + 0.5) / (counts.turns[bucket] + 1.0))
    }))
}
