//! The library's speed on a large collection.

use std::{
    fs::File,
    io,
    path::PathBuf,
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use copychess_app::{
    App, Config,
    jobs::JobId,
    library::{ExplorerFilter, ExplorerQuery, ExplorerScope, PgnInput, Query, ResultFilter},
    people::Reach,
    rivals::{RivalPlan, RivalRecipe, RivalSource},
};
use copychess_chess::fen_of;
use shakmaty::Chess;

const PAGE: u32 = 50;
/// How many of the library's games give positions to look up.
const SAMPLED_GAMES: usize = 20;

/// Time importing, indexing and searching the games of some files.
#[derive(clap::Args)]
pub struct Args {
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn time<T>(work: impl FnOnce() -> copychess_app::Result<T>) -> Result<Duration> {
    let start = Instant::now();
    work()?;
    Ok(start.elapsed())
}

fn print(label: &str, time: Duration) {
    println!("{label:<28}{:>10.1} ms", time.as_secs_f64() * 1000.0);
}

pub fn print_spread(label: &str, mut times: Vec<Duration>) -> Result<()> {
    times.sort();
    for (name, percent) in [("median", 50), ("99th in 100", 99), ("slowest", 100)] {
        let time = times.get(times.len().saturating_sub(1) * percent / 100);
        print(
            &format!("{label}, {name}"),
            *time.context("there was nothing to time")?,
        );
    }
    Ok(())
}

/// Prints the quickest of some runs.
fn best<T>(label: &str, runs: u32, work: impl Fn() -> copychess_app::Result<T>) -> Result<()> {
    let times = (0..runs).map(|_| time(&work)).collect::<Result<Vec<_>>>()?;
    print(label, times.into_iter().min().unwrap_or_default());
    Ok(())
}

pub fn run(args: Args) -> Result<()> {
    let (folder, runtime) = (tempfile::tempdir()?, tokio::runtime::Runtime::new()?);
    let open = || {
        App::open(
            Config::new(folder.path()),
            runtime.handle().clone(),
            Arc::new(|_, _| {}),
        )
    };
    let app = open()?;
    let account = app.create_account("Benchmark", "")?;
    let library = &account.library;

    let inputs = || {
        args.files.iter().map(|path| PgnInput::File {
            name: path.display().to_string(),
            file: File::open(path),
        })
    };
    best("import", 1, || library.import_games(inputs()))?;
    let all = Query::default();
    let ids = library.ids_found(&all)?;
    println!("{} games", ids.len());
    let explore = |position: &Chess, scope| {
        let (fen, filter) = (fen_of(position), ExplorerFilter::default());
        library.explore(&ExplorerQuery {
            fen,
            scope,
            side: None,
            filter,
        })
    };

    let mut times = Vec::new();
    for &id in ids.iter().step_by(ids.len().div_ceil(SAMPLED_GAMES).max(1)) {
        for (position, _) in library.game(id)?.game.positions().take(40) {
            times.push(time(|| explore(&position, ExplorerScope::Library))?);
        }
    }
    print_spread("a position", times)?;

    let words = Query {
        text: "sicilian najdorf".into(),
        ..Query::default()
    };
    let filters = Query {
        result: Some(ResultFilter::Drawn),
        opening: Some("French Defense".into()),
        ..Query::default()
    };
    best("a page", 5, || library.search_games(&all, 0, PAGE))?;
    best("search by words", 5, || {
        library.search_games(&words, 0, PAGE)
    })?;
    let find = |text| (account.people).find_players(JobId(-1), text, Reach::Library);
    best("find a person", 5, || find("ka"))?;
    let person = find("")?.players.pop().context("nobody is named")?;
    let named = Query {
        text: person.alias.name.clone(),
        ..Query::default()
    };
    best("search by a name", 5, || {
        library.search_games(&named, 0, PAGE)
    })?;
    account.people.claim(person.alias.clone())?;
    best("the explorer, at the start", 5, || {
        explore(&Chess::new(), ExplorerScope::Library)
    })?;
    best(&format!("the same, my {}", person.games), 5, || {
        explore(&Chess::new(), ExplorerScope::Me)
    })?;
    best("result and opening", 5, || {
        library.search_games(&filters, 0, PAGE)
    })?;
    best("lists to filter by", 5, || library.library_facets())?;
    best("export", 1, || library.export_games(&ids, io::sink()))?;
    best("queue a rival", 1, || {
        account.rivals.queue_rival(RivalPlan {
            name: "Rival".into(),
            recipe: RivalRecipe::default(),
            sources: vec![RivalSource::Pgn {
                player: person.alias.clone(),
            }],
        })
    })?;
    drop(app);
    let size = std::fs::read_dir(folder.path().join("accounts"))?
        .next()
        .context("no account")??
        .path()
        .join("store.sqlite")
        .metadata()?
        .len();
    println!("the database has {} bytes a game", size / ids.len() as u64);
    best("sign-in", 3, open)
}
