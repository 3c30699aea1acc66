//! Runs the server on its own, for tests that drive the real window.

use std::{fs, io, path::PathBuf, time::Duration};

use copychess_games::read_path;
use copychess_mock_sites::MockSites;
use serde_json::json;

/// Serve PGN files as Lichess and Chess.com would, until standard input closes.
/// The first line of output gives the base URLs as JSON.
#[derive(clap::Args)]
pub struct Args {
    /// Each player in these gets an account on both sites
    files: Vec<PathBuf>,
    /// Pause before each game that Lichess sends
    #[arg(long, default_value_t = 0)]
    delay_ms: u64,
    /// An account to report as closed
    #[arg(long, value_name = "NAME")]
    closed: Vec<String>,
    /// A PGN file to publish as a month of broadcasts, named after it, as in 2026-03.pgn
    #[arg(long, value_name = "FILE")]
    month: Vec<PathBuf>,
    /// A JSON list of FIDE's players, as Lichess gives them
    #[arg(long, value_name = "FILE")]
    fide: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let sites = MockSites::start()?;
    for file in &args.files {
        for entry in read_path(file)? {
            sites.add_games([entry?.game?]);
        }
    }
    args.closed
        .iter()
        .for_each(|name| sites.close_account(name));
    for file in &args.month {
        sites.add_month(
            &file.file_stem().unwrap_or_default().to_string_lossy(),
            &fs::read_to_string(file)?,
        )?;
    }
    if let Some(file) = &args.fide {
        sites.add_fide_players(serde_json::from_slice::<Vec<_>>(&fs::read(file)?)?);
    }
    sites.set_delay(Duration::from_millis(args.delay_ms));
    let urls = json!({ "lichess": sites.lichess_url(), "chesscom": sites.chess_com_url(), "broadcasts": sites.broadcasts_url() });
    println!("{urls}");
    io::copy(&mut io::stdin(), &mut io::sink())?;
    Ok(())
}
