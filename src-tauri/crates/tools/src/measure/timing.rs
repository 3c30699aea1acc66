//! Scoring the model of think-times.

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::Result;
use copychess_games::prelude::*;
use copychess_opponents::timing::Timing;

use crate::data::owners_games;

const HELD_BACK: usize = 100;
/// A time control with fewer held-back moves is not reported.
const MIN_MOVES: usize = 500;

/// Correlate predicted and real log think-times in each player's last 100 games.
#[derive(clap::Args)]
pub struct Args {
    /// One file for each player
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let mut by_control: BTreeMap<_, Vec<(f32, f32)>> = BTreeMap::new();
    for file in &args.files {
        let games = owners_games(file)?;
        let (earlier, held_back) = games.split_at(games.len().saturating_sub(HELD_BACK));
        let timing = Timing::of(copychess_imitation::typical_rating(earlier), earlier);
        for played in held_back {
            if let Some(control) = played.game.time_control() {
                let seconds = (control.initial.as_secs(), control.increment.as_secs());
                let samples = timing.samples(&played.game, played.side).into_iter();
                let pairs = samples.map(|(features, real)| (timing.predict(&features), real));
                by_control.entry(seconds).or_default().extend(pairs);
            }
        }
    }
    println!("| Time control | Moves | Correlation | Error |");
    by_control.retain(|_, pairs| pairs.len() >= MIN_MOVES);
    for ((initial, increment), pairs) in by_control {
        let mean = |of: &dyn Fn(f64, f64) -> f64| {
            let values = pairs.iter().map(|&(a, b)| of(a.into(), b.into()));
            values.sum::<f64>() / pairs.len() as f64
        };
        let (x, y) = (mean(&|a, _| a), mean(&|_, b| b));
        let spreads = mean(&|a, _| (a - x).powi(2)) * mean(&|_, b| (b - y).powi(2));
        let correlation = mean(&|a, b| (a - x) * (b - y)) / spreads.sqrt();
        let error = mean(&|a, b| (a - b).powi(2)).sqrt();
        println!(
            "| {initial}+{increment} | {} | {correlation:.2} | {error:.2} |",
            pairs.len()
        );
    }
    Ok(())
}
