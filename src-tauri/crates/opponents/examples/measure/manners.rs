//! Counting when people resign and agree to draws.

use std::{fs, path::PathBuf};

use anyhow::Result;
use copychess_opponents::manners::{BUCKETS, EndingCounts, Manners, RATING_BANDS, band};

use crate::{owners_games, rated_sides};

/// Count the rates by rating: src/manners/rates.json.
#[derive(clap::Args)]
pub struct FitArgs {
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[arg(short)]
    output: PathBuf,
}

pub fn fit(args: FitArgs) -> Result<()> {
    let mut counts = [EndingCounts::default(); RATING_BANDS.len() + 1];
    for (played, rating) in rated_sides(&args.files)? {
        counts[band(rating)].add(&played);
    }
    let rates = counts.map(|counts| -> [f32; BUCKETS] {
        println!("{counts:?}");
        // Half an ending keeps a rate that was never seen above zero.
        std::array::from_fn(|bucket| (counts.endings[bucket] + 0.5) / (counts.turns[bucket] + 1.0))
    });
    Ok(fs::write(
        args.output,
        serde_json::to_string(&rates)? + "\n",
    )?)
}

/// Compare the endings expected in each player's last 100 games with the real ones.
#[derive(clap::Args)]
pub struct Args {
    /// One file for each player
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    println!("| Player | Resignations | Expected | Agreed draws | Expected |");
    for file in &args.files {
        let games = owners_games(file)?;
        let (earlier, held_back) = games.split_at(games.len().saturating_sub(100));
        let Manners(rates) = Manners::of(copychess_imitation::typical_rating(earlier), earlier);
        let mut counts = EndingCounts::default();
        held_back.iter().for_each(|played| counts.add(played));
        let [resigned, drawn] = [0..BUCKETS / 2, BUCKETS / 2..BUCKETS].map(|buckets| {
            let real: f32 = counts.endings[buckets.clone()].iter().sum();
            let expected: f32 = buckets.map(|it| rates[it] * counts.turns[it]).sum();
            format!("{real} | {expected:.0}")
        });
        println!("| {} | {resigned} | {drawn} |", file.display());
    }
    Ok(())
}
