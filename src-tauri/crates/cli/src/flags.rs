//! Flags that several commands share.

use std::{
    fmt::Display,
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, Result};
use copychess_games::{GameDate, GameFilter, Speed, position_of};
use serde::Serialize;
use shakmaty::Chess;

/// How a report is printed.
#[derive(clap::Args)]
pub struct Format {
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

impl Format {
    pub fn print(&self, report: &(impl Serialize + Display)) -> Result<()> {
        let text = if self.json {
            serde_json::to_string(report)?
        } else {
            report.to_string()
        };
        Ok(writeln!(io::stdout(), "{}", text.trim_end())?)
    }
}

/// Where a command finds its games.
#[derive(clap::Args)]
pub struct Games {
    /// PGN files: plain, .zst, .gz, .bz2, .zip or .7z
    #[arg(required_unless_present = "reference", value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Use the reference games, in place of files or beside them
    #[arg(long)]
    pub reference: bool,
}

#[derive(clap::Args)]
pub struct Filter {
    /// Only these speeds, such as blitz,rapid
    #[arg(long = "speed", value_name = "SPEEDS", value_delimiter = ',')]
    speeds: Vec<Speed>,
    /// Only games from this date on, such as 2024-03-01 or 2024
    #[arg(long, value_name = "DATE")]
    since: Option<GameDate>,
    /// Only games up to the end of this year, month or day
    #[arg(long, value_name = "DATE")]
    until: Option<GameDate>,
}

impl From<Filter> for GameFilter {
    fn from(
        Filter {
            speeds,
            since,
            until,
        }: Filter,
    ) -> Self {
        Self {
            speeds,
            since,
            until,
        }
    }
}

#[derive(clap::Args)]
pub struct Start {
    /// The position, if not the start
    #[arg(long)]
    fen: Option<String>,
}

impl Start {
    pub fn position(&self) -> Result<Chess> {
        let position = self.fen.as_deref().map_or(Ok(Chess::new()), position_of);
        position
            .ok()
            .context("--fen is not a position of standard chess")
    }
}
