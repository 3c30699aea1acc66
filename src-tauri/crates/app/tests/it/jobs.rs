//! What all long work has in common: it starts at once if it is awaited, and goes on from its place.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    net::TcpListener,
    path::Path,
    sync::LazyLock,
    time::Duration,
};

use copychess_app::{
    ErrorKind,
    jobs::JobStatus,
    library::ImportSummary,
    rivals::{RivalSource, RivalSubject, Site},
};
use copychess_games::{Handle, prelude::*};
use copychess_library::BATCH;

use crate::{
    fixtures::{account_folder, job, library_size, plan, wins},
    support::{TestApp, offline, open},
};

const GAMES: usize = 4 * BATCH + 5;

/// With a bad game at each end, and the first game again at the end.
static LONG_FILE: LazyLock<String> = LazyLock::new(|| {
    let bad = "[White \"Lund\"]\n\n1. e5 e4 *\n\n";
    [bad, &text(0..GAMES as u64), bad, &text(0..1)].concat()
});

fn text(seeds: std::ops::Range<u64>) -> String {
    let games = wins("Mira", "Otto", seeds);
    games.iter().map(|game| game.to_pgn()).collect()
}

fn write(folder: &Path, name: &str, text: &str) -> String {
    fs::write(folder.join(name), text).unwrap();
    folder.join(name).display().to_string()
}

/// Returns once the first batch is filed.
fn begin_long_import() -> TestApp {
    let test = TestApp::new();
    let file = write(test.folder.path(), "long.pgn", &LONG_FILE);
    test.account().library.import_files(vec![file]).unwrap();
    while test.next_event("job-progress")["status"]["state"] != "importing" {}
    test
}

fn summary(test: &TestApp) -> ImportSummary {
    test.account().library.await_import().unwrap().unwrap()
}

#[test]
fn an_import_goes_on_from_its_place_however_often_it_is_interrupted() {
    let mut test = begin_long_import();
    let jobs = test.account().jobs;
    let id = jobs.list().unwrap()[0].id;
    jobs.cancel(id).unwrap();
    let so_far = summary(&test);
    assert!(so_far.stopped && (BATCH..GAMES).contains(&so_far.files[0].games));
    assert_eq!(
        so_far.files[0].games,
        library_size(&test.account()) as usize
    );

    jobs.retry(id).unwrap();
    let later = write(test.folder.path(), "later.pgn", &text(3..5));
    test.account().library.import_files(vec![later]).unwrap();
    for _ in 0..7 {
        test = test.restart();
    }
    let whole = summary(&test);
    let counts =
        (whole.files.iter()).map(|it| (it.games, it.known, it.duplicates, it.skipped_count));
    assert_eq!(Vec::from_iter(counts), [(GAMES, 0, 1, 2), (0, 0, 2, 0)]);
    assert_eq!(whole.files[0].skipped[1].number, GAMES + 2);
    assert!(!whole.stopped && !whole.files[0].changed);
    assert_eq!(library_size(&test.account()) as usize, GAMES);
    assert!(test.account().library.await_import().unwrap().is_none());
}

#[test]
fn a_file_that_has_changed_meanwhile_is_read_from_its_start() {
    let last = GAMES as u64;
    let test = begin_long_import().restart_after(|folder| {
        write(folder, "long.pgn", &(text(last..last + 3) + &text(0..2)));
    });
    let file = &summary(&test).files[0];
    assert!(file.changed);
    assert_eq!((file.games, file.known, file.skipped_count), (5, 2, 0));
}

#[test]
fn what_an_earlier_version_left_unfinished_becomes_a_job() {
    let folder = tempfile::tempdir().unwrap();
    let config = offline(folder.path());
    open(config.clone())
        .unwrap()
        .0
        .create_account("Ada", "")
        .unwrap();
    let store = account_folder(folder.path()).join("store.sqlite");
    let stored = Path::new(crate::earlier_versions::STORED).join("0.2.0/store.sqlite");
    fs::copy(stored, &store).unwrap();
    let addresses = [
        write(folder.path(), "a.pgn", &text(900..903)),
        "gone.pgn".into(),
    ];
    let import = serde_json::json!({ "addresses": addresses, "tries": 5 });
    let insert = r#"INSERT OR REPLACE INTO records
        VALUES ('unfinished-import', ?), ('series-1', '{"length": 2, "games": [{}]}')"#;
    (rusqlite::Connection::open(store).unwrap())
        .execute(insert, [import.to_string()])
        .unwrap();

    let (app, _) = open(config).unwrap();
    let id = &app.roster().unwrap().accounts[0].id;
    app.sign_in(id, crate::earlier_versions::PASSWORD).unwrap();
    let account = app.account().unwrap();
    let files = account.library.await_import().unwrap().unwrap().files;
    assert_eq!((files[0].games, files[1].problem.is_some()), (3, true));
    let series = &account.jobs.list().unwrap()[0];
    assert!(series.kind == "series" && matches!(series.status, JobStatus::Failed { .. }));
}

/// A loopback server that answers nobody by itself.
fn server() -> (TcpListener, Option<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    (listener, Some(url))
}

#[test]
fn an_import_and_the_speech_model_do_not_wait_for_a_training() {
    let ((lichess, lichess_url), (makers, speech_url)) = (server(), server());
    let test = TestApp::with(|config| {
        (config.lichess_url, config.speech_url) = (lichess_url, speech_url);
        config.patience.read_timeout = Duration::from_secs(3600);
    });
    let account = test.account();
    let handle = Handle {
        site: Site::Lichess,
        username: "Otto".into(),
    };
    let online = RivalSource::Online {
        handle,
        max_games: 50,
    };
    let otto = (account.rivals).queue_rival(plan("Otto", RivalSubject::Player, online));
    let _unanswered = lichess.accept().unwrap();

    let file = write(test.folder.path(), "few.pgn", &text(0..3));
    account.library.import_files(vec![file]).unwrap();
    assert_eq!(summary(&test).files[0].games, 3);
    account.listening.download_speech_model().unwrap();
    makers.accept().unwrap();
    let training = job(&account, otto.unwrap()).unwrap();
    assert!(!matches!(
        training,
        JobStatus::Waiting | JobStatus::Failed { .. }
    ));
}

#[test]
fn the_speech_download_goes_on_after_a_quit_and_leaves_nothing_if_removed() {
    let (makers, url) = server();
    let answer = |from: usize, answer: &str| {
        let (mut stream, _) = makers.accept().unwrap();
        let lines = BufReader::new(&stream).lines().map(Result::unwrap);
        let head = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
        assert!(head.contains(&format!("range: bytes={from}-")), "{head:?}");
        stream.write_all(answer.as_bytes()).unwrap();
        stream
    };
    let test = TestApp::with(|config| config.speech_url = url);
    test.account().listening.download_speech_model().unwrap();
    let _stalled = answer(0, "HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{");
    while test.next_event("job-progress")["status"]["state"] != "fetchingFile" {}

    let test = test.restart();
    answer(1, "HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n");
    assert_eq!(test.finished_job().error.unwrap().kind, ErrorKind::Service);
    let jobs = test.account().jobs;
    jobs.dismiss(jobs.list().unwrap()[0].id).unwrap();
    assert!(!test.folder.path().join("speech").exists());
}
