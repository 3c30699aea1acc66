//! `copychess style`

use std::{
    fmt::Display,
    io::{self, Write},
    ops::ControlFlow,
    path::PathBuf,
};

use anyhow::Result;
use copychess_coach::Profile;
use copychess_games::{Rating, RatingPool};
use copychess_imitation::typical_rating;
use serde::Serialize;

use crate::player_games::{self, PlayerGames};

/// Measure a player's style, beside others of their rating and those who beat them.
#[derive(clap::Args)]
pub struct Args {
    /// PGN files, plain or compressed
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The player's name, as the games give it
    #[arg(long, value_name = "NAME")]
    player: String,
    #[command(flatten)]
    format: Format,
}

/// How a report on a player is printed.
#[derive(clap::Args)]
pub(super) struct Format {
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

impl Format {
    pub(super) fn print(&self, report: &(impl Serialize + Display)) -> Result<()> {
        let text = if self.json {
            serde_json::to_string(report)?
        } else {
            report.to_string()
        };
        Ok(writeln!(io::stdout(), "{}", text.trim_end())?)
    }
}

pub fn run(args: Args) -> Result<()> {
    let PlayerGames { name, games } = player_games::read(&args.files, &args.player)?;
    let rating =
        Rating::of(&games).unwrap_or_else(|| RatingPool::COMMON.rating(typical_rating(&games)));
    args.format
        .print(&Profile::of(&name, rating, &games, &mut |_| {
            ControlFlow::Continue(())
        })?)
}
