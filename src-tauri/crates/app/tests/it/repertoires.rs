//! Chapters: in and out, on the board, and beside the owner's games.

use copychess_app::{
    Account, ErrorKind,
    analysis::{BoardEdit, BoardSubject},
    library::PgnInput,
};
use copychess_chess::{
    MoveLine,
    PlayerSide::{self, Black, White},
};
use copychess_games::Alias;

use crate::{
    analysis::Board, downloads::serving, fixtures::wins, prepare::add_lines, support::TestApp,
};

pub fn first_chapter(app: &TestApp) -> Board {
    let id = app.account().repertoires.list().unwrap().chapters[0].id;
    Board::open(app, BoardSubject::Chapter { id })
}

fn names(account: &Account) -> Vec<(PlayerSide, String)> {
    account
        .repertoires
        .list()
        .unwrap()
        .chapters
        .into_iter()
        .map(|it| (it.side, it.name))
        .collect()
}

fn exported(account: &Account, side: PlayerSide) -> String {
    account
        .repertoires
        .export(side)
        .unwrap()
        .1
        .replace('\n', " ")
}

const STUDY: &str = r#"[Event "S: Caro-Kann"]
[ChapterName "Caro-Kann"]
[Orientation "black"]

1. e4 c6 *

[ChapterName "Open games"]

1. e4 e5 (1... c5) 2. Nf3 *

[Event "Alapin"]
[FEN "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"]

2. c3 {Solid.} *
"#;

#[test]
fn chapters_keep_their_names_and_colours_through_an_export() {
    let (app, other) = (TestApp::new(), TestApp::new());
    let ending = r#"[Event "Ending"] [FEN "8/8/8/8/8/k7/P7/K7 w - - 0 1"] 1. Kb1 * [Event "Broken"] 1. e5 *"#;
    let change = add_lines(&app.account(), White, &format!("{STUDY}\n{ending}"));
    assert!(
        change.problems[0].contains("chapter 5") && change.problems[1].contains("“Ending” is kept"),
        "{change:?}"
    );
    assert_eq!(
        (change.added, &change.notes[0][..]),
        (8, "“Caro-Kann” says that it is for Black, and is there.")
    );
    let account = app.restart();
    let account = account.account();
    for side in [Black, White] {
        let pgn = account.repertoires.export(side).unwrap().1;
        assert_eq!(add_lines(&account, White, &pgn).added, 0);
        add_lines(&other.account(), White, &pgn);
        assert_eq!(exported(&other.account(), side), exported(&account, side));
    }
    let all = [
        (White, "Open games"),
        (White, "Alapin"),
        (White, "Ending"),
        (Black, "Caro-Kann"),
    ];
    assert_eq!(names(&account), all.map(|(side, name)| (side, name.into())));
}

#[test]
fn an_import_says_where_it_disagrees_and_is_undone_after_a_restart() {
    let app = TestApp::new();
    add_lines(
        &app.account(),
        White,
        r#"[Event "Mine"] 1. e4 c5 (1... e5 2. f4) 2. c3 *"#,
    );
    let before = exported(&app.account(), White);
    let change = add_lines(
        &app.account(),
        White,
        r#"[Event "Course"] 1. e4 c5 (1... e5 2. Nf3 (2. f4?)) 2. Nf3 *"#,
    );
    assert_eq!(
        change.notes,
        [
            "“Course” has 2. Nf3 where you play 2. c3. Yours stays first.",
            "Because of “Course”, you now play 2. Nf3 in place of 2. f4."
        ]
    );
    let app = app.restart();
    app.account().repertoires.undo().unwrap();
    assert_eq!(exported(&app.account(), White), before);

    let id = app.account().repertoires.list().unwrap().chapters[0].id;
    app.account().repertoires.delete_chapter(id).unwrap();
    assert!(names(&app.account()).is_empty());
    app.account()
        .bring_back(app.account().bin().unwrap()[0].item)
        .unwrap();
    assert_eq!(exported(&app.account(), White), before);
    assert_eq!(app.account().repertoires.list().unwrap().undo, None);
}

