//! What is particular to a game by voice.

use copychess_app::{
    listening::Heard,
    play::{BlindfoldTally, TypedOutcome},
};
use serde_json::{Value, json};

use super::{blindfold::blind_board, *};

pub fn hear(account: &Account, words: Heard) -> Value {
    json!(account.play.say_move(words, sans(account).len()).unwrap())
}

pub fn say(account: &Account, text: &str) -> Value {
    hear(account, Heard::clearly(text))
}

pub fn enter(account: &Account, text: &str) -> Value {
    json!(account.play.type_move(text, sans(account).len()).unwrap())
}

#[test]
fn a_capture_or_a_check_that_is_not_there_gets_a_remark() {
    let (_app, account) = started(&blind(
        BlindfoldStage::NoBoard,
        request(Some("4k3/8/8/3p4/1N6/8/P7/4K2R w - - 0 1"), ""),
    ));
    for (text, expected) in [
        (
            "Nxc6+",
            Some("There was nothing to take on c6, and it was no check."),
        ),
        ("knight takes c6", Some("There was nothing to take on c6.")),
        ("knight takes d5 check", Some("That was no check.")),
        ("Nxd5", None),
        ("Nd5", None),
        ("rook h8 check", None),
    ] {
        let TypedOutcome::Played { remark } = account.play.type_move(text, 0).unwrap() else {
            panic!("{text} is legal");
        };
        assert_eq!(remark.as_deref(), expected, "{text}");
        account.play.take_back().unwrap();
    }
}

#[test]
fn an_illegal_move_is_counted_unless_it_was_misheard() {
    let (_app, account) = started(&blind(BlindfoldStage::NoBoard, request(None, "")));
    assert_eq!(say(&account, "knight to d3")["kind"], "illegal");
    assert_eq!(blind_board(&account).1.first_failure, Some(1));
    assert_eq!(say(&account, "no")["kind"], "answer");
    assert_eq!(blind_board(&account).1, BlindfoldTally::default());

    say(&account, "knight to d3");
    say(&account, "knight to c3");
    account.play.take_back().unwrap();
    account.play.type_move("Nd3", 0).unwrap();
    assert_eq!(
        say(&account, "no"),
        json!({ "kind": "command", "command": "repeat" })
    );
    assert_eq!(blind_board(&account).1.illegal_tries, 2);
}

#[test]
fn a_move_that_says_too_little_is_asked_about_without_naming_a_square() {
    let answers = [
        "4k3/8/8/8/8/5N2/P7/1N2K3 w - - 0 1",
        "4k3/8/8/8/2N1N3/8/P7/4K3 w - - 0 1",
    ]
    .map(|fen| {
        let (_app, account) = started(&blind(BlindfoldStage::NoBoard, request(Some(fen), "")));
        let answer = say(&account, "knight to d2");
        assert_eq!(blind_board(&account).1, BlindfoldTally::default());
        answer
    });
    assert_eq!(answers[0]["kind"], "answer");
    assert_eq!(answers[0], answers[1]);
}
