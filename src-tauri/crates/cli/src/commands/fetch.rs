//! `copychess fetch`: a player's games from Lichess or Chess.com, as PGN.

use std::{
    env,
    fs::{self, File},
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use copychess_games::{
    Batch, Cursor, DownloadEvent, DownloadRequest, FetchError, Handle, Site, Sites, SitesConfig,
    Speed, Token,
};
use serde::{Deserialize, Serialize};

/// Not a flag, since other users of a machine can read a command line.
const TOKEN_VARIABLE: &str = "LICHESS_TOKEN";
/// How often progress is printed when it goes to a log.
const GAMES_PER_LOG_LINE: u32 = 100;

/// Download a player's games, newest first. If it is interrupted, run it again to go on.
///
/// A Lichess API token in LICHESS_TOKEN makes Lichess send games faster.
#[derive(clap::Args)]
pub struct Args {
    site: SiteName,
    /// A username, or a link to a profile
    name: String,
    /// Stop after this many games
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max: Option<u32>,
    /// Only these speeds: ultraBullet, bullet, blitz, rapid, classical, correspondence
    #[arg(long, value_delimiter = ',')]
    speeds: Vec<Speed>,
    /// In place of https://lichess.org or https://api.chess.com/pub
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
    /// The PGN file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SiteName {
    Lichess,
    Chesscom,
}

pub fn run(args: Args) -> Result<()> {
    let site = match args.site {
        SiteName::Lichess => Site::Lichess,
        SiteName::Chesscom => Site::ChessCom,
    };
    let request = DownloadRequest {
        handle: Handle::parse(&args.name, site)?,
        speeds: args.speeds,
        max: args.max,
        token: env::var(TOKEN_VARIABLE)
            .ok()
            .and_then(|secret| Token::new(&secret)),
    };
    let mut output = Output::open(&args.output, &request)
        .with_context(|| format!("cannot write {}", args.output.display()))?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let mut fetch = |url| runtime.block_on(download(url, &request, &mut output));
    let mut result = fetch(args.base_url.clone());
    // A stand-in for Chess.com is as often named without the API's `/pub` as with it.
    if let (Err(error), Some(url)) = (&result, &args.base_url)
        && let Some(FetchError::UnknownUser(Handle {
            site: Site::ChessCom,
            ..
        })) = error.downcast_ref()
        && let url = url.trim_end_matches('/')
        && !url.ends_with("/pub")
    {
        result = fetch(Some(format!("{url}/pub")));
    }
    match result {
        Ok(()) => output.finish(),
        Err(error) => {
            output.abandon();
            Err(error)
        }
    }
}

async fn download(
    url: Option<String>,
    request: &DownloadRequest,
    output: &mut Output,
) -> Result<()> {
    let sites = Sites::new(SitesConfig {
        lichess_url: url.clone(),
        chess_com_url: url,
        ..SitesConfig::default()
    })?;
    let mut download = sites.download(request.clone(), output.progress.cursor.clone());
    while let Some(event) = download.next().await? {
        match event {
            DownloadEvent::Batch(batch) => {
                report(&batch, output.progress.games);
                let written = output.append(*batch);
                written.with_context(|| format!("cannot write {}", output.path.display()))?;
            }
            DownloadEvent::Waiting { cause, wait } => {
                eprintln!("{cause}; trying again in {} s", wait.as_secs_f32().ceil());
            }
        }
    }
    Ok(())
}

fn report(batch: &Batch, games_before: u32) {
    for skipped in &batch.skipped {
        eprintln!("skipped {}: {}", skipped.link, skipped.reason);
    }
    let progress = format!("{} of about {} games", batch.received, batch.expected);
    if io::stderr().is_terminal() {
        eprint!("{progress}\r");
    } else if batch.received / GAMES_PER_LOG_LINE > games_before / GAMES_PER_LOG_LINE {
        eprintln!("{progress}");
    }
}

/// Games go to `FILE.part`, which replaces `FILE` only when the download is whole.
struct Output {
    path: PathBuf,
    file: File,
    /// False for a pipe or device, which is written directly and cannot be resumed.
    staged: bool,
    progress: Progress,
}

/// Kept in `FILE.part.json`.
#[derive(Default, Serialize, Deserialize)]
struct Progress {
    /// What was asked for. Asking for anything else starts afresh.
    request: String,
    cursor: Cursor,
    games: u32,
    bytes: u64,
}

impl Output {
    fn open(path: &Path, request: &DownloadRequest) -> io::Result<Self> {
        let staged = fs::symlink_metadata(path).map_or(true, |existing| existing.is_file());
        let request = serde_json::to_string(&(&request.handle, &request.speeds, request.max))?;
        let mut progress = Progress {
            request,
            ..Progress::default()
        };
        let file = if staged {
            let part = path.with_added_extension("part");
            let file = File::options().create(true).append(true).open(&part)?;
            let length = file.metadata()?.len();
            let saved = fs::read(path.with_added_extension("part.json")).unwrap_or_default();
            if let Ok(saved) = serde_json::from_slice::<Progress>(&saved)
                && saved.request == progress.request
                && saved.bytes <= length
            {
                eprintln!("going on after {} games", saved.games);
                progress = saved;
            }
            // Windows cannot shorten a file through a handle that only appends.
            File::options()
                .write(true)
                .open(part)?
                .set_len(progress.bytes)?;
            file
        } else {
            File::create(path)?
        };
        Ok(Self {
            path: path.to_owned(),
            file,
            staged,
            progress,
        })
    }

    fn append(&mut self, batch: Batch) -> io::Result<()> {
        let text: String = batch.games.iter().map(|game| game.to_pgn()).collect();
        self.file.write_all(text.as_bytes())?;
        self.progress.bytes += text.len() as u64;
        self.progress.games = batch.received;
        self.progress.cursor = batch.cursor;
        if self.staged && batch.received > 0 {
            let draft = self.path.with_added_extension("part.new");
            fs::write(&draft, serde_json::to_vec(&self.progress)?)?;
            fs::rename(draft, self.path.with_added_extension("part.json"))?;
        }
        Ok(())
    }

    fn finish(self) -> Result<()> {
        if self.staged {
            self.file.sync_all()?;
            drop(self.file);
            fs::rename(self.path.with_added_extension("part"), &self.path)?;
            fs::remove_file(self.path.with_added_extension("part.json"))?;
        }
        eprintln!(
            "wrote {} games to {}",
            self.progress.games,
            self.path.display()
        );
        Ok(())
    }

    fn abandon(self) {
        let part = self.path.with_added_extension("part");
        match (self.staged, self.progress.games) {
            (false, _) => {}
            (true, 0) => drop(fs::remove_file(part)),
            (true, games) => eprintln!(
                "{games} games are kept in {}; run the same command again to go on",
                part.display()
            ),
        }
    }
}
