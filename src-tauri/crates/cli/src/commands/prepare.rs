//! `copychess prepare`

use std::{
    io::{self, Write},
    ops::ControlFlow,
    path::PathBuf,
};

use anyhow::{Result, ensure};
use copychess_coach::{Preparation, Repertoire};
use copychess_games::{GameDate, prelude::*};
use shakmaty::Color;

use crate::{data_folder::filled_reference, flags::Format, repertoire, who};

/// Plan a game: the lines in which your repertoire meets a player's openings.
#[derive(clap::Args)]
pub struct Args {
    /// The player's model, from `copychess train`
    #[arg(long)]
    model: PathBuf,
    /// Your repertoire: PGN with variations, such as a study's export. Without it, you play the commonest moves
    #[arg(long, value_name = "FILE")]
    repertoire: Option<PathBuf>,
    /// Take model games, and what usually happens next, from the reference games
    #[arg(long)]
    reference: bool,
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
    let repertoire = match &args.repertoire {
        Some(file) => repertoire::read(file, args.side)?,
        None => Repertoire::usual(args.side),
    };
    let reference = args.reference.then(filled_reference).transpose()?;
    let (model, imitator) = who::copied(&args.model, args.maia.as_deref())?;
    let preparation = Preparation {
        rival: model.player(),
        games: model.games(),
        model: &imitator,
        repertoire: &repertoire,
        reference: &|position| {
            reference
                .as_ref()
                .and_then(|it| it.strongest_at(position).ok())
                .unwrap_or_default()
        },
        today: GameDate::today(),
    };
    let mut plan = preparation.outline();
    ensure!(
        !plan.lines.is_empty(),
        "{}: it has no first move for White",
        args.repertoire.unwrap_or_default().display()
    );
    preparation.evaluate(&mut plan, |_| ControlFlow::Continue(()))?;
    if args.traps {
        plan.add_traps(preparation.traps(&mut |_| ControlFlow::Continue(()))?);
    }
    match args.pgn {
        true => Ok(write!(io::stdout(), "{}", plan.to_game().to_pgn())?),
        false => args.format.print(&plan),
    }
}