#[test]
fn a_line_with_a_pass_goes_to_the_bin_and_comes_back() {
    let lines = r#"[Event "Course"] 1. e4 e5 2. Nf3 (2. Qh5 -- {The threat} 3. Qxe5+) Nc6 *"#;
    for deleted in ["Qh5", "--", "Qxe5+"] {
        let app = TestApp::new();
        let account = app.account();
        add_lines(&account, White, lines);
        let (mut board, before) = (first_chapter(&app), exported(&account, White));
        board.go(deleted);
        board.edit(BoardEdit::Delete).unwrap();
        assert!(!exported(&account, White).contains("Qxe5"));
        account.bring_back(account.bin().unwrap()[0].item).unwrap();
        assert_eq!(exported(&account, White), before, "{deleted}");
    }
}

#[test]
fn a_tried_move_is_stored_only_once_it_is_kept_and_an_edit_sends_only_what_changed() {
    let app = TestApp::new();
    add_lines(&app.account(), White, "1. e4 e5 2. Nf3 Nc6 3. Bb5 *");
    let (mut board, before) = (first_chapter(&app), exported(&app.account(), White));
    board.play("e2e4 c7c5 c2c3 d7d5");
    assert_eq!(
        (board.sheet.nodes.len(), exported(&app.account(), White)),
        (2, before)
    );
    board.go("c3");
    board.edit(BoardEdit::Keep).unwrap();
    assert!(exported(&app.account(), White).contains("1. e4 e5 (1... c5 2. c3) 2. Nf3"));
    board.go("d5");
    board
        .edit(BoardEdit::Comment {
            text: "Main.".into(),
        })
        .unwrap();
    assert!(exported(&app.account(), White).contains("2. c3 d5 {Main.}"));
    board.edit(BoardEdit::Undo).unwrap();
    assert!(!exported(&app.account(), White).contains("d5"));

    add_lines(&app.account(), White, "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *");
    assert_eq!(
        board.edit(BoardEdit::Keep).unwrap_err().kind,
        ErrorKind::Invalid
    );
}

#[test]
fn a_line_joins_the_chapter_that_has_most_of_it() {
    let app = TestApp::new();
    let account = app.account();
    add_lines(
        &account,
        White,
        r#"[Event "Spanish"] 1. e4 e5 2. Nf3 * [Event "Alapin"] 1. e4 c5 2. c3 *"#,
    );
    let add = |uci: &str, adopt| {
        let line = MoveLine::from(Vec::from_iter(uci.split(' ').map(String::from)));
        account.repertoires.add_line(White, &line, adopt).unwrap()
    };
    assert_eq!(
        add("e2e4 c7c5 g1f3", false),
        "“Alapin”, as White, now has the line to 2. Nf3. You still play 2. c3 before 2. Nf3."
    );
    assert_eq!(
        add("e2e4 c7c5 g1f3", true),
        "“Alapin”, as White, now has the line to 2. Nf3."
    );
    assert_eq!(
        add("e2e4 c7c5", false),
        "Your repertoire has this line already."
    );
    assert!(exported(&account, White).contains("1. e4 c5 2. Nf3 (2. c3)"));
    assert!(add("c2c4 e7e5", false).starts_with("“English Opening”"));
}

#[test]
fn a_study_is_refreshed_without_losing_what_was_written_here() {
    let (app, sites) = serving(Vec::new());
    let (account, link) = (
        app.account(),
        "https://lichess.org/study/abcd1234/efgh5678#4",
    );
    let import = |link| account.repertoires.import_study(White, link);
    assert!(import(link).unwrap_err().message.contains("no such study"));
    assert!(
        import("lichess.org/study/../api")
            .unwrap_err()
            .message
            .contains("not a link")
    );
    sites.set_study("abcd1234", STUDY, true);
    assert!(import(link).unwrap_err().message.contains("private"));
    account
        .services
        .set_lichess_token(copychess_mock_sites::TOKEN)
        .unwrap();
    import(link).unwrap();
    let mut board = first_chapter(&app);
    board.play("e2e4 e7e6 d2d4");
    board.edit(BoardEdit::Keep).unwrap();

    let shorter = STUDY.split("[Event \"Alapin").next().unwrap();
    sites.set_study(
        "abcd1234",
        &shorter.replace("c6 *", "e6 *").replace("Nf3", "Nf3 Nc6"),
        false,
    );
    account
        .repertoires
        .refresh_study(account.repertoires.list().unwrap().chapters[0].id)
        .unwrap();
    assert!(
        exported(&account, White).ends_with("1. e4 e5 (1... c5) (1... e6 2. d4) 2. Nf3 Nc6 *  ")
    );
    assert!(exported(&account, Black).ends_with("1. e4 e6 *  "));
    assert_eq!(account.bin().unwrap()[0].title, "As White: Alapin");
}

