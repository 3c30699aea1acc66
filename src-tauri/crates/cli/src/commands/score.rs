//! `copychess score`

use std::{
    io::{self, Write},
    num::NonZeroUsize,
    path::PathBuf,
};

use anyhow::{Result, ensure};
use copychess_imitation::{Base, Imitator, Maia, Sample, Score};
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
    /// Stop each game before this ply
    #[arg(long, value_name = "PLY")]
    to_ply: Option<usize>,
    /// Only every nth game, to save time
    #[arg(long, default_value_t = NonZeroUsize::MIN, value_name = "N")]
    every: NonZeroUsize,
    /// Leave out the calculation. Without a model, that judges the base network alone
    #[arg(long)]
    by_pattern: bool,
    /// Leave out the opening books: the crowd's, and a model's own
    #[arg(long)]
    no_books: bool,
    /// Score Maia-1 alone on the same positions too, from this folder of its files
    #[arg(long, value_name = "DIR")]
    peer: Option<PathBuf>,
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<()> {
    let sides: Box<dyn Iterator<Item = Result<_>>> = match &args.player {
        Some(name) => {
            let from = crate::flags::Games {
                files: vec![args.file.clone()],
                reference: false,
            };
            let played = player_games::read(&from, name)?.games;
            Box::new(
                played
                    .into_iter()
                    .map(|played| Ok((played.game, Some(played.side)))),
            )
        }
        None => Box::new(input::games_in(&args.file)?.map(|game| Ok((game?.1, None)))),
    };
    let base = args.base.as_deref().map(input::base).transpose()?;
    let mut imitator = args
        .who
        .imitator(|| Imitator::by_tags(base.as_ref().unwrap_or_else(|| Base::embedded())))?;
    if args.by_pattern {
        imitator = imitator.by_pattern();
    }
    if args.no_books {
        imitator = imitator.without_books();
    }
    let peer = args.peer.as_deref().map(Maia::load_all).transpose()?;
    let (mut sides, mut scores) = (sides.step_by(args.every.get()), Vec::new());
    loop {
        let batch = sides.by_ref().take(BATCH).collect::<Result<Vec<_>>>()?;
        if batch.is_empty() {
            break;
        }
        let each = batch.par_iter().with_max_len(1).map(|&(ref game, side)| {
            let game = &game.beginning(args.to_ply.unwrap_or(usize::MAX));
            let sample = Sample {
                side,
                from_ply: args.from_ply,
            };
            let theirs = peer
                .iter()
                .map(|priors| Score::of_priors(priors, game, sample));
            [imitator.score(game, sample), theirs.sum()]
        });
        scores.par_extend(each);
    }
    let [ours, theirs] = [0, 1].map(|whose| scores.iter().map(|pair| pair[whose]).sum::<Score>());
    let positions = ours.positions;
    ensure!(
        positions > 0,
        "there are no moves to score from ply {}",
        args.from_ply
    );
    let means = |score: Score| {
        (
            score.hits as f64 / positions as f64,
            score.loss / positions as f64,
        )
    };
    let (ours, theirs) = (means(ours), peer.map(|_| means(theirs)));
    if args.json {
        let mut line = json!({ "positions": positions, "top1": ours.0, "log_loss": ours.1 });
        if let Some((top1, log_loss)) = theirs {
            line["peer"] = json!({ "top1": top1, "log_loss": log_loss });
        }
        writeln!(io::stdout(), "{line}")?;
    } else {
        let words = |(top1, log_loss): (f64, f64)| {
            format!("top-1 {:.2}%, log-loss {log_loss:.4}", top1 * 100.0)
        };
        let theirs = theirs.map(|theirs| format!("; Maia-1: {}", words(theirs)));
        writeln!(
            io::stdout(),
            "{positions} positions: {}{}",
            words(ours),
            theirs.unwrap_or_default()
        )?;
    }
    Ok(())
}
