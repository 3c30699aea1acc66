//! What each released version left on people's disks still opens. `tests/stored` has a folder for each.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use copychess_app::{
    Account, App, ErrorKind, OpponentId, RivalId,
    library::Query,
    play::{BlindfoldSetting, BoardView, ClockSetting, Line, NewGame, Side, Stage},
    queue::{JobStatus, Task},
    rivals::{Handle, Site, Source, Subject},
};
use copychess_chess::Game;

use crate::{
    fixtures::{ENOUGH, account_folder, job, library_size, plan, queue, rival},
    support::TestApp,
};

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../tests/stored");
const PASSWORD: &str = "open sesame";
const PREFERENCES: &str = r#"{"theme":"dark"}"#;
const MIRA: RivalId = RivalId(1);
const OFFLINE: RivalId = RivalId(2);

fn versions() -> Vec<PathBuf> {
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
    fs::write(account.preferences_file(), PREFERENCES).unwrap();
    account.claim(handle("Sparring").into()).unwrap();
    account
        .dismiss_job(Task::download(&handle("Sparring")))
        .unwrap();

    queue(&account, "Mira");
    test.trained();
    let online = Source::Online {
        handle: handle("Otto"),
        max_games: 50,
    };
    let otto = plan("Otto", Subject::Player, online);
    account.queue_rival(otto).unwrap();
    test.finished_job();

    let request = NewGame {
        opponent: OpponentId::Rival { id: MIRA },
        side: Some(Side::White),
        start: Line {
            fen: None,
            moves: vec!["e2e4".into(), "c7c5".into()],
        },
        clock: Some(ClockSetting {
            initial_seconds: 600,
            increment_seconds: 5,
        }),
        blindfold: Some(BlindfoldSetting {
            stage: Stage::EmptyBoard,
            check_every: 0,
        }),
    };
    account.start_game(&request).unwrap();
    account.play_move("d2d4").unwrap();
    account.resign().unwrap();
    account.start_game(&request).unwrap();

    let create = |name| File::create(folder.join(name)).unwrap();
    account
        .export_model(MIRA, create("mira.copychess"))
        .unwrap();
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
        assert_holds_everything(&sign_in(&test.app));
    }
}

#[test]
fn a_backup_is_restored() {
    for version in versions() {
        let test = TestApp::new();
        let backup = File::open(version.join("backup.zip")).unwrap();
        test.app.restore(backup).unwrap();
        let account = sign_in(&test.app);
        assert_holds_everything(&account);
        let preferences = fs::read_to_string(account.preferences_file());
        assert_eq!(preferences.unwrap(), PREFERENCES);
    }
}

#[test]
fn a_model_file_plays() {
    for version in versions() {
        let test = TestApp::new();
        let file = File::open(version.join("mira.copychess")).unwrap();
        let id = test.account().import_model(file).unwrap();
        assert_is_mira(&test.account(), id);
    }
}

fn sign_in(app: &App) -> Account {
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

    let opponent = account.opponent(OpponentId::Rival { id }).unwrap();
    let model = opponent.model.unwrap();
    let as_white = model.games().iter().filter(|played| played.side.is_white());
    let openings: Vec<_> = as_white.map(|played| played.game.plies[0].mv).collect();
    assert_eq!(openings.len() as u64, ENOUGH / 2);
    assert!(openings.contains(&opponent.imitator.policy(&Game::default())[0].mv));
}

fn assert_holds_everything(account: &Account) {
    assert_is_mira(account, MIRA);
    assert_eq!(account.me().unwrap().aliases, [handle("Sparring").into()]);
    assert_eq!(account.own_games(100).unwrap().len() as u64, ENOUGH + 1);
    assert_eq!(u64::from(rival(account, MIRA).sources[0].games), ENOUGH);
    assert!(matches!(
        job(account, OFFLINE),
        Some(JobStatus::Failed { error }) if error.kind == ErrorKind::Offline
    ));

    assert_eq!(u64::from(library_size(account)), ENOUGH + 1);
    for id in account.ids_found(&Query::default()).unwrap() {
        assert!(!account.game(id).unwrap().game.plies.is_empty());
    }
    let record = &account.records().unwrap()[0];
    assert_eq!(
        (record.opponent, record.losses),
        (OpponentId::Rival { id: MIRA }, 1)
    );

    let view = account.current_game().unwrap().unwrap();
    assert_eq!(view.clocks.unwrap().white_ms, 600_000);
    assert!(matches!(view.board, BoardView::Blind { moves, .. } if moves.len() == 2));
    account.play_move("g1f3").unwrap();
}
