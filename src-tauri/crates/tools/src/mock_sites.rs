//! Runs the server on its own, for tests that drive the real window.

use std::{io, path::PathBuf, time::Duration};

use copychess_games::read_path;
use copychess_mock_sites::MockSites;
use serde_json::json;

/// Serve PGN files as Lichess and Chess.com would, until standard input closes.
/// The first line of output gives the two base URLs as JSON.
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
    sites.set_delay(Duration::from_millis(args.delay_ms));
    let urls = json!({ "lichess": sites.lichess_url(), "chesscom": sites.chess_com_url() });
    println!("{urls}");
    io::copy(&mut io::stdin(), &mut io::sink())?;
    Ok(())
}
