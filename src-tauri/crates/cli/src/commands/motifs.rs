//! `copychess motifs`

use std::io::{self, BufRead, Write};

use anyhow::{Context, Result, ensure};
use copychess_engine::puzzle_themes;

/// Name the tactics of puzzles, read from standard input as lines of `FEN,moves`.
///
/// The moves are UCI, separated by spaces, and the first is the opponent's.
#[derive(clap::Args)]
pub struct Args {
    /// Print a JSON array of Lichess's theme names for each line
    #[arg(long)]
    json: bool,
}

fn themes_of(line: &str) -> Result<Vec<String>> {
    let (fen, moves) = line.split_once(',').context("expected FEN,moves")?;
    Ok(puzzle_themes(fen, moves)?)
}

pub fn run(args: Args) -> Result<()> {
    let mut out = io::stdout().lock();
    let mut puzzles = 0;
    for (number, line) in (1..).zip(io::stdin().lock().split(b'\n')) {
        // A line that is no puzzle still gets its answer, so that input and output stay in step.
        let themes = themes_of(&String::from_utf8_lossy(&line?))
            .inspect(|_| puzzles += 1)
            .inspect_err(|error| eprintln!("skipped line {number}: {error}"))
            .unwrap_or_default();
        let text = if args.json {
            serde_json::to_string(&themes)?
        } else {
            themes.join(" ")
        };
        writeln!(out, "{text}")?;
    }
    ensure!(puzzles > 0, "no puzzles were found on standard input");
    Ok(())
}
