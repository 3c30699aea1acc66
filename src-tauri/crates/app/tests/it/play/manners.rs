use copychess_app::ErrorKind;

use super::*;

/// Gestures are a matter of chance, of at least one in a few hundred in these positions.
const MOST_TRIES: u32 = 20_000;

/// Tries the same move again and again, until the reply is the one `wanted`.
fn until_the_reply(fen: &str, uci: &str, wanted: impl Fn(&GameView) -> bool) -> (TestApp, Account) {
    // Nobody resigns or offers a draw in the first three moves.
    let shuffle = "a1b1 h8g8 b1c1 g8f8 c1d1 f8e8";
    let (app, account) = started(&request(Some(fen), shuffle));
    for _ in 0..MOST_TRIES {
        exchange(&app, uci);
        if wanted(&view(&account)) {
            return (app, account);
        }
        account.play.take_back().unwrap();
    }
    panic!("that reply never came");
}

fn offered_a_draw() -> (TestApp, Account) {
    until_the_reply("7k/8/8/4p3/4P3/8/8/K7 w - - 0 60", "d1e1", |view| {
        view.draw_offered
    })
}

#[test]
fn a_lost_opponent_resigns_in_place_of_a_move() {
    let (_app, account) = until_the_reply("7k/7p/8/8/8/8/RR5Q/K7 w - - 0 40", "d1e1", |view| {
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
