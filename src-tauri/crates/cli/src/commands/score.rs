//! `copychess score`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, ensure};
use copychess_imitation::{Base, Imitator, Score};
use rayon::prelude::*;
use serde_json::json;

use crate::{input, player_games, who::Who};

/// Games that are held at once.
const BATCH: usize = 1000;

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
    let mut sides: Box<dyn Iterator<Item = Result<_>>> = match &args.player {
        Some(name) => {
            let played = player_games::read(std::slice::from_ref(&args.file), name)?.games;
            Box::new(
                played
                    .into_iter()
                    .map(|played| Ok((played.game, Some(played.side)))),
            )
        }
        None => Box::new(input::games_in(&args.file)?.map(|game| Ok((game?.1, None)))),
    };
    let base = args.base.as_deref().map(input::base).transpose()?;
    let imitator = args
        .who
        .imitator(|| Imitator::by_tags(base.as_ref().unwrap_or_else(|| Base::embedded())))?;
    let mut scores = Vec::new();
    loop {
        let batch = sides.by_ref().take(BATCH).collect::<Result<Vec<_>>>()?;
        if batch.is_empty() {
            break;
        }
        let each = batch
            .par_iter()
            .map(|(game, side)| imitator.score(game, *side, args.from_ply));
        scores.push(each.sum::<Score>());
    }
    let Score {
        positions,
        hits,
        loss,
    } = scores.into_iter().sum();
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
