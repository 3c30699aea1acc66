//! Scoring the rates at which copies resign and agree to draws.

use std::path::PathBuf;

use anyhow::Result;
use copychess_opponents::manners::{BUCKETS, EndingCounts, ResignDrawModel};

use crate::data::owners_games;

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
        let ResignDrawModel(rates) =
            ResignDrawModel::of(copychess_imitation::typical_rating(earlier), earlier);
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
