//! Damaged files, newer versions and second instances cost nothing that could be kept.

use std::{
    fs,
    path::{Path, PathBuf},
};

use copychess_app::{ErrorKind, library::Query};

use crate::{
    fixtures::{account_folder, import, library_size, wins},
    support::{TestApp, open},
};

const GAMES: u32 = 300;
const PAGE: usize = 4096;

/// An app that starts after `damage` to its database, and the damaged bytes.
fn after(damage: impl FnOnce(&mut Vec<u8>)) -> (TestApp, Vec<u8>) {
    let test = TestApp::new();
    import(&test.account(), &wins("Mira", "Otto", 0..GAMES.into()));
    let mut bytes = Vec::new();
    let test = test.restart_after(|data| {
        let file = account_folder(data).join("store.sqlite");
        bytes = fs::read(&file).unwrap();
        damage(&mut bytes);
        fs::write(file, &bytes).unwrap();
    });
    (test, bytes)
}

fn page_with(bytes: &[u8], date: &str) -> usize {
    let place = bytes
        .windows(date.len())
        .position(|it| it == date.as_bytes());
    place.unwrap() / PAGE
}

fn set_aside(data: &Path) -> Vec<u8> {
    let kept = fs::read_dir(data.join("damaged"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    fs::read(kept.join("store.sqlite")).unwrap()
}

#[test]
fn one_bad_page_costs_only_its_own_games() {
    let (test, damaged) = after(|bytes| {
        let page = page_with(bytes, "2020.05.15");
        bytes[page * PAGE..][..PAGE].fill(0xff);
    });
    assert!(test.app.roster().unwrap().notices[0].contains("rescued"));
    assert_eq!(set_aside(test.folder.path()), damaged);

    let account = test.account();
    assert_eq!(account.session.name().unwrap(), "Ada");
    assert!((GAMES - 90..GAMES).contains(&library_size(&account)));
    for id in account.library.ids_found(&Query::default()).unwrap() {
        assert!(!account.library.game(id).unwrap().game.plies.is_empty());
    }
}

#[test]
fn a_file_cut_short_is_rescued_as_far_as_it_goes() {
    let (test, damaged) = after(|bytes| bytes.truncate(page_with(bytes, "2020.08.15") * PAGE));
    let roster = test.app.roster().unwrap();
    assert_eq!(set_aside(test.folder.path()), damaged);
    assert!((1..GAMES).contains(&library_size(
        &test.app.sign_in(&roster.accounts[0].id, "").unwrap()
    )));
}

#[test]
fn an_unreadable_database_is_kept_aside_and_the_app_starts() {
    for damage in [|bytes: &mut Vec<u8>| bytes[..PAGE].fill(7), Vec::clear] {
        let (test, damaged) = after(damage);
        let roster = test.app.roster().unwrap();
        assert!(roster.accounts.is_empty());
        assert!(roster.notices[0].contains("restore"));
        test.app.create_account("Ada", "").unwrap();
        assert_eq!(set_aside(test.folder.path()), damaged);
    }
}

#[test]
fn a_store_from_a_newer_version_is_refused_untouched() {
    // SQLite keeps `user_version` at this place in its header.
    let (test, newer) = after(|bytes| bytes[60..64].copy_from_slice(&999_u32.to_be_bytes()));
    let listed = test.app.roster().unwrap().accounts.remove(0);
    assert_eq!(listed.problem.unwrap().kind, ErrorKind::NewerVersion);
    assert_eq!(
        test.app.sign_in(&listed.id, "").err().unwrap().kind,
        ErrorKind::NewerVersion
    );
    test.restart_after(|data| {
        assert_eq!(
            fs::read(account_folder(data).join("store.sqlite")).unwrap(),
            newer
        )
    });
}

#[test]
fn damaged_preferences_are_kept_aside() {
    let test = TestApp::new();
    let file = test.account().session.preferences_file();
    fs::write(&file, r#"{"theme": "da"#).unwrap();
    let test = test.restart();
    assert!(!file.exists());
    let notice = test.app.roster().unwrap().notices.remove(0);
    let kept = notice
        .split("kept as ")
        .nth(1)
        .unwrap()
        .trim_end_matches('.');
    assert_eq!(fs::read_to_string(kept).unwrap(), r#"{"theme": "da"#);
}

#[test]
fn a_second_instance_is_refused() {
    let test = TestApp::new();
    assert_eq!(
        open(test.config.clone()).err().unwrap().kind,
        ErrorKind::AlreadyRunning
    );
    assert_eq!(test.account().session.name().unwrap(), "Ada");
}

#[cfg(target_os = "linux")]
#[test]
fn exporting_to_a_full_disk_says_so() {
    let test = TestApp::new();
    import(&test.account(), &wins("Mira", "Otto", 0..1));
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    assert_eq!(
        test.account()
            .library
            .export_games(&crate::fixtures::all_games(&test.account()), full)
            .unwrap_err()
            .kind,
        ErrorKind::DiskFull
    );
}

/// The account's own row is on the third page, after the map that lets the file shrink.
fn lose_own_row(folder: &Path) {
    let file = folder.join("store.sqlite");
    let mut bytes = fs::read(&file).unwrap();
    bytes[2 * PAGE..][..PAGE].fill(0xff);
    fs::write(file, bytes).unwrap();
}

fn with_games(password: &str) -> TestApp {
    let test = TestApp::new();
    import(&test.account(), &wins("Mira", "Otto", 0..3));
    test.app.change_password("", password).unwrap();
    test
}

fn only_id(test: &TestApp) -> String {
    let accounts = test.app.roster().unwrap().accounts;
    assert_eq!(accounts.len(), 1);
    accounts[0].id.clone()
}

fn quarantined(data: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(data.join("damaged")).unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn a_rescue_that_lost_the_accounts_row_keeps_its_password_or_its_lack_of_one() {
    for password in ["sesame", ""] {
        let test = with_games(password).restart_after(|data| lose_own_row(&account_folder(data)));
        let id = only_id(&test);
        assert_eq!(test.app.sign_in(&id, "").is_ok(), password.is_empty());
        assert_eq!(library_size(&test.app.sign_in(&id, password).unwrap()), 3);
    }
}

#[test]
fn a_rescue_that_cannot_tell_locks_the_account_with_a_password_in_its_folder() {
    let test = with_games("sesame").restart_after(|data| {
        // As release 0.1.0 left an account.
        fs::remove_file(account_folder(data).join("password-hash")).unwrap();
        lose_own_row(&account_folder(data));
    });
    let file = account_folder(test.folder.path()).join("rescue-password.txt");
    assert!(test.app.roster().unwrap().notices[1].contains(file.to_str().unwrap()));
    let (id, password) = (only_id(&test), fs::read_to_string(&file).unwrap());
    assert_eq!(
        test.app.sign_in(&id, "").err().unwrap().kind,
        ErrorKind::WrongPassword
    );
    assert_eq!(library_size(&test.app.sign_in(&id, &password).unwrap()), 3);
    test.app.change_password(&password, "").unwrap();
    assert!(!file.exists());
}

#[test]
fn deleting_an_account_takes_its_damaged_copies_and_nobody_elses() {
    let mut test = with_games("");
    test.account()
        .services
        .set_lichess_token("lip_secret")
        .unwrap();
    for _ in 0..2 {
        test = test.restart_after(|data| lose_own_row(&account_folder(data)));
        test.app.sign_in(&only_id(&test), "").unwrap();
    }
    let (rescued, data) = (only_id(&test), test.folder.path());
    assert!(
        quarantined(data)
            .iter()
            .all(|it| !it.join("lichess-token").exists())
    );
    test.app.create_account("Bo", "").unwrap();
    test.app.delete_account("").unwrap();
    assert_eq!(quarantined(data).len(), 2);
    assert!(
        test.app
            .sign_in(&rescued, "")
            .unwrap()
            .rivals
            .list()
            .unwrap()
            .has_lichess_token
    );
    test.app.delete_account("").unwrap();
    assert_eq!(quarantined(data), [""; 0].map(PathBuf::from));
}

#[test]
fn copies_that_the_first_release_quarantined_go_with_the_account_that_they_match() {
    // Its name tells one, and its password the other, whose account has been renamed since.
    for (password, name) in [("", "Ada"), ("sesame", "Ada Two")] {
        let test = with_games(password).restart_after(|data| {
            let own = data.join("damaged/00000000000000aa-1700000000000");
            let unreadable = data.join("damaged/00000000000000bb-1700000000000");
            for folder in [&own, &unreadable] {
                fs::create_dir_all(folder).unwrap();
                fs::write(folder.join("lichess-token"), "lip_secret").unwrap();
            }
            let database = account_folder(data).join("store.sqlite");
            fs::copy(&database, own.join("store.sqlite")).unwrap();
            fs::write(unreadable.join("store.sqlite"), [7; PAGE]).unwrap();
            let db = rusqlite::Connection::open(database).unwrap();
            db.execute("UPDATE account SET name = ?", [name]).unwrap();
        });
        test.app.sign_in(&only_id(&test), password).unwrap();
        test.app.delete_account(password).unwrap();
        let left = quarantined(test.folder.path());
        assert!(left.len() == 1 && left[0].ends_with("00000000000000bb-1700000000000"));
        assert!(!left[0].join("lichess-token").exists());
    }
}

#[test]
fn damage_in_a_large_database_is_found_while_it_is_open_and_rescued_at_the_next_start() {
    let test = TestApp::new();
    import(&test.account(), &wins("Mira", "Otto", 0..GAMES.into()));
    test.account()
        .session
        .save("large", &"x".repeat(17 << 20))
        .unwrap();
    let test = test.restart_after(|data| {
        let file = account_folder(data).join("store.sqlite");
        let mut bytes = fs::read(&file).unwrap();
        let page = page_with(&bytes, "2020.05.15");
        bytes[page * PAGE..][..PAGE].fill(0xff);
        fs::write(file, bytes).unwrap();
    });
    assert_eq!(test.next_event("store-damaged")["kind"], "damaged");
    let test = test.restart();
    assert!(test.app.roster().unwrap().notices[0].contains("rescued"));
    assert!((GAMES - 90..GAMES).contains(&library_size(&test.account())));
}
