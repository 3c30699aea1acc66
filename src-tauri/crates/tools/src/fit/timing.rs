//! Fits the model of think-times to everyone.

use std::path::PathBuf;

use anyhow::Result;
use copychess_opponents::timing::{FEATURES, Timing, is_timed, ridge};

use super::json;
use crate::data::rated_sides;

/// Each side of a game counts as one.
const GAMES: usize = 7_000;
const RIDGE_PENALTY: f64 = 10.0;

pub fn fit(files: &[PathBuf]) -> Result<Vec<u8>> {
    let mut sides = rated_sides(files)?;
    sides.retain(|(played, _)| is_timed(&played.game));
    sides.truncate(GAMES);
    println!("{} sides of games", sides.len());
    let samples = sides
        .iter()
        .flat_map(|(played, rating)| Timing::of(*rating, &[]).samples(&played.game, played.side));
    json(&ridge::fit(samples, &[0.0; FEATURES], RIDGE_PENALTY))
}
