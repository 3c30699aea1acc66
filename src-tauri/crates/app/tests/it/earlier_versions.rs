//! What each released version left on people's disks still opens. `tests/stored` has a folder for each.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Duration,
};

use copychess_app::{
    Account, App, ErrorKind, OpponentId, RivalId,
    jobs::JobStatus,
    library::Query,
    play::{BlindfoldSetting, BlindfoldStage, BoardView, ClockSetting, NewGame},
    rivals::{Handle, RivalSource, RivalSubject, Site},
    visualisation::VisualisationKind,
};
use copychess_chess::{Game, MoveLine, PlayerSide};
use copychess_games::prelude::*;
use jiff::civil::{Date, date};

use crate::{
    fixtures::{ENOUGH, account_folder, job, library_size, plan, queue, rival},
    prepare::add_lines,
    support::{TestApp, offline, open},
};

pub const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../tests/stored");
pub const PASSWORD: &str = "open sesame";
const PREFERENCES: &str = r#"{"theme":"dark"}"#;
const DAY: Date = date(2027, 1, 1);
const MIRA: RivalId = RivalId(1);
const OFFLINE: RivalId = RivalId(2);

pub fn versions() -> Vec<PathBuf> {
    let folders = fs::read_dir(STORED).unwrap();
    let folders: Vec<_> = folders.map(|folder| folder.unwrap().path()).collect();
    assert!(!folders.is_empty());
    folders
}

fn handle(username: &str) -> Handle {
    Handle {
        site: Site::Lichess,
        username: username.into(),
    }
}

#[test]
#[ignore = "run at each release, to add that version's files"]
fn save_this_versions_files() {
    let folder = Path::new(STORED).join(env!("CARGO_PKG_VERSION"));
    fs::create_dir(&folder).expect("a version's files are made only once");
    let test = TestApp::new();
    let account = test.account();
    test.app.rename_account("Zoë").unwrap();
    test.app.change_password("", PASSWORD).unwrap();
    fs::write(account.session.preferences_file(), PREFERENCES).unwrap();
    account.people.claim(handle("Sparring").into()).unwrap();
    account
        .jobs
        .dismiss(
            test.finished_job()
                .error
                .map(|_| account.jobs.list().unwrap()[0].id)
                .unwrap(),
        )
        .unwrap();

    queue(&account, "Mira");
    test.trained();
    let online = RivalSource::Online {
        handle: handle("Otto"),
        max_games: 50,
    };
    let otto = plan("Otto", RivalSubject::Player, online);
    account.rivals.queue_rival(otto).unwrap();
    test.finished_job();

    let request = NewGame {
        opponent: OpponentId::Rival { id: MIRA },
        side: Some(PlayerSide::White),
        start: MoveLine {
            fen: None,
            moves: vec!["e2e4".into(), "c7c5".into()],
        },
        clock: Some(ClockSetting {
            initial_seconds: 600,
            increment_seconds: 5,
        }),
        blindfold: Some(BlindfoldSetting {
            stage: BlindfoldStage::EmptyBoard,
            check_every: 0,
        }),
    };
    account.play.start_game(&request).unwrap();
    account.play.play_move("d2d4").unwrap();
    account.play.resign().unwrap();
    account.play.start_game(&request).unwrap();

    add_lines(
        &account,
        PlayerSide::White,
        "1. e4 c5 (1... e5 2. Nf3) 2. c3 {Alapin}",
    );
    (account.prepare.save_position(
        "Sicilian",
        &request.start,
        PlayerSide::White,
        request.opponent,
    ))
    .unwrap();
    let drill = account.drills.drill_day(DAY).unwrap().next.unwrap();
    account.drills.answer_drill(drill.id, None, DAY).unwrap();
    account
        .visualisation
        .start_visualisation(VisualisationKind::Follow)
        .unwrap();
    account
        .visualisation
        .answer_visualisation("skip", DAY)
        .unwrap();

    let create = |name| File::create(folder.join(name)).unwrap();
    account
        .rivals
        .export_model(MIRA, create("mira.copychess"))
        .unwrap();
    account.sync.send(create("zoe.copychess-sync")).unwrap();
    test.app.back_up(create("backup.zip")).unwrap();
    test.restart_after(|data| {
        let store = account_folder(data).join("store.sqlite");
        fs::copy(store, folder.join("store.sqlite")).unwrap();
    });
}