#[test]
fn a_chapter_past_two_mebibytes_goes_out_and_comes_back() {
    let (app, other) = (TestApp::new(), TestApp::new());
    let mut tree = copychess_chess::Tree::new(Default::default());
    for game in wins("", "", 0..400) {
        let end = tree.play_line(0, &game.moves());
        tree[end].set_comment(&"A long note. ".repeat(500));
    }
    let pgn = copychess_games::prelude::ToPgn::to_pgn(&tree.to_game().unwrap());
    assert!(pgn.len() > 2 << 20);
    assert_eq!(
        add_lines(&app.account(), White, &pgn).added,
        tree.size() - 1
    );
    let pgn = app.account().repertoires.export(White).unwrap().1;
    assert_eq!(
        add_lines(&other.account(), White, &pgn).added,
        tree.size() - 1
    );
}

#[test]
fn the_list_has_the_real_score_and_where_the_games_keep_leaving() {
    let app = TestApp::new();
    let account = app.account();
    let played = [
        ("1. e4 c5 2. Nf3 d6", "1-0"),
        ("1. e4 c5 2. Nf3 e6", "0-1"),
        ("1. e4 e5 2. Nf3 Nc6", "1-0"),
    ];
    let games =
        played.map(|(moves, result)| format!("[White \"Ada\"] [Black \"Bo\"] {moves} {result}\n"));
    account
        .library
        .import_games([PgnInput::Pasted(games.concat())])
        .unwrap();
    account.people.claim(Alias::spelling("Ada")).unwrap();
    add_lines(
        &account,
        White,
        r#"[Event "Spanish"] 1. e4 e5 2. Nf3 * [Event "Alapin"] 1. e4 c5 2. c3 *"#,
    );
    let list = account.repertoires.list().unwrap();
    assert_eq!(
        Vec::from_iter(list.chapters.iter().map(|it| it.record.to_string())),
        ["+1 =0 -0", "+1 =0 -1"]
    );
    assert_eq!(
        list.habits[0].text,
        "In 2 games you played 1. e4 c5 2. Nf3, where your repertoire has 2. c3."
    );
}

#[test]
fn a_bad_chapter_does_not_count_towards_the_limit() {
    let app = TestApp::new();
    let shuffle = "Nf3 Nf6 Ng1 Ng8 ".repeat(50);
    let study = format!(
        "[Event \"Long\"] {shuffle} *\n{}",
        "[Event \"Broken\"] 1. e5 *\n".repeat(6_000)
    );
    assert_eq!(add_lines(&app.account(), White, &study).added, 200);
}

#[test]
fn a_derived_repertoire_has_the_owners_usual_move_and_every_reply() {
    let app = TestApp::new();
    let account = app.account();
    let played = [
        ("Ada", "Bo", "1. d4 d5 2. c4"),
        ("Ada", "Cy", "1. e4 e5 2. Nf3 Nc6 3. Bb5"),
        ("Ada", "Di", "1. e4 c5 2. c3"),
        ("Bo", "Ada", "1. c4 e5"),
    ]
    .map(|(white, black, moves)| format!("[White \"{white}\"] [Black \"{black}\"] {moves} 1-0\n"));
    account
        .library
        .import_games([PgnInput::Pasted(played.concat())])
        .unwrap();
    let nobodys = account.repertoires.derive(White).unwrap_err();
    assert_eq!(nobodys.kind, ErrorKind::NoGames);

    account.people.claim(Alias::spelling("Ada")).unwrap();
    assert_eq!(account.repertoires.derive(White).unwrap().added, 7);
    let same = "1. e4 e5 (1... c5 2. c3) 2. Nf3 Nc6 3. Bb5 *";
    assert!(exported(&account, White).contains(same));
}
