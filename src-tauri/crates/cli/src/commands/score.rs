//! `copychess score`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, ensure};
use copychess_games::games_of;
use copychess_imitation::{Base, Imitator, Score};
use rayon::prelude::*;
use serde_json::json;

use crate::{input, who::Who};

/// Measure how well the moves of some games are predicted.
#[derive(clap::Args)]
pub struct Args {
    /// A PGN file, plain or compressed
    file: PathBuf,
    #[command(flatten)]
    who: Who,
    /// Weights from `train-base`, instead of the built-in network
    #[arg(long, value_name = "WEIGHTS", conflicts_with = "model")]
    base: Option<PathBuf>,
    /// Only this player's moves
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Leave out this many plies of each game
    #[arg(long, default_value_t = 0, value_name = "PLY")]
    from_ply: usize,
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let games = input::games_in(&args.file)?
        .map(|game| Ok(game?.1))
        .collect::<Result<Vec<_>>>()?;
    let sides: Vec<_> = match &args.player {
        Some(name) => games_of(games, name)?
            .into_iter()
            .map(|played| (played.game, Some(played.side)))
            .collect(),
        None => games.into_iter().map(|game| (game, None)).collect(),
    };
    let base = args.base.as_deref().map(input::base).transpose()?;
    let imitator = args
        .who
        .imitator(|| Imitator::by_tags(base.as_ref().unwrap_or_else(|| Base::embedded())))?;
    let Score {
        positions,
        hits,
        loss,
    } = sides
        .par_iter()
        .map(|(game, side)| imitator.score(game, *side, args.from_ply))
        .sum();
    ensure!(
        positions > 0,
        "there are no moves to score from ply {}",
        args.from_ply
    );
    let (top1, log_loss) = (hits as f64 / positions as f64, loss / positions as f64);
    if args.json {
        writeln!(
            io::stdout(),
            "{}",
            json!({ "positions": positions, "top1": top1, "log_loss": log_loss })
        )?;
    } else {
        writeln!(
            io::stdout(),
            "{positions} positions: top-1 {:.2}%, log-loss {log_loss:.4}",
            top1 * 100.0
        )?;
    }
    Ok(())
}
