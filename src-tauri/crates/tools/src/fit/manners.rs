//! Counts how often people of each rating resign and agree to draws, online and over the board.

use std::path::PathBuf;

use anyhow::Result;
use copychess_opponents::manners::{EndingCounts, Groups, band, venue};

use super::json;
use crate::data::rated_sides;

pub fn fit(files: &[PathBuf]) -> Result<Vec<u8>> {
    let mut groups = Groups::<EndingCounts>::default();
    for (played, rating) in rated_sides(files)? {
        groups[venue(&played.game)][band(rating)].add(&played);
    }
    json(&groups.map(|bands| {
        // A band with few games leans on its whole venue.
        let whole = std::array::from_fn(|bucket| {
            let endings: f32 = bands.iter().map(|it| it.endings[bucket]).sum();
            let turns: f32 = bands.iter().map(|it| it.turns[bucket]).sum();
            // Half an ending keeps a rate that was never seen above zero.
            (endings + 0.5) / (turns + 1.0)
        });
        bands.map(|counts| {
            println!("{counts:?}");
            counts.rates(whole)
        })
    }))
}
