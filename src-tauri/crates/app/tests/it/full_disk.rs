//! A disk that is really full: a small file system in memory, which only this test can see.

use std::{
    env,
    fs::{self, File},
    io::{self, Cursor},
    path::Path,
    process::Command,
};

use copychess_app::{ErrorKind, library::Query};
use copychess_games::prelude::*;

use crate::{
    fixtures::{account_folder, import, library_size, pasted, wins},
    support::{TestApp, offline, open},
};

const DISK: &str = "COPYCHESS_SMALL_DISK";
const GAMES: u64 = 9000;

/// Runs the test of this name again, in namespaces of its own.
fn run_on_small_disk(test: &str) {
    let disk = tempfile::tempdir().unwrap();
    let script = format!(r#"mount -t tmpfs -o size=40m none "${DISK}" && exec "$0" --exact "$1""#);
    let run = Command::new("unshare")
        .args(["--map-root-user", "--mount", "sh", "-c", &script])
        .arg(env::current_exe().unwrap())
        .arg(test)
        .env(DISK, disk.path())
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&run.stdout) + String::from_utf8_lossy(&run.stderr);
    assert!(said.contains("1 passed"), "{said}");
}

fn fill(disk: &Path) {
    let filler = File::options()
        .append(true)
        .create(true)
        .open(disk.join("filler"));
    let full = io::copy(&mut io::repeat(1), &mut filler.unwrap()).unwrap_err();
    assert_eq!(full.kind(), io::ErrorKind::StorageFull);
}

#[test]
fn one_can_start_back_up_and_make_room() {
    let Some(disk) = env::var_os(DISK) else {
        return run_on_small_disk("full_disk::one_can_start_back_up_and_make_room");
    };
    let disk = Path::new(&disk);
    let (app, events) = open(offline(disk)).unwrap();
    let account = app.create_account("Ada", "").unwrap();
    import(&account, &wins("Mira", "Otto", 0..GAMES));
    while !account.jobs.list().unwrap().is_empty() {
        events.recv().unwrap();
    }
    drop((account, app));
    fill(disk);

    let (app, _events) = open(offline(disk)).unwrap();
    let account = app.account().unwrap();
    fill(disk);
    let more = || (account.library).import_games([pasted(&wins("Noor", "Otto", 0..50))]);
    assert_eq!(more().unwrap_err().kind, ErrorKind::DiskFull);

    let mut backup = Vec::new();
    app.back_up(&mut backup).unwrap();
    let elsewhere = TestApp::new();
    let name = elsewhere.app.restore(Cursor::new(backup)).unwrap();
    let accounts = elsewhere.app.roster().unwrap().accounts;
    let restored = accounts.iter().find(|it| it.name == name).unwrap();
    let restored = elsewhere.app.sign_in(&restored.id, "").unwrap();
    assert_eq!(u64::from(library_size(&restored)), GAMES);

    let size = || {
        fs::metadata(account_folder(disk).join("store.sqlite"))
            .unwrap()
            .len()
    };
    let (before, ids) = (
        size(),
        account.library.ids_found(&Query::default()).unwrap(),
    );
    account.library.delete_games(&ids[1000..]).unwrap();
    account
        .erase_from_bin(account.bin().unwrap()[0].item)
        .unwrap();
    assert!(size() < before / 2, "{} of {before}", size());
    more().unwrap();
    assert_eq!(library_size(&account), 1050);
}

#[test]
fn reference_games_are_kept_and_go_on_once_there_is_room() {
    let Some(disk) = env::var_os(DISK) else {
        return run_on_small_disk(
            "full_disk::reference_games_are_kept_and_go_on_once_there_is_room",
        );
    };
    let disk = Path::new(&disk);
    let test = TestApp::with(|config| config.data_folder = disk.into());
    let account = test.account();
    test.add_reference("a.pgn", &wins("Mira", "Otto", 0..10));
    let (file, games) = (
        test.folder.path().join("b.pgn"),
        wins("Mira", "Otto", 10..GAMES),
    );
    fs::write(&file, String::from_iter(games.iter().map(ToPgn::to_pgn))).unwrap();
    fs::write(disk.join("a little"), vec![1; 500_000]).unwrap();
    fill(disk);
    fs::remove_file(disk.join("a little")).unwrap();

    account
        .reference
        .add(vec![file.display().to_string()])
        .unwrap();
    let error = std::iter::repeat_with(|| test.finished_job())
        .find_map(|it| it.error)
        .unwrap();
    assert_eq!(error.kind, ErrorKind::DiskFull);
    assert_eq!(account.reference.contents().unwrap().games, 10);
    fs::remove_file(disk.join("filler")).unwrap();
    account
        .jobs
        .retry(account.jobs.list().unwrap()[0].id)
        .unwrap();
    assert_eq!(test.finished_job().error, None);
    assert_eq!(account.reference.contents().unwrap().games, GAMES as u32);
}
