//! Entering a game and correcting it: no move, note or variation is lost, and none is doubled.

use copychess_app::{
    ErrorKind,
    analysis::{BoardEdit, BoardSubject},
};
use copychess_chess::PlayerSide;

use crate::{
    analysis::{Board, GAME},
    fixtures::library_size,
    support::TestApp,
};

fn correcting(moves: &str) -> (TestApp, Board) {
    let (app, mut board) = Board::with_game(&format!("[White \"Bo\"] {moves}"));
    board.correcting = true;
    (app, board)
}

fn scoresheet(app: &TestApp, result: &str) -> Board {
    let mut board = Board::open(
        app,
        BoardSubject::Scoresheet {
            side: PlayerSide::White,
        },
    );
    let tags = vec![("Result".into(), result.into())];
    board.correcting = true;
    board.edit(BoardEdit::Tags { tags }).unwrap();
    board
}

#[test]
fn later_moves_are_carried_as_they_are_written() {
    let game = |fourth| {
        format!(
            "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. {fourth} Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 $1 {{Safe.}} (7. Bxb5 axb5) 7... d6 8. c3 1-0"
        )
    };
    let (_app, mut board) = correcting(&game("Bc4"));
    for (uci, san) in [("b5a4", "Ba4"), ("b5c4", "Bc4")] {
        board.go("a6");
        board.play(uci);
        assert_eq!((board.moves(), &board.sheet.warning), (game(san), &None));
    }
}

#[test]
fn a_move_that_turns_out_to_be_a_capture_or_ambiguous_is_still_carried() {
    let (_app, mut board) = correcting("1. Nf3 e6 2. Ne5 Nf6 1-0");
    board.go("Nf3");
    board.play("e7e5");
    assert_eq!(board.moves(), "1. Nf3 e5 2. Nxe5 Nf6 1-0");

    let (_app, mut board) = correcting("1. d4 d5 2. e3 Nf6 3. Nd2 1-0");
    board.go("d5");
    board.play("g1f3");
    assert_eq!(board.moves(), "1. d4 d5 2. Nf3 Nf6 3. Nbd2 1-0");
}

const WRITTEN: &str = "1. d4 d5 2. Nf3 Nf6 3. Ne5 {Bold.} 3... e6 4. e3 c5 1-0";

#[test]
fn moves_that_no_longer_fit_are_named_and_kept_and_return_when_it_is_corrected_back() {
    let (app, mut board) = correcting(WRITTEN);
    board.go("d5");
    board.play("b1c3");
    let warning = board.sheet.warning.clone().unwrap();
    assert!(
        warning.starts_with("3. Ne5 no longer fits, so the game now ends at 2... Nf6."),
        "{warning}"
    );
    assert!(board.moves().contains("3. Ne5 {Bold.} 3... e6 4. e3 c5)"));

    drop(board);
    let app = app.restart();
    let mut board = Board::open(&app, GAME);
    board.correcting = true;
    board.go("d5");
    board.play("g1f3");
    assert_eq!(
        (board.moves().as_str(), &board.sheet.warning),
        (WRITTEN, &None)
    );
}

#[test]
fn the_rest_follows_once_a_second_slip_is_put_right() {
    let (_app, mut board) = correcting(WRITTEN);
    board.go("d5");
    board.play("b1c3 g8f6 c1g5");
    assert_eq!(
        board.moves(),
        "1. d4 d5 2. Nc3 Nf6 3. Bg5 {Bold.} 3... e6 4. e3 c5 1-0"
    );
}

#[test]
fn a_correction_takes_in_the_analysis_of_that_move_but_never_lengthens_the_game() {
    let (_app, mut board) = correcting("1. e4 e5 (1... c5 {Sharp.} 2. c3) 2. Nf3 Nc6 1-0");
    board.go("e4");
    board.play("c7c5");
    assert_eq!(
        board.moves(),
        "1. e4 c5 {Sharp.} 2. Nf3 (2. c3) 2... Nc6 1-0"
    );

    let (_app, mut board) = correcting("1. e4 e5 (1... c5 2. c3) 1-0");
    board.go("e4");
    board.play("c7c5");
    assert_eq!(board.moves(), "1. e4 c5 (1... c5 2. c3) 1-0");
}

