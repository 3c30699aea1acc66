//! `copychess reference`

use std::{
    env,
    fmt::{self, Display},
    path::PathBuf,
};

use anyhow::Result;
use copychess_coach::notation::counted;
use copychess_games::{Broadcasts, Patience, Wanted};
use copychess_reference::{
    Contents, DEFAULT_MONTHS, Input, Offer, Progress, Reference, Update, Watcher,
};
use serde::Serialize;
use tokio_util::sync::CancellationToken;

use crate::{data_folder, flags::Format};

/// Keep the reference games, in which the app and `--reference` find anyone's games.
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Add games from files
    Add {
        /// PGN files, plain or compressed, or folders of them
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        #[command(flatten)]
        format: Format,
    },
    /// Download the months of Lichess's broadcasts that are missing, newest first
    Update {
        #[command(flatten)]
        download: Download,
        #[command(flatten)]
        format: Format,
    },
    /// Say what is there
    Info(Format),
    /// Take a source out again
    Remove {
        /// Its name, as `info` gives it
        #[arg(required_unless_present = "all")]
        name: Option<String>,
        /// Remove every source
        #[arg(long, conflicts_with = "name")]
        all: bool,
        #[command(flatten)]
        format: Format,
    },
}

#[derive(clap::Args)]
struct Download {
    /// How many of the newest months are wanted
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MONTHS, value_parser = clap::value_parser!(u32).range(1..))]
    months: u32,
    /// Keep only the games of this player, by full name or FIDE id; it can be given many times
    #[arg(long = "player", value_name = "NAME")]
    players: Vec<String>,
    /// A folder on the web to use in place of Lichess's
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
}

#[derive(Serialize)]
struct Report(Contents);

fn megabytes(bytes: u64) -> String {
    format!("{} MB", bytes.div_ceil(1_000_000))
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Contents {
            games,
            bytes,
            sources,
        } = &self.0;
        writeln!(
            f,
            "{}, in {}",
            counted(*games as usize, "reference game"),
            megabytes(*bytes)
        )?;
        for source in sources {
            let facts = [
                Some(counted(source.games as usize, "game")),
                source
                    .months
                    .map(|(first, last)| format!("from {first} to {last}")),
                source
                    .is_of_chosen_players
                    .then(|| "of chosen players".into()),
                source.is_unfinished.then(|| "unfinished".into()),
                source.problem.clone(),
            ];
            writeln!(
                f,
                "  {}: {}",
                source.name,
                Vec::from_iter(facts.into_iter().flatten()).join(", ")
            )?;
        }
        (sources.iter().filter_map(|it| it.credit)).try_for_each(|credit| writeln!(f, "{credit}"))
    }
}

fn tell(progress: Progress) {
    match progress {
        Progress::Done(added) => eprintln!(
            "{}: {}, {} of them new; left out: {} of engines, {} unreadable",
            added.name,
            counted(added.games as usize, "game"),
            added.new,
            added.engine_games,
            added.skipped
        ),
        Progress::Waiting { seconds } => eprintln!("Lichess has asked for a pause of {seconds} s."),
        _ => {}
    }
}

fn update(reference: &Reference, download: Download, watcher: Watcher) -> Result<()> {
    let url = download
        .base_url
        .or(env::var("COPYCHESS_BROADCASTS_URL").ok());
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(1)
        .enable_all()
        .build()?;
    let players = Vec::from_iter(
        download
            .players
            .iter()
            .map(|name| Wanted::new(name).alias().clone()),
    );
    let update = Update {
        broadcasts: &Broadcasts::new(url.as_deref(), Patience::default())?,
        runtime: runtime.handle(),
        months: download.months,
        players: Some(players).filter(|players| !players.is_empty()),
        watcher,
    };
    let Offer { months, bytes } = update.offer(reference)?;
    if months == 0 {
        eprintln!("The broadcasts are up to date.");
        return Ok(());
    }
    let size = bytes.map_or("of unknown size".into(), megabytes);
    eprintln!("Downloading {}, {size}.", counted(months as usize, "month"));
    Ok(reference.edit()?.update(&update)?)
}

pub fn run(args: Args) -> Result<()> {
    let reference = data_folder::reference()?;
    // An interrupted command loses nothing, so it needs no gentler way to stop.
    let watcher = Watcher {
        stop: &CancellationToken::new(),
        tell: &tell,
    };
    let format = match args.action {
        Action::Add { files, format } => {
            reference
                .edit()?
                .add(files.into_iter().map(Input::Path).collect(), watcher)?;
            format
        }
        Action::Update { download, format } => {
            update(&reference, download, watcher).map(|()| format)?
        }
        Action::Info(format) => format,
        Action::Remove { name, format, .. } => {
            match name {
                Some(name) => reference.edit()?.remove(&name, watcher)?,
                None => reference.edit()?.remove_all()?,
            }
            format
        }
    };
    format.print(&Report(reference.contents()?))
}
