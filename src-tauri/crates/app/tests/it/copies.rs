//! Games that reach the library in part: cut short at a bad move, or without their last moves.

use copychess_app::{
    Account,
    analysis::mend,
    jobs::JobId,
    library::{GameId, ImportSummary, Mendable, PgnInput, Query},
    reports::GameRef,
};
use copychess_chess::Game;
use copychess_games::prelude::*;

use crate::{
    fixtures::{import, library_size, wins},
    support::TestApp,
};

const TAGS: &str = r#"[White "Lind, Eva"] [Black "Roca, Ines"] [Date "9.3.2024"] [Round "2"]"#;
const OPENING: &str = "1. d4 d5 2. Nf3 Nf6 3. e3 e6 4. Bd3 c5 5. c3 Nc6";
const FIRST: GameId = GameId(1);

fn paste(account: &Account, text: String) -> ImportSummary {
    let inputs = [PgnInput::Pasted(text)];
    account.library.import_games(inputs).unwrap()
}

fn exported(account: &Account) -> String {
    let mut text = Vec::new();
    (account
        .library
        .export_games(&crate::fixtures::all_games(account), &mut text))
    .unwrap();
    String::from_utf8(text).unwrap().replace('\n', " ")
}

#[test]
fn a_shorter_and_a_longer_copy_become_one_in_either_order() {
    let shorter = format!("{TAGS} {OPENING} {{Calm.}} 6. O-O *");
    let longer = format!("{TAGS} {OPENING} 6. O-O Bd6 {{Best.}} 1-0").replace("Eva", "E");
    let end = Game::from_pgn(&longer).unwrap().final_position();
    for copies in [[&shorter, &longer], [&longer, &shorter]] {
        let test = TestApp::new();
        let account = test.account();
        paste(&account, copies[0].clone());
        // Enough games for the first to be in the index of positions.
        import(&account, &wins("Mira", "Otto", 0..520));
        let game = GameRef::Library { id: FIRST };
        account.reports.review_game(JobId(-1), game).unwrap();

        let file = &paste(&account, copies[1].clone()).files[0];
        assert_eq!((file.known, file.enriched), (1, 1));
        assert_eq!(library_size(&account), 521);
        let text = exported(&account);
        assert!(text.contains("Nc6 {Calm.} 6. O-O Bd6 {Best.} 1-0") && text.contains("Lind, Eva"));
        let text = copychess_chess::fen_of(&end);
        let found = account.library.ids_found(&Query {
            text,
            ..Query::default()
        });
        assert_eq!(found.unwrap(), [FIRST]);
        let reviewed = account.reports.annotated_pgn(JobId(-2), game).unwrap();
        assert!(reviewed.contains("Bd6"), "{reviewed}");

        for copy in copies {
            let file = &paste(&account, copy.clone()).files[0];
            assert_eq!((file.known, file.enriched), (1, 0));
        }
        paste(&account, shorter.replace("Round \"2", "Round \"3"));
        assert_eq!(library_size(&account), 522);
    }
}

#[test]
fn a_cut_game_is_mended_in_its_place_one_fault_after_another() {
    let test = TestApp::new();
    let account = test.account();
    let text = format!("{TAGS} {OPENING} 6. Nd2 Bd6 {{Best.}} 7. O-O O-O 8. Re2 e5 1-0");
    let summary = paste(&account, text.clone());
    assert_eq!(
        summary.files[0].notes[0].mendable,
        Some(Mendable::Cut { id: FIRST })
    );

    let library = &account.library;
    let choose = |mending: copychess_app::analysis::Mending, wanted: &str| {
        let mut repairs = mending.repairs.into_iter();
        repairs
            .find(|it| it.replacement.text == wanted)
            .unwrap()
            .text
    };
    let once = choose(library.mend_game(FIRST).unwrap().unwrap(), "6. Nbd2");
    library
        .save_mended(FIRST, &mend(&once).unwrap().cut_short)
        .unwrap();
    assert_eq!(library.game(FIRST).unwrap().game.plies.len(), 14);
    let twice = choose(library.mend_game(FIRST).unwrap().unwrap(), "8. Re1");
    library.save_mended(FIRST, &twice).unwrap();
    assert!(library.mend_game(FIRST).unwrap().is_none());
    assert!(library.save_mended(FIRST, &twice).is_err());

    assert_eq!(paste(&account, text).files[0].notes[0].mendable, None);
    assert_eq!(library_size(&account), 1);
    let text = exported(&account);
    assert!(
        text.contains("6. Nbd2 Bd6 {Best.} 7. O-O O-O 8. Re1 e5 1-0"),
        "{text}"
    );
    assert!(
        !text.contains("CutAtPly") && !text.contains("Not read"),
        "{text}"
    );
}

#[test]
fn the_library_keeps_what_its_export_writes_another_way() {
    let test = TestApp::new();
    let account = test.account();
    paste(
        &account,
        format!("{TAGS} 1. e4 e5 ($142 1... c5 2. -- d5) *"),
    );
    let text = exported(&account);
    assert!(text.contains("[Date \"2024.03.09\"]"), "{text}");
    assert!(
        text.contains("(1... c5 $142 {Line with a pass: (2. -- d5)})"),
        "{text}"
    );
    let stored = account.library.game(FIRST).unwrap().game.to_stored_pgn();
    assert!(stored.contains("($142 1... c5 2. -- d5)"), "{stored}");
}
