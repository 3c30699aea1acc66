//! `copychess fetch`: a player's games from Lichess or Chess.com, as PGN.

mod part;

use std::{
    env,
    io::{self, IsTerminal, Write},
    path::PathBuf,
};

use anyhow::{Context, Result, anyhow};
use copychess_chess::Game;
use copychess_files::{Destination, FileKind};
use copychess_games::{
    Batch, Contact, Cursor, DownloadEvent, DownloadRequest, FetchError, Handle, Site, Sites,
    SitesConfig, Speed, Token, prelude::*,
};

use self::part::Part;
use crate::output::{Output, cannot_write};

/// Not a flag, since other users of a machine can read a command line.
const TOKEN_VARIABLE: &str = "LICHESS_TOKEN";
const CONTACT_VARIABLE: &str = "COPYCHESS_CONTACT";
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
    /// Your own username or e-mail address, which Chess.com wants with each request; or set
    /// COPYCHESS_CONTACT
    #[arg(long, value_name = "YOU")]
    contact: Option<Contact>,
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
    let contact = match (args.contact, env::var(CONTACT_VARIABLE)) {
        (None, Ok(text)) if request.handle.site == Site::ChessCom && !text.trim().is_empty() => {
            Some(text.parse().context(CONTACT_VARIABLE)?)
        }
        (flag, _) => flag,
    };
    let mut output = Receiver::open(Output::check(&args.output, FileKind::Pgn, &[])?, &request)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let mut fetch = |url| runtime.block_on(download(url, contact.clone(), &request, &mut output));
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
    (result.and_then(|()| output.finish())).inspect_err(|_| output.abandon())
}

async fn download(
    url: Option<String>,
    contact: Option<Contact>,
    request: &DownloadRequest,
    output: &mut Receiver,
) -> Result<()> {
    let sites = Sites::new(SitesConfig {
        lichess_url: url.clone(),
        chess_com_url: url,
        ..SitesConfig::default()
    })?
    .with_contact(contact);
    let mut download = sites.download(request.clone(), output.cursor.clone());
    while let Some(event) = download.next().await.map_err(advise)? {
        match event {
            DownloadEvent::Batch(batch) => {
                report(&batch, output.games);
                output.append(*batch)?;
            }
            DownloadEvent::Waiting { cause, wait } => {
                eprintln!("{cause}; trying again in {} s", wait.as_secs_f32().ceil());
            }
        }
    }
    Ok(())
}

fn advise(error: FetchError) -> anyhow::Error {
    match error {
        FetchError::ContactNeeded => anyhow!(
            "{error}: give your own username or e-mail address with --contact, or in {CONTACT_VARIABLE}"
        ),
        _ => error.into(),
    }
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

/// Games go to a part, which replaces the file only when the download is whole.
struct Receiver {
    output: Output,
    /// None for a pipe or device, which is written directly and cannot be resumed.
    part: Option<Part>,
    cursor: Cursor,
    games: u32,
}

impl Receiver {
    fn open(output: Output, request: &DownloadRequest) -> Result<Self> {
        let part = match &output.destination {
            Destination::File(place) => {
                Some(Part::open(place, request).context(cannot_write(&output.path))?)
            }
            Destination::Stream(_) => None,
        };
        let saved = |part: &Part| (part.progress.cursor.clone(), part.progress.games);
        let (cursor, games) = part.as_ref().map(saved).unwrap_or_default();
        if games > 0 {
            eprintln!("going on after {games} games");
        }
        Ok(Self {
            output,
            part,
            cursor,
            games,
        })
    }

    fn append(&mut self, batch: Batch) -> Result<()> {
        let written = match &mut self.part {
            Some(part) => part.append(&batch),
            None => self.output.destination.write(|stream| {
                let mut texts = batch.games.iter().map(Game::to_pgn);
                texts.try_for_each(|text| stream.write_all(text.as_bytes()))
            }),
        };
        written.context(cannot_write(&self.output.path))?;
        (self.cursor, self.games) = (batch.cursor, batch.received);
        Ok(())
    }

    fn finish(&self) -> Result<()> {
        let Output { path, destination } = &self.output;
        if let (Some(part), Destination::File(place)) = (&self.part, destination) {
            part.finish(place).context(cannot_write(path))?;
        }
        if let Some(missing) = self.cursor.missing_months() {
            eprintln!("{missing}; run the same command later to get them too");
        }
        eprintln!("wrote {} games to {}", self.games, path.display());
        Ok(())
    }

    fn abandon(self) {
        match (self.part, self.games) {
            (None, _) => {}
            (Some(part), 0) => part.remove(),
            (Some(part), games) => eprintln!(
                "{games} games are kept in {}; run the same command again to go on",
                part.path.display()
            ),
        }
    }
}
