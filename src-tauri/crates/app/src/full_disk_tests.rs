//! A full disk, made by capping the database's size, which SQLite reports in the same way.

use std::{
    sync::{Arc, mpsc},
    time::Duration,
};

use crate::jobs::{JobFinished, JobStatus};
use crate::{
    Account, App, Config, ErrorKind, Event,
    library::PgnInput,
    rivals::{GameFilter, RivalPlan, RivalRecipe, RivalSource},
};

fn cap_pages(account: &Account, pages: u32) {
    account
        .session
        .store()
        .write(|db| Ok(db.pragma_update(None, "max_page_count", pages)?))
        .unwrap();
}

/// Their rounds do not compress, so that a model of them fills several pages.
fn games_in(year: u16) -> [PgnInput; 1] {
    let game = |_| {
        let round: String = (0..6)
            .map(|_| format!("{:x}", rand::random::<u128>()))
            .collect();
        format!(r#"[White "Mira"] [Black "Otto"] [Date "{year}"] [Round "{round}"] 1. e4 e5 1-0 "#)
    };
    [PgnInput::Pasted((0..100).map(game).collect())]
}

#[test]
fn a_full_disk_is_reported_and_work_goes_on_once_there_is_room() {
    let (folder, runtime) = (
        tempfile::tempdir().unwrap(),
        tokio::runtime::Runtime::new().unwrap(),
    );
    let (sender, finished) = mpsc::channel();
    let sink = Arc::new(move |name, payload| {
        if name == JobFinished::NAME {
            sender
                .send(
                    serde_json::from_value::<JobFinished>(payload)
                        .unwrap()
                        .error,
                )
                .unwrap();
        }
    });
    let next_failure = || {
        finished
            .recv_timeout(Duration::from_secs(300))
            .unwrap()
            .map(|error| error.kind)
    };
    let nowhere = || Some("http://127.0.0.1:1".to_owned());
    let config = Config {
        lichess_url: nowhere(),
        chesscom_url: nowhere(),
        broadcasts_url: nowhere(),
        maia_url: nowhere(),
        ..Config::new(folder.path())
    };
    let app = App::open(config, runtime.handle().clone(), sink).unwrap();
    let account = app.create_account("Ada", "").unwrap();
    account.session.save("game", &"1. e4").unwrap();
    account.library.import_games(games_in(2020)).unwrap();

    // A filter that no game passes holds the job back until the disk is full.
    let filter = GameFilter {
        since: "2031".parse().ok(),
        ..GameFilter::default()
    };
    let (recipe, sources) = (
        RivalRecipe {
            filter,
            ..RivalRecipe::default()
        },
        vec![RivalSource::Pgn {
            player: crate::people::Alias::spelling("Mira"),
        }],
    );
    let id = account
        .rivals
        .queue_rival(RivalPlan {
            name: "Mira".into(),
            recipe,
            sources,
        })
        .unwrap();
    assert_eq!(next_failure(), Some(ErrorKind::NoGames));

    // A cap below the present size is raised to that size.
    cap_pages(&account, 1);
    account
        .rivals
        .refresh_rival(id, Some(GameFilter::default()))
        .unwrap();
    assert_eq!(next_failure(), Some(ErrorKind::DiskFull));
    assert!(matches!(
        account
            .rivals
            .list()
            .unwrap()
            .jobs
            .pop()
            .map(|job| job.status),
        Some(JobStatus::Failed { .. })
    ));

    assert_eq!(
        account
            .library
            .import_games(games_in(2021))
            .unwrap_err()
            .kind,
        ErrorKind::DiskFull
    );
    assert_eq!(
        account
            .session
            .save("game", &"x".repeat(100_000))
            .unwrap_err()
            .kind,
        ErrorKind::DiskFull
    );
    assert_eq!(
        account.session.load::<String>("game").unwrap().unwrap(),
        "1. e4"
    );

    cap_pages(&account, 1_000_000);
    account
        .jobs
        .retry(account.jobs.list().unwrap()[0].id)
        .unwrap();
    assert_eq!(next_failure(), None);
    assert_eq!(account.opponents.opponents().unwrap().len(), 1);
}
