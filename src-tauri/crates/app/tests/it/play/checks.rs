//! Checks of the blindfold player's picture of the board.

use copychess_app::play::{BlindfoldQuiz, BlindfoldTally, TypedOutcome};
use serde_json::json;

use super::{
    blindfold::{WALK, WALLED, blind_board},
    words::{enter, say},
    *,
};

/// A game in which the player's own pieces are hidden, and checked after every move.
fn checked(start: NewGame) -> (TestApp, Account) {
    started(&NewGame {
        blindfold: Some(BlindfoldSetting {
            stage: BlindfoldStage::MineHidden,
            check_every: 1,
        }),
        ..start
    })
}

fn asked(account: &Account) -> Option<BlindfoldQuiz> {
    blind_board(account).2
}

/// The white king is on d1, and the whole position is asked for. Gives the black king's square.
fn at_a_rebuild() -> (TestApp, Account, String) {
    let (app, account) = checked(request(Some(WALLED), ""));
    for uci in &WALK[..2] {
        exchange(&app, uci);
        enter(&account, "skip");
    }
    exchange(&app, WALK[2]);
    assert_eq!(asked(&account), Some(BlindfoldQuiz::Rebuild));
    let king = sans(&account).pop().unwrap().replace('K', "");
    (app, account, king)
}

#[test]
fn a_check_holds_the_game_and_is_marked() {
    let (app, account) = checked(request(Some(WALLED), ""));
    exchange(&app, WALK[0]);
    assert_eq!(asked(&account), Some(BlindfoldQuiz::Place { piece: 'K' }));
    assert!(account.play.play_move(WALK[1]).is_err());
    assert_eq!(enter(&account, "done")["kind"], "checkFirst");
    account.play.place_pieces("8/8/8/8/8/8/8/1K6").unwrap();
    assert_eq!(
        enter(&account, "done")["text"],
        "Right. White's king is on b1."
    );

    exchange(&app, WALK[1]);
    assert_eq!(
        enter(&account, "b1")["text"],
        "Not quite. White's king is on c1."
    );

    exchange(&app, WALK[2]);
    assert_eq!(enter(&account, "skip")["text"], "Skipped.");
    let expected = BlindfoldTally {
        blind_moves: 3,
        checks_passed: 1,
        checks_failed: 1,
        checks_skipped: 1,
        first_failure: Some(3),
        ..BlindfoldTally::default()
    };
    assert_eq!(blind_board(&account).1, expected);
}

#[test]
fn nothing_that_is_heard_is_marked_before_it_is_read_back() {
    let (app, account) = checked(request(None, ""));
    exchange(&app, "g1f3");
    let unmarked = blind_board(&account).1;
    for (misheard, answer) in [("b1", json!("White's knight on b1")), ("skip", json!(null))] {
        assert_eq!(say(&account, misheard)["kind"], "asked");
        assert_eq!(json!(view(&account).question)["answer"], answer);
        say(&account, "no");
        assert_eq!(blind_board(&account).1, unmarked);
    }
    say(&account, "bravo one and foxtrot three");
    assert_eq!(
        say(&account, "yes")["text"],
        "Right. White's knights are on b1 and f3."
    );
}

#[test]
fn a_move_is_no_answer_to_a_check() {
    let (app, account) = checked(request(None, ""));
    exchange(&app, "g1f3");
    let before = blind_board(&account);
    for text in [
        "knight to c3",
        "bishop c4",
        "e takes d5",
        "castle",
        "Nc3",
        "what is on e5",
    ] {
        assert_eq!(say(&account, text)["kind"], "checkFirst", "{text}");
        assert_eq!(enter(&account, text)["kind"], "checkFirst", "{text}");
    }
    for either in ["e3", "b1c3", "knight c3"] {
        assert_eq!(enter(&account, either)["kind"], "asked", "{either}");
    }
    assert!(matches!(
        account.play.type_move("h5", 1),
        Ok(TypedOutcome::Late)
    ));
    assert_eq!(blind_board(&account), before);
}

#[test]
fn the_position_is_rebuilt_by_voice() {
    let (_app, account, king) = at_a_rebuild();
    assert_eq!(say(&account, "a4")["kind"], "checkFirst");
    for (text, read_back) in [
        ("king on echo one", "White's king on e1."),
        ("white king delta one", "White's king on d1."),
        ("pawns a4 and c4", "White's pawns on a4 and c4."),
        ("e4 g4 h4", "White's pawns on e4, g4 and h4."),
        ("remove h4", "Nothing on h4."),
        ("black queen a4", "Black's queen on a4."),
        ("no", "Undone."),
        ("black rook h8", "Black's rook on h8."),
        ("undo", "Undone."),
        (
            &format!("their king {king} pawns a5 c5 e5 g5"),
            &format!("Black's king on {king}. Black's pawns on a5, c5, e5 and g5."),
        ),
    ] {
        assert_eq!(say(&account, text)["text"], read_back);
    }
    assert_eq!(say(&account, "done")["kind"], "asked");
    assert_eq!(
        say(&account, "yes")["text"],
        "Right. Every piece is in its place."
    );
}

#[test]
fn taps_and_words_build_one_answer() {
    let (_app, account, king) = at_a_rebuild();
    let tapped = "8/8/8/p1p1p1p1/P1P3P1/8/8/3K4";
    account.play.place_pieces(tapped).unwrap();
    enter(&account, &format!("black king {king}"));
    assert_eq!(
        enter(&account, "done")["text"],
        "Not quite. The position differs on e4."
    );
}

#[test]
fn a_check_asks_about_what_has_moved_since_the_last() {
    // The choice is by lot, and White has fourteen pieces that never move.
    for _ in 0..8 {
        let (app, account) = checked(request(None, ""));
        for (uci, piece, answer) in [("g1f3", 'N', "b1 f3"), ("h2h3", 'P', "h3")] {
            exchange(&app, uci);
            assert_eq!(asked(&account), Some(BlindfoldQuiz::Place { piece }));
            enter(&account, answer);
        }
        assert_eq!(blind_board(&account).1.checks_passed, 2);
    }
}