#[test]
fn a_store_opens() {
    for version in versions() {
        let test = TestApp::new().restart_after(|data| {
            let store = account_folder(data).join("store.sqlite");
            fs::copy(version.join("store.sqlite"), store).unwrap();
        });
        let account = sign_in(&test.app);
        assert_holds_everything(&account);
        assert_holds_its_training(&account, &version);
    }
}

const MIGRATING_FOLDER: &str = "MIGRATING_FOLDER";
/// Enough that a migration can be caught in the middle.
const PADDING: u32 = 9000;

#[test]
#[ignore = "the process that the next test kills"]
fn migrate_until_killed() {
    if let Some(folder) = std::env::var_os(MIGRATING_FOLDER) {
        let (app, _) = open(offline(Path::new(&folder))).unwrap();
        sign_in(&app);
    }
}

#[test]
fn a_store_opens_after_its_migration_was_killed() {
    let test = TestApp::new().restart_after(|data| {
        let store = account_folder(data).join("store.sqlite");
        fs::copy(Path::new(STORED).join("0.1.0/store.sqlite"), &store).unwrap();
        let db = rusqlite::Connection::open(store).unwrap();
        db.execute_batch(&format!(
            "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {PADDING})
             INSERT INTO games (id, white, black, result, date, opening, plies, search)
             SELECT 1000 + i, 'Padding', '?', '*', '', '', 1, '' FROM n;
             INSERT INTO game_texts SELECT id, '[White \"Padding\"] 1. e4 *' FROM games WHERE id > 1000"
        ))
        .unwrap();
        let kill_when = |is_due: &dyn Fn() -> bool| {
            let mut child = Command::new(std::env::current_exe().unwrap())
                .args(["--ignored", "--exact", "earlier_versions::migrate_until_killed"])
                .env(MIGRATING_FOLDER, data)
                .stdout(Stdio::null())
                .spawn()
                .unwrap();
            while !is_due() && child.try_wait().unwrap().is_none() {
                std::thread::sleep(Duration::from_millis(1));
            }
            child.kill().unwrap();
            child.wait().unwrap();
        };
        db.busy_timeout(Duration::ZERO).unwrap();
        let is_being_written = || db.execute_batch("BEGIN IMMEDIATE; ROLLBACK").is_err();
        let version = || db.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0));
        let left = || db.query_row("SELECT count(*) FROM old_games", [], |row| row.get::<_, u32>(0));
        let is_half_done = || left().is_ok_and(|left| left < PADDING);
        // In the change of tables, among the games, and in the work on their people and positions.
        kill_when(&is_being_written);
        kill_when(&is_half_done);
        assert!(is_half_done());
        kill_when(&|| version().is_ok_and(|it| it >= 7) && is_being_written());
    });
    let account = sign_in(&test.app);
    assert!(test.next_event("upgrading")["fraction"].is_number());
    let text = "padding".into();
    let padding = account
        .library
        .ids_found(&Query {
            text,
            ..Query::default()
        })
        .unwrap();
    assert_eq!(padding.len(), PADDING as usize);
    account.library.delete_games(&padding).unwrap();
    assert_holds_everything(&account);
}

#[test]
fn a_migration_leaves_every_games_text_as_it_was() {
    let texts = |store: &Path, query: &str| -> Vec<String> {
        let db = rusqlite::Connection::open(store).unwrap();
        let mut query = db.prepare(query).unwrap();
        query
            .query_map([], |row| row.get(0))
            .unwrap()
            .map(Result::unwrap)
            .collect()
    };
    let mut before = Vec::new();
    let test = TestApp::new().restart_after(|data| {
        let store = account_folder(data).join("store.sqlite");
        fs::copy(Path::new(STORED).join("0.1.0/store.sqlite"), &store).unwrap();
        // A game that only the rival still has.
        let db = rusqlite::Connection::open(&store).unwrap();
        db.execute_batch("PRAGMA foreign_keys = ON; DELETE FROM games WHERE id = 1")
            .unwrap();
        before = texts(
            &store,
            "SELECT pgn FROM game_texts UNION SELECT pgn FROM rival_games ORDER BY 1",
        );
    });
    let account = sign_in(&test.app);
    assert_eq!(u64::from(library_size(&account)), ENOUGH);
    assert_eq!(u64::from(rival(&account, MIRA).sources[0].games), ENOUGH);
    let db = rusqlite::Connection::open(account_folder(test.folder.path()).join("store.sqlite"))
        .unwrap();
    let ids = copychess_library::sql::column(&db, "SELECT id FROM games", []).unwrap();
    let text = |id| {
        copychess_library::Library(&db)
            .game(id)
            .unwrap()
            .to_stored_pgn()
    };
    let mut after = Vec::from_iter(ids.into_iter().map(text));
    after.sort();
    assert_eq!(after, before);
}

