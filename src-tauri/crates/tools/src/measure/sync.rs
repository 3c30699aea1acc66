//! The size of the file for another device, and the time to send and to merge it.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::Result;
use copychess_app::{
    Account, App, Config,
    jobs::{JobStatus, QueuedJob},
    library::PgnInput,
    people::Alias,
    rivals::{RivalPlan, RivalSource},
};
use copychess_games::{prelude::*, read_path};
use shakmaty::Color;

use super::library::time;

const OWNER: &str = "Benchmark";

/// Make an account of some games and rivals, review the games, and time merging it into others.
#[derive(clap::Args)]
pub struct Args {
    /// Its games become the owner's
    file: PathBuf,
    /// Model files, or PGN files that are named after their player
    rivals: Vec<PathBuf>,
    #[arg(long, default_value_t = 500)]
    games: usize,
    /// Keep the account in this folder, and use the one that is there
    #[arg(long)]
    keep: Option<PathBuf>,
}

fn fill(account: &Account, args: &Args) -> Result<()> {
    let mut pgn = String::new();
    for (place, entry) in read_path(&args.file)?.take(args.games).enumerate() {
        let mut game = entry?.game?;
        game.tags.set(
            copychess_chess::side_name(Color::from_white(place % 2 == 0)),
            OWNER,
        );
        pgn += &game.to_pgn();
    }
    account.library.import_games([PgnInput::Pasted(pgn)])?;
    Ok(account.people.claim(Alias::spelling(OWNER))?)
}

fn add_rival(account: &Account, file: &Path) -> Result<()> {
    if file.extension() != Some("pgn".as_ref()) {
        return Ok(account.rivals.import_model(File::open(file)?).map(drop)?);
    }
    let name = file
        .file_prefix()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    account
        .library
        .import_games([PgnInput::Pasted(fs::read_to_string(file)?)])?;
    let player = Alias::spelling(&name);
    account.rivals.queue_rival(RivalPlan {
        name,
        recipe: Default::default(),
        sources: vec![RivalSource::Pgn { player }],
    })?;
    Ok(())
}

pub fn run(args: Args) -> Result<()> {
    let (scratch, runtime) = (tempfile::tempdir()?, tokio::runtime::Runtime::new()?);
    let open = |folder| {
        App::open(
            Config::new(folder),
            runtime.handle().clone(),
            Arc::new(|_, _| {}),
        )
    };
    let laptop = open(args.keep.clone().unwrap_or(scratch.path().join("laptop")))?;
    if laptop.account().is_err() {
        fill(&laptop.create_account(OWNER, "")?, &args)?;
    }
    let laptop = &laptop.account()?;
    if laptop.rivals.list()?.rivals.is_empty() {
        args.rivals
            .iter()
            .try_for_each(|file| add_rival(laptop, file))?;
    }
    laptop.reports.review_own_games()?;
    let goes_on = |job: &QueuedJob| !matches!(job.status, JobStatus::Failed { .. });
    while laptop.jobs.list()?.iter().any(goes_on) {
        std::thread::sleep(Duration::from_secs(1));
    }

    let (phone, mut file) = (open(scratch.path().join("phone"))?, Vec::new());
    let phone = &phone.create_account(OWNER, "")?;
    for label in ["everything is new", "one game was deleted"] {
        file.clear();
        let sending = time(|| laptop.sync.send(&mut file))?;
        let merging = time(|| {
            phone
                .sync
                .open(&file[..])
                .and_then(|_| phone.sync.answer(true))
        })?;
        println!(
            "{label}: {} bytes, sent in {sending:.2?} and merged in {merging:.2?}",
            file.len()
        );
        let games = laptop.library.ids_found(&Default::default())?;
        laptop.library.delete_games(&games[..games.len().min(1)])?;
    }
    Ok(laptop
        .bin()?
        .iter()
        .try_for_each(|entry| laptop.bring_back(entry.item))?)
}
