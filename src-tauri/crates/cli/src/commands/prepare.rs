//! `copychess prepare`

use std::{
    io::{self, Write},
    ops::ControlFlow,
    path::PathBuf,
};

use anyhow::{Result, ensure};
use copychess_chess::Tree;
use copychess_coach::{Preparation, Repertoire};
use copychess_games::prelude::*;
use shakmaty::Color;

use crate::{flags::Format, input::chapters_in, who};

/// Plan a game: the lines in which your repertoire meets a player's openings.
#[derive(clap::Args)]
pub struct Args {
    /// The player's model, from `copychess train`
    #[arg(long)]
    model: PathBuf,
    /// Your repertoire: PGN with variations, such as a study's export
    #[arg(long, value_name = "FILE")]
    repertoire: PathBuf,
    /// Your side: white or black
    #[arg(long)]
    side: Color,
    /// A folder of Maia-1 files, for a model that was trained with one
    #[arg(long, value_name = "DIR")]
    maia: Option<PathBuf>,
    /// Also look for traps on your lines, which takes some seconds more
    #[arg(long)]
    traps: bool,
    /// Print the plan as one game with variations
    #[arg(long, conflicts_with = "json")]
    pgn: bool,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> Result<()> {
    let chapters = chapters_in(&args.repertoire)?.map(|entry| Ok(Tree::of(&entry?.1)));
    let repertoire = Repertoire::of(args.side, &chapters.collect::<Result<Vec<_>>>()?);
    let (model, imitator) = who::copied(&args.model, args.maia.as_deref())?;
    let preparation = Preparation {
        rival: model.player(),
        games: model.games(),
        model: &imitator,
        repertoire: &repertoire,
    };
    let mut plan = preparation.outline();
    ensure!(
        !plan.lines.is_empty(),
        "{}: it has no first move for White",
        args.repertoire.display()
    );
    plan.evaluate(|_| ControlFlow::Continue(()))?;
    if args.traps {
        plan.traps = Some(preparation.traps(&mut |_| ControlFlow::Continue(()))?);
    }
    match args.pgn {
        true => Ok(write!(io::stdout(), "{}", plan.to_game().to_pgn())?),
        false => args.format.print(&plan),
    }
}
