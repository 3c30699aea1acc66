use std::io::Cursor;

use copychess_app::{Account, library::PgnInput};
use copychess_games::{prelude::*, read_bytes};

use crate::support::TestApp;

const STUDY: &str = r#"[Event "Against 1. e4"] {Read this first.} *
[Event "Caro-Kann"] {Solid.} 1. e4 c6 2. d4 (2. Nc3 d5 $1 {[%cal Gd5e4]}) d5 *
[Event "Caro-Kann"] 1. e4 c6 2. d4 (2. Nc3 e5 3. -- d5) ({Rare:} 2. c4 Ke7) d5 *"#;

fn exported(account: &Account) -> Vec<String> {
    let mut file = Vec::new();
    account
        .library
        .export_games(&crate::fixtures::all_games(account), &mut file)
        .unwrap();
    let moves = read_bytes(file).unwrap().map(|entry| {
        let text = entry.unwrap().game.unwrap().to_stored_pgn();
        text.split("\n\n").nth(1).unwrap().replace('\n', " ")
    });
    let mut moves: Vec<_> = moves.collect();
    moves.sort();
    moves
}

#[test]
fn a_study_survives_import_export_backup_and_restore() {
    let test = TestApp::new();
    let input = PgnInput::Pasted(STUDY.into());
    let summary = test.account().library.import_games([input]).unwrap();
    let notes = &summary.files[0].notes;
    assert_eq!((notes.len(), notes[0].number), (1, 3));
    let whole = [
        "{Read this first.} *",
        "{Solid.} 1. e4 c6 2. d4 (2. Nc3 d5 $1 {[%cal Gd5e4]} (2... e5 3. -- d5)) \
         ({Rare:} 2. c4) 2... d5 *",
    ];
    assert_eq!(exported(&test.account()), whole);

    let mut backup = Cursor::new(Vec::new());
    test.app.back_up(&mut backup).unwrap();
    let other = TestApp::new();
    let name = other.app.restore(&backup.get_ref()[..]).unwrap();
    let accounts = other.app.roster().unwrap().accounts;
    let restored = accounts.iter().find(|one| one.name == name).unwrap();
    assert_eq!(
        exported(&other.app.sign_in(&restored.id, "").unwrap()),
        whole
    );
}