#[test]
fn striking_out_a_move_never_makes_analysis_the_record() {
    let (_app, mut board) = correcting("1. e4 e5 (1... c5 2. c3) 1-0");
    board.go("e5");
    assert!(board.edit(BoardEdit::Delete).is_err());
}

#[test]
fn moves_after_the_end_of_a_reopened_scoresheet_or_an_unfinished_game_are_its_own() {
    let app = TestApp::new();
    scoresheet(&app, "1-0").play("e2e4 e7e5");
    let app = app.restart();
    let mut board = Board::open(&app, GAME);
    board.go("e5");
    board.play("g1f3 b8c6");
    board.go("e5");
    board.play("f2f4");
    assert_eq!(board.moves(), "1. e4 e5 2. Nf3 (2. f4) 2... Nc6 1-0");

    let (_app, mut board) = Board::with_game("[White \"Bo\"] 1. d4 *");
    board.go("d4");
    board.play("d7d5 c2c4");
    assert_eq!(board.moves(), "1. d4 d5 2. c4 *");
}

#[test]
fn a_scoresheet_that_ends_in_mate_has_its_result() {
    let app = TestApp::new();
    let mut board = scoresheet(&app, "*");
    board.play("f2f3 e7e5 g2g4 d8h4");
    assert_eq!(board.moves(), "1. f3 e5 2. g4 Qh4# 0-1");
    board.edit(BoardEdit::Undo).unwrap();
    assert_eq!(board.moves(), "1. f3 e5 2. g4 *");
}

#[test]
fn a_scoresheet_is_in_the_library_only_while_it_has_moves() {
    let app = TestApp::new();
    let mut board = scoresheet(&app, "1-0");
    assert_eq!(library_size(&app.account()), 0);
    board.play("e2e4");
    assert_eq!(library_size(&app.account()), 1);
    board.edit(BoardEdit::Delete).unwrap();
    assert_eq!(library_size(&app.account()), 0);
    board.edit(BoardEdit::Undo).unwrap();
    assert_eq!(library_size(&app.account()), 1);
    assert_eq!(board.moves(), "1. e4 1-0");
}

#[test]
fn an_edit_past_a_limit_is_refused_and_not_saved() {
    let longest = format!("[White \"Bo\"] {} *", "Nf3 Nf6 Ng1 Ng8 ".repeat(5000));
    let (app, mut board) = Board::with_game(&longest);
    board.sheet.cursor = 20_000;
    let moves = vec!["e2e4".into()];
    let refusal = board.edit(BoardEdit::Play { moves, shown: 1 }).unwrap_err();
    assert_eq!(refusal.kind, ErrorKind::LimitReached);
    assert_eq!(Board::open(&app, GAME).sheet.nodes.len(), 20_001);
}

#[test]
fn a_notes_lines_and_paragraphs_are_kept() {
    let (app, mut board) = correcting("1. e4 e5 1-0");
    let text = format!(
        "Plans:\n[a] f4\n% {}\n\nThe end.",
        "and so on ".repeat(20).trim()
    );
    board.go("e4");
    board
        .edit(BoardEdit::Comment { text: text.clone() })
        .unwrap();
    drop(board);
    let board = Board::open(&app.restart(), GAME);
    assert_eq!(board.nodes[&1].as_ref().unwrap().comment, text);
}

#[test]
fn a_game_that_was_ended_at_a_bad_move_takes_the_moves_that_follow() {
    let text = "[White \"Bo\"] 1. d4 d5 2. Nf3 Nf6 3. Nd2 c5 1-0";
    let (app, mut board) =
        Board::with_game(&copychess_app::analysis::mend(text).unwrap().cut_short);
    board.go("Nf6");
    board.play("b1d2");
    drop(board);
    let app = app.restart();
    let mut board = Board::open(&app, GAME);
    board.go("Nbd2");
    board.play("c7c5");
    assert!(
        board.moves().ends_with("3. Nbd2 c5 1-0"),
        "{}",
        board.moves()
    );
}
