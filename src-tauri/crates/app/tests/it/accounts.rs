use std::{fs, io::Cursor};

use copychess_app::{App, ErrorKind, OpponentId, library::Query};

use crate::{
    fixtures::{account_folder, import, library_size, queue, wins},
    support::TestApp,
};

fn id_of(app: &App, name: &str) -> String {
    app.roster()
        .unwrap()
        .accounts
        .into_iter()
        .find(|account| account.name == name)
        .unwrap()
        .id
}

fn refusal<T>(outcome: copychess_app::Result<T>) -> ErrorKind {
    outcome.err().unwrap().kind
}

fn names(app: &App) -> Vec<String> {
    app.roster()
        .unwrap()
        .accounts
        .into_iter()
        .map(|account| account.name)
        .collect()
}

#[test]
fn the_last_account_is_open_after_a_restart_unless_it_signed_out() {
    let test = TestApp::new();
    test.app.create_account("Ben", "").unwrap();
    let test = test.restart();
    assert_eq!(test.account().session.name().unwrap(), "Ben");
    test.app.sign_out();
    assert_eq!(refusal(test.restart().app.account()), ErrorKind::Locked);
}

#[test]
fn names_are_tidied_and_kept_apart() {
    let test = TestApp::new();
    for bad in ["", " \n", "ADA", &"x".repeat(61)] {
        assert_eq!(
            refusal(test.app.create_account(bad, "")),
            ErrorKind::Invalid
        );
    }
    test.app
        .create_account("  ../Ben'); \n DROP TABLE account;", "")
        .unwrap();
    assert_eq!(refusal(test.app.rename_account("ada")), ErrorKind::Invalid);
    assert_eq!(names(&test.app), ["../Ben'); DROP TABLE account;", "Ada"]);
    test.app.rename_account("Ben").unwrap();
    assert_eq!(names(&test.app), ["Ada", "Ben"]);
}

#[test]
fn an_account_reaches_nothing_of_another() {
    let test = TestApp::new();
    let ada = test.account();
    let rival = queue(&ada, "Mira");
    test.trained();
    ada.session.save("note", &1).unwrap();
    let game = ada.library.ids_found(&Query::default()).unwrap()[0];

    let ben = test.app.create_account("Ben", "").unwrap();
    assert_eq!(library_size(&ben), 0);
    assert!(ben.rivals.list().unwrap().rivals.is_empty());
    assert_eq!(ben.session.load::<u8>("note").unwrap(), None);
    assert_eq!(refusal(ben.library.game(game)), ErrorKind::NotFound);
    assert_eq!(
        refusal(ben.opponents.opponent(OpponentId::Rival { id: rival })),
        ErrorKind::NotFound
    );
    assert_ne!(
        ben.session.preferences_file(),
        ada.session.preferences_file()
    );

    // A handle that was taken before the switch is of no use after it.
    assert_eq!(refusal(ada.library.game(game)), ErrorKind::Locked);
    assert_eq!(refusal(ada.rivals.delete_rival(rival)), ErrorKind::Locked);
    assert_eq!(
        refusal(ada.services.set_lichess_token("x")),
        ErrorKind::Locked
    );
}

#[test]
fn a_password_locks_the_account_until_it_is_given() {
    let test = TestApp::new();
    test.app.change_password("", "open sesame").unwrap();
    let test = test.restart();
    let ada = id_of(&test.app, "Ada");
    assert_eq!(refusal(test.app.account()), ErrorKind::Locked);
    assert_eq!(
        refusal(test.app.back_up(Cursor::new(Vec::new()))),
        ErrorKind::Locked
    );
    assert_eq!(
        refusal(test.app.sign_in(&ada, "")),
        ErrorKind::WrongPassword
    );

    test.app.sign_in(&ada, "open sesame").unwrap();
    assert_eq!(
        refusal(test.app.change_password("guess", "")),
        ErrorKind::WrongPassword
    );
    assert_eq!(
        refusal(test.app.delete_account("guess")),
        ErrorKind::WrongPassword
    );
    test.app.change_password("open sesame", "").unwrap();
    assert_eq!(test.restart().account().session.name().unwrap(), "Ada");
}

