use copychess_app::ErrorKind;

use super::{blindfold::blind_board, words::say, *};

/// Gestures are a matter of chance, of at least one in a few hundred in these positions.
const MAX_TRIES: u32 = 20_000;

/// Tries the same move again and again, until the reply is the one `wanted`.
fn until_the_reply(
    start: &NewGame,
    uci: &str,
    wanted: impl Fn(&GameView) -> bool,
) -> (TestApp, Account) {
    let (app, account) = started(start);
    for _ in 0..MAX_TRIES {
        exchange(&app, uci);
        if wanted(&view(&account)) {
            return (app, account);
        }
        account.play.take_back().unwrap();
    }
    panic!("that reply never came");
}

const QUEEN_HANGS: &str = "e2e4 e7e5 g1f3 d8h4 b1c3 a7a6";

fn dead_draw() -> NewGame {
    // Nobody resigns or offers a draw in the first three moves.
    let shuffle = "a1b1 h8g8 b1c1 g8f8 c1d1 f8e8";
    request(Some("7k/8/8/4p3/4P3/8/8/K7 w - - 0 60"), shuffle)
}

fn offered_a_draw() -> (TestApp, Account) {
    until_the_reply(&dead_draw(), "d1e1", |view| view.draw_offered)
}

#[test]
fn a_no_answers_an_offer_rather_than_withdrawing_a_question() {
    let start = blind(BlindfoldStage::NoBoard, dead_draw());
    let (_app, account) = until_the_reply(&start, "d1e1", |view| view.draw_offered);
    let questions = blind_board(&account).1.questions;
    say(&account, "where is their king");
    // What is asked meanwhile is answered first, and the offer waits.
    for asked in ["resign", "queen to h5"] {
        say(&account, asked);
        say(&account, "no");
        assert!(view(&account).draw_offered, "{asked}");
    }
    say(&account, "where is my king");
    assert_eq!(say(&account, "no")["text"], "You decline the draw.");
    assert!(!view(&account).draw_offered);
    let tally = blind_board(&account).1;
    assert_eq!((tally.questions, tally.illegal_tries), (questions + 2, 0));
}

#[test]
fn a_lost_opponent_resigns_in_place_of_a_move() {
    let (_app, account) = until_the_reply(&request(None, QUEEN_HANGS), "f3h4", |view| {
        view.result.is_some()
    });
    let result = view(&account).result.unwrap();
    assert_eq!(
        (result.score.as_str(), result.reason.as_str()),
        ("1-0", "Black resigned")
    );
    assert_eq!(sans(&account).len(), 7);
    assert_eq!(account.library.records().unwrap()[0].wins, 1);
}

#[test]
fn a_lost_opponent_plays_on_in_a_game_that_was_taken_over() {
    let long_game = "g1f3 g8f6 f3g1 f6g8 a2a3 a7a5 h2h3 h7h6 b2b3 b7b6 c2c3 c7c6 d2d3 d7d6 \
        e2e4 e7e5 g1f3 d8h4 b1d2 a8a7 a1a2 a7a8";
    let (app, account) = started(&request(None, long_game));
    for _ in 0..100 {
        exchange(&app, "f3h4");
        assert!(view(&account).result.is_none());
        account.play.take_back().unwrap();
    }
}

#[test]
fn an_offer_outlasts_a_restart_and_can_be_accepted() {
    let (app, _) = offered_a_draw();
    let app = app.restart();
    app.account().play.answer_draw(true).unwrap();
    let after = view(&app.account());
    assert_eq!(after.result.unwrap().reason, "Agreed");
    assert!(!after.draw_offered);
}

#[test]
fn an_offer_ends_with_a_refusal_a_move_or_a_takeback() {
    let refusals: [fn(&Account) -> copychess_app::Result<()>; 3] = [
        |account| account.play.answer_draw(false),
        |account| account.play.play_move("e1f1"),
        |account| account.play.take_back(),
    ];
    for refuse in refusals {
        let (_app, account) = offered_a_draw();
        account.play.leave_game().unwrap();
        refuse(&account).unwrap();
        let after = view(&account);
        assert!(!after.draw_offered && after.result.is_none());
        assert_eq!(
            account.play.answer_draw(true).unwrap_err().kind,
            ErrorKind::Invalid
        );
    }
}
