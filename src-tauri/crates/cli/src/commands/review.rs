//! `copychess review`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Result;
use copychess_coach::{GameReview, Reviewer};
use copychess_games::prelude::*;
use copychess_imitation::Imitator;
use serde::Serialize;

use crate::played::played_games;

/// Grade every move of each game, and say why the errors are errors.
#[derive(clap::Args)]
pub struct Args {
    /// A PGN file, plain or compressed
    file: PathBuf,
    /// A UCI engine to use instead of the built-in one
    #[arg(long, value_name = "PATH")]
    engine: Option<PathBuf>,
    /// Nodes to search in each position; more are spent around errors
    #[arg(long, default_value_t = Reviewer::default().nodes, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    nodes: u64,
    /// Print a line of JSON for each game
    #[arg(long, conflicts_with = "pgn")]
    json: bool,
    /// Print the games as annotated PGN
    #[arg(long)]
    pgn: bool,
}

#[derive(Serialize)]
struct ReviewJson<'a> {
    game: usize,
    #[serde(flatten)]
    review: &'a GameReview,
}

pub fn run(args: Args) -> Result<()> {
    let mut reviewer = Reviewer {
        engine: args.engine.as_deref(),
        nodes: args.nodes,
    };
    let mut out = io::stdout().lock();
    for entry in played_games(&args.file, usize::MAX)? {
        let (index, game) = entry?;
        let review = reviewer.review_by_tags(&game, Imitator::generic)?;
        if let Some(warning) = &review.warning {
            eprintln!("{warning}");
            reviewer.engine = None;
        }
        if args.json {
            writeln!(
                out,
                "{}",
                serde_json::to_string(&ReviewJson {
                    game: index,
                    review: &review
                })?
            )?;
        } else if args.pgn {
            write!(out, "{}", review.annotations().added_to(&game).to_pgn())?;
        } else {
            writeln!(out, "{review}")?;
        }
    }
    Ok(())
}
