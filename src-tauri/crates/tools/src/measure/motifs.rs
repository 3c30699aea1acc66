//! Scoring the tactics classifier against Lichess's puzzle themes.

use std::io;

use anyhow::{Result, bail};
use copychess_engine::puzzle_themes;

const THEMES: [&str; 12] = [
    "fork",
    "pin",
    "skewer",
    "discoveredAttack",
    "hangingPiece",
    "backRankMate",
    "trappedPiece",
    "promotion",
    "mate",
    "mateIn1",
    "mateIn2",
    "mateIn3",
];

/// Score the tactics classifier on the puzzle CSV on standard input (PuzzleId,FEN,Moves,Rating,Themes).
#[derive(clap::Args)]
pub struct Args {
    /// `tuning` is the ids that end in a digit, and `report` the rest
    #[arg(value_parser = ["tuning", "report"])]
    set: String,
}

pub fn run(args: Args) -> Result<()> {
    let tuning = args.set == "tuning";
    // For each theme, the puzzles by whether they have it and whether it was named.
    let mut counts = [[[0.0_f32; 2]; 2]; THEMES.len()];
    for line in io::stdin().lines().skip(1) {
        let line = line?;
        let [id, fen, moves, _, themes] = line.split(',').collect::<Vec<_>>()[..] else {
            bail!("not a puzzle: {line}");
        };
        if id.ends_with(|last: char| last.is_ascii_digit()) == tuning {
            let named = puzzle_themes(fen, moves)?;
            for (theme, counts) in THEMES.iter().zip(&mut counts) {
                let tagged = themes.split(' ').any(|tag| tag == *theme);
                counts[usize::from(tagged)][usize::from(named.iter().any(|name| name == theme))] +=
                    1.0;
            }
        }
    }
    println!("{} puzzles", counts[0].as_flattened().iter().sum::<f32>());
    for (theme, [[_, wrong], [missed, right]]) in THEMES.into_iter().zip(counts) {
        let (precision, recall) = (right / (right + wrong), right / (right + missed));
        let f1 = 2.0 * right / (2.0 * right + wrong + missed);
        println!(
            "{theme:<17} {:>5} tagged  precision {precision:.3}  recall {recall:.3}  F1 {f1:.3}",
            right + missed
        );
    }
    Ok(())
}
