//! `copychess scout`

use std::{ops::ControlFlow, path::PathBuf};

use anyhow::Result;
use copychess_coach::Scouting;

use crate::{flags::Format, who};

/// List a player's openings, their habitual errors, and traps to set for them.
#[derive(clap::Args)]
pub struct Args {
    /// The player's model, from `copychess train`
    #[arg(long)]
    model: PathBuf,
    /// A folder of Maia-1 files, for a model that was trained with one
    #[arg(long, value_name = "DIR")]
    maia: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: Args) -> Result<()> {
    let (model, imitator) = who::copied(&args.model, args.maia.as_deref())?;
    args.format.print(&Scouting::of(
        model.player(),
        model.games(),
        &imitator,
        &mut |_| ControlFlow::Continue(()),
    )?)
}
