//! Damaged files, newer versions and second instances cost nothing that could be kept.

use std::{fs, path::Path};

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
        let date = b"[Date \"2020.05.15\"]";
        let page = bytes
            .windows(date.len())
            .position(|window| window == date)
            .unwrap()
            / PAGE;
        bytes[page * PAGE..][..PAGE].fill(0xff);
    });
    assert!(test.app.roster().unwrap().notices[0].contains("rescued"));
    assert_eq!(set_aside(test.folder.path()), damaged);

    let account = test.account();
    assert_eq!(account.name().unwrap(), "Ada");
    assert!((GAMES - 30..GAMES).contains(&library_size(&account)));
    for id in account.ids_found(&Query::default()).unwrap() {
        assert!(!account.game(id).unwrap().game.plies.is_empty());
    }
}

#[test]
fn a_file_cut_short_is_rescued_as_far_as_it_goes() {
    let (test, damaged) = after(|bytes| bytes.truncate(bytes.len() * 4 / 5));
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
    let file = test.account().preferences_file();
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
    assert_eq!(test.account().name().unwrap(), "Ada");
}

#[cfg(target_os = "linux")]
#[test]
fn exporting_to_a_full_disk_says_so() {
    let test = TestApp::new();
    import(&test.account(), &wins("Mira", "Otto", 0..1));
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    assert_eq!(
        test.account()
            .export_games(&Query::default(), full)
            .unwrap_err()
            .kind,
        ErrorKind::DiskFull
    );
}
