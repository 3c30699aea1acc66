use std::fs::File;

use copychess_app::{
    Account, OpponentId,
    library::{GameOrigin, PgnInput, Query, ResultFilter},
    safe_file_name,
};
use copychess_chess::Game;
use copychess_games::{prelude::*, read_bytes};

use crate::{
    fixtures::{file_played, game, import, library_size, pasted, wins},
    support::TestApp,
};

const TYPICAL: OpponentId = OpponentId::generic(1500);

fn whites(account: &Account, query: Query) -> Vec<String> {
    account
        .library
        .search_games(&query, 0, 50)
        .unwrap()
        .games
        .into_iter()
        .map(|game| game.white)
        .collect()
}

fn text(text: &str) -> Query {
    Query {
        text: text.into(),
        ..Query::default()
    }
}

fn result(result: ResultFilter) -> Query {
    Query {
        result: Some(result),
        ..Query::default()
    }
}

#[test]
fn an_import_accounts_for_every_game_and_file() {
    let test = TestApp::new();
    let games = wins("Mira", "Otto", 0..4);
    import(&test.account(), &games[..1]);

    let illegal = "[White \"Mira\"]\n\n1. e4 e5 2. Ke3 *\n\n";
    let mixed = [
        &games[0].to_pgn(),
        illegal,
        &games[1].to_pgn(),
        &games[1].to_pgn(),
    ]
    .concat();
    let missing = PgnInput::File {
        name: "gone.pgn".into(),
        file: File::open(test.folder.path().join("gone.pgn")),
    };
    let inputs = [
        PgnInput::Pasted(mixed),
        missing,
        PgnInput::Pasted(String::new()),
        pasted(&games[2..]),
    ];
    let summary = test.account().library.import_games(inputs).unwrap();

    let counts: Vec<_> = summary
        .files
        .iter()
        .map(|file| (file.games, file.known, file.duplicates, file.skipped_count))
        .collect();
    assert_eq!(
        counts,
        [(2, 1, 1, 1), (0, 0, 0, 0), (0, 0, 0, 0), (2, 0, 0, 0)]
    );
    assert_eq!(summary.files[0].skipped[0].number, 2);
    assert!(summary.files[0].skipped[0].reason.contains("Ke3"));
    assert!(
        summary.files[1]
            .problem
            .as_ref()
            .unwrap()
            .contains("cannot be opened")
    );
    let mira = &crate::fixtures::search(&test.account(), "", copychess_app::people::Reach::Library)
        .players[0];
    assert_eq!((mira.alias.name.as_str(), mira.games), ("Mira", 4));
    assert_eq!(library_size(&test.account()), 4);
}

#[test]
fn games_are_found_by_words_result_opponent_and_opening() {
    let test = TestApp::new();
    let account = test.account();
    let sicilian = Game::from_pgn(
        "[White \"Réti, Richard\"]\n[Black \"Otto\"]\n[Date \"1923.04.28\"]\n\n1. e4 c5 1-0",
    )
    .unwrap();
    import(&account, &[sicilian, game(1, "Mira", "Otto", "0-1")]);
    file_played(&account, &game(2, "Ada", "Typical 1500", "0-1"), TYPICAL);

    assert_eq!(
        whites(&account, Query::default()),
        ["Ada", "Mira", "Réti, Richard"]
    );
    for words in ["richard RETI", "otto 1923", "sicilian", "b20"] {
        assert_eq!(whites(&account, text(words)), ["Réti, Richard"], "{words}");
    }
    let opening = Some("Sicilian Defense".to_owned());
    assert_eq!(
        whites(
            &account,
            Query {
                opening,
                ..Query::default()
            }
        ),
        ["Réti, Richard"]
    );
    assert_eq!(
        whites(&account, result(ResultFilter::BlackWon)),
        ["Ada", "Mira"]
    );
    assert_eq!(whites(&account, result(ResultFilter::Lost)), ["Ada"]);
    assert_eq!(
        whites(
            &account,
            Query {
                opponent: Some(TYPICAL),
                ..Query::default()
            }
        ),
        ["Ada"]
    );
    assert_eq!(
        whites(
            &account,
            Query {
                origin: Some(GameOrigin::Imported),
                ..text("otto")
            }
        )
        .len(),
        2
    );

    let second_page = account
        .library
        .search_games(&Query::default(), 2, 2)
        .unwrap();
    assert_eq!((second_page.total, second_page.games.len()), (3, 1));
}

#[test]
fn the_record_counts_each_opponent_apart() {
    let test = TestApp::new();
    let stronger = OpponentId::generic(1900);
    for (seed, result) in (0..).zip(["1-0", "1-0", "1/2-1/2", "0-1", "*"]) {
        file_played(
            &test.account(),
            &game(seed, "Ada", "Typical 1500", result),
            TYPICAL,
        );
    }
    file_played(
        &test.account(),
        &game(9, "Ada", "Typical 1900", "0-1"),
        stronger,
    );
    let records = test.account().library.records().unwrap();
    let scores: Vec<_> = records
        .iter()
        .map(|r| (r.name.as_str(), r.wins, r.draws, r.losses))
        .collect();
    assert_eq!(
        scores,
        [("Typical 1900", 0, 0, 1), ("Typical 1500", 2, 1, 1)]
    );
}

#[test]
fn awkward_names_stay_text_in_sql_pgn_and_file_names() {
    let test = TestApp::new();
    let (account, name) = (
        test.account(),
        r#"<b>"Bob"</b>'); DROP TABLE games; -- 100% \ ../"#,
    );
    let games = [game(0, name, "Otto", "1-0"), game(1, "Mira", "Otto", "1-0")];
    import(&account, &games);
    assert_eq!(whites(&account, text(name)), [name]);
    assert_eq!(whites(&account, text("%")), [name]);
    assert!(whites(&account, text("M_ra")).is_empty());

    let mut exported = Vec::new();
    account
        .library
        .export_games(&crate::fixtures::all_games(&account), &mut exported)
        .unwrap();
    let read_back: Vec<_> = read_bytes(exported)
        .unwrap()
        .map(|entry| entry.unwrap().game.unwrap().to_pgn())
        .collect();
    assert_eq!(read_back, games.map(|game| game.to_pgn()));
    assert_eq!(
        safe_file_name(name, "pgn"),
        "copychess-b-Bob-b-DROP-TABLE-games-100.pgn"
    );
}

#[test]
fn deleting_takes_only_the_games_found_and_erasing_their_notes() {
    let test = TestApp::new();
    let account = test.account();
    import(
        &account,
        &[
            game(0, "Mira", "Otto", "1-0"),
            game(1, "Noor", "Otto", "1-0"),
        ],
    );
    let doomed = account.library.ids_found(&text("mira")).unwrap();
    account.library.save_note(doomed[0], "review", &7).unwrap();
    account.library.delete_games(&doomed).unwrap();
    assert_eq!(whites(&account, Query::default()), ["Noor"]);
    account
        .erase_from_bin(account.bin().unwrap()[0].item)
        .unwrap();
    assert_eq!(
        account.library.note::<u8>(doomed[0], "review").unwrap(),
        None
    );
}