#[test]
fn a_backup_is_restored() {
    for version in versions() {
        let test = TestApp::new();
        // A slice cannot seek, like the pipe that a phone may give.
        let backup = fs::read(version.join("backup.zip")).unwrap();
        test.app.restore(&backup[..]).unwrap();
        let account = sign_in(&test.app);
        assert_holds_everything(&account);
        assert_holds_its_training(&account, &version);
        let preferences = fs::read_to_string(account.session.preferences_file());
        assert_eq!(preferences.unwrap(), PREFERENCES);
        let store = account
            .session
            .preferences_file()
            .with_file_name("store.sqlite");
        let doubled = "SELECT name FROM sqlite_sequence GROUP BY name HAVING count(*) > 1";
        let db = rusqlite::Connection::open(store).unwrap();
        assert_eq!(
            copychess_library::sql::column::<String>(&db, doubled, []).unwrap(),
            [""; 0]
        );
    }
}

#[test]
fn a_model_file_plays() {
    for version in versions() {
        let test = TestApp::new();
        let file = File::open(version.join("mira.copychess")).unwrap();
        let id = test.account().rivals.import_model(file).unwrap();
        assert_is_mira(&test.account(), id);
    }
}

pub fn sign_in(app: &App) -> Account {
    let accounts = app.roster().unwrap().accounts;
    let zoe = accounts.iter().find(|one| one.name == "Zoë").unwrap();
    assert!(app.sign_in(&zoe.id, "").is_err());
    let account = app.sign_in(&zoe.id, PASSWORD).unwrap();
    assert_eq!(app.roster().unwrap().notices, [""; 0]);
    account
}

fn assert_is_mira(account: &Account, id: RivalId) {
    let listed = rival(account, id);
    assert_eq!(listed.name, "Mira");
    assert_eq!(u64::from(listed.model.unwrap().games), ENOUGH);

    let opponent = account
        .opponents
        .opponent(OpponentId::Rival { id })
        .unwrap();
    let model = opponent.model.unwrap();
    let as_white = model.games().iter().filter(|played| played.side.is_white());
    let openings: Vec<_> = as_white.map(|played| played.game.plies[0].mv).collect();
    assert_eq!(openings.len() as u64, ENOUGH / 2);
    assert!(openings.contains(&opponent.imitator.policy(&Game::default())[0].mv));
}

fn assert_holds_its_training(account: &Account, version: &Path) {
    // It had none.
    if version.ends_with("0.1.0") {
        return;
    }
    let (_, pgn) = account.repertoires.export(PlayerSide::White).unwrap();
    assert!(pgn.contains("Alapin") && pgn.contains("Nf3"), "{pgn}");
    assert_eq!(
        account.prepare.saved_positions().unwrap()[0].name,
        "Sicilian"
    );
    assert_eq!(account.drills.drill_day(DAY).unwrap().seen, 1);
    assert_eq!(
        account.visualisation.visualisation_days().unwrap()[0].date,
        DAY.to_string()
    );
}

fn assert_holds_everything(account: &Account) {
    assert_is_mira(account, MIRA);
    assert_eq!(
        account.people.me().unwrap().aliases,
        [handle("Sparring").into()]
    );
    assert_eq!(
        account.library.own_games(100).unwrap().len() as u64,
        ENOUGH + 1
    );
    assert_eq!(u64::from(rival(account, MIRA).sources[0].games), ENOUGH);
    assert!(matches!(
        job(account, OFFLINE),
        Some(JobStatus::Failed { error }) if error.kind == ErrorKind::Offline
    ));

    assert_eq!(u64::from(library_size(account)), ENOUGH + 1);
    for id in account.library.ids_found(&Query::default()).unwrap() {
        assert!(!account.library.game(id).unwrap().game.plies.is_empty());
    }
    let record = &account.library.records().unwrap()[0];
    assert_eq!(
        (record.opponent, record.losses),
        (OpponentId::Rival { id: MIRA }, 1)
    );

    let view = account.play.current_game().unwrap().unwrap();
    assert_eq!(view.clocks.unwrap().white_ms, 600_000);
    assert!(matches!(view.board, BoardView::Blind { moves, .. } if moves.len() == 2));
    account.play.play_move("g1f3").unwrap();
}