#[test]
fn failed_tries_are_slowed_even_across_a_restart() {
    let test = TestApp::new();
    test.app.change_password("", "open sesame").unwrap();
    let ada = id_of(&test.app, "Ada");
    // Far into the doubling, so that no load on the machine outlasts the wait.
    let test = test.restart_after(|data| {
        let db = rusqlite::Connection::open(account_folder(data).join("store.sqlite")).unwrap();
        db.execute("UPDATE account SET failed_tries = 9", [])
            .unwrap();
        let hash: String = db
            .query_row("SELECT password_hash FROM account", [], |row| row.get(0))
            .unwrap();
        assert!(hash.starts_with("$argon2id$"));
    });
    assert_eq!(
        refusal(test.app.sign_in(&ada, "guess")),
        ErrorKind::WrongPassword
    );
    assert_eq!(
        refusal(test.restart().app.sign_in(&ada, "open sesame")),
        ErrorKind::TooManyTries
    );
}

#[test]
fn deleting_an_account_removes_its_files_and_no_others() {
    let test = TestApp::new();
    import(&test.account(), &wins("Mira", "Otto", 0..3));
    let ben = test.app.create_account("Ben", "").unwrap();
    test.app.delete_account("").unwrap();
    assert!(!ben.session.preferences_file().parent().unwrap().exists());
    assert_eq!(names(&test.app), ["Ada"]);
    assert_eq!(
        library_size(&test.app.sign_in(&id_of(&test.app, "Ada"), "").unwrap()),
        3
    );
}

#[test]
fn a_backup_restores_the_whole_account_but_not_its_token() {
    let test = TestApp::new();
    let ada = test.account();
    let rival = queue(&ada, "Mira");
    test.trained();
    ada.services.set_lichess_token("lip_secret").unwrap();
    fs::write(ada.session.preferences_file(), r#"{"theme":"dark"}"#).unwrap();
    test.app.change_password("", "open sesame").unwrap();
    let mut backup = Cursor::new(Vec::new());
    test.app.back_up(&mut backup).unwrap();

    let other = TestApp::new();
    assert_eq!(other.app.restore(&backup.get_ref()[..]).unwrap(), "Ada (2)");
    let id = id_of(&other.app, "Ada (2)");
    assert_eq!(
        refusal(other.app.sign_in(&id, "")),
        ErrorKind::WrongPassword
    );
    let restored = other.app.sign_in(&id, "open sesame").unwrap();
    assert_eq!(library_size(&restored), library_size(&ada));
    assert_eq!(
        restored
            .opponents
            .opponent(OpponentId::Rival { id: rival })
            .unwrap()
            .name,
        "Mira"
    );
    assert_eq!(
        fs::read_to_string(restored.session.preferences_file()).unwrap(),
        r#"{"theme":"dark"}"#
    );
    assert!(ada.rivals.list().unwrap().has_lichess_token);
    assert!(!restored.rivals.list().unwrap().has_lichess_token);
}

#[test]
fn a_damaged_backup_is_refused_and_adds_nothing() {
    let test = TestApp::new();
    let mut backup = Cursor::new(Vec::new());
    test.app.back_up(&mut backup).unwrap();
    let whole = backup.into_inner();
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 0xff;
    for bad in [
        Vec::new(),
        b"1. e4 e5 *".to_vec(),
        whole[..whole.len() / 2].to_vec(),
        flipped,
    ] {
        assert_eq!(
            refusal(test.app.restore(Cursor::new(bad))),
            ErrorKind::Damaged
        );
    }
    assert_eq!(names(&test.app), ["Ada"]);
}
