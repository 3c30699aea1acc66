//! Times the library on the games of the PGN files named on the command line.

use std::{env, fs::File, io, sync::Arc, time::Instant};

use copychess_app::{
    App, Config, Result,
    library::{PgnInput, Query, ResultFilter},
};

const PAGE: u32 = 50;

/// Runs `work` some times, and prints the quickest.
fn timed<T>(label: &str, runs: u32, mut work: impl FnMut() -> Result<T>) -> Result<()> {
    let mut best = f64::INFINITY;
    for _ in 0..runs {
        let start = Instant::now();
        work()?;
        best = best.min(start.elapsed().as_secs_f64());
    }
    println!("{label:<24}{:>10.1} ms", best * 1000.0);
    Ok(())
}

fn main() -> Result<()> {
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

    let files = || {
        env::args().skip(1).map(|name| PgnInput::File {
            file: File::open(&name),
            name,
        })
    };
    timed("import", 1, || account.import_games(files()))?;
    let all = Query::default();
    let total = account.search_games(&all, 0, 0)?.total;
    println!("{:<24}{total:>10}", "games");

    let words = Query {
        text: "sicilian ka".into(),
        ..Query::default()
    };
    let filters = Query {
        result: Some(ResultFilter::Drawn),
        opening: Some("French Defense".into()),
        ..Query::default()
    };
    timed("first page", 5, || account.search_games(&all, 0, PAGE))?;
    timed("last page", 5, || {
        account.search_games(&all, total.saturating_sub(PAGE), PAGE)
    })?;
    timed("search by words", 5, || {
        account.search_games(&words, 0, PAGE)
    })?;
    timed("result and opening", 5, || {
        account.search_games(&filters, 0, PAGE)
    })?;
    timed("lists to filter by", 5, || account.library_facets())?;
    timed("export", 1, || account.export_games(&all, io::sink()))?;
    drop(app);
    timed("start, with its check", 3, open)
}
