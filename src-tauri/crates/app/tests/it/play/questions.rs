//! One question is open at a time, and whatever else the player does closes it.

use copychess_app::{
    listening::{Heard, HearingStep, weigh_words},
    play::GameQuestion,
};

use super::{
    blindfold::blind_board,
    words::{enter, hear, say},
    *,
};

fn doubtful(text: &str, runner_up: Option<&str>) -> Heard {
    Heard {
        text: text.into(),
        confirm: true,
        runner_up: runner_up.map(Into::into),
    }
}

fn blindfold_game() -> (TestApp, Account) {
    started(&blind(BlindfoldStage::NoBoard, request(None, "")))
}

#[test]
fn a_no_to_resigning_erases_no_illegal_try() {
    let (_app, account) = blindfold_game();
    say(&account, "knight to d3");
    say(&account, "resign");
    assert_eq!(say(&account, "no")["text"], "The game goes on.");
    say(&account, "no");
    assert_eq!(blind_board(&account).1.illegal_tries, 1);
    say(&account, "resign");
    say(&account, "yes");
    assert_eq!(view(&account).result.unwrap().reason, "White resigned");
}

#[test]
fn any_other_action_closes_the_question() {
    let actions: [fn(&Account); 7] = [
        |account| account.play.take_back().unwrap(),
        |account| account.play.play_move("b1c3").unwrap(),
        |account| account.play.leave_game().unwrap(),
        |account| drop(account.play.peek()),
        |account| drop(say(account, "take back")),
        |account| drop(say(account, "clock")),
        |account| drop(enter(account, "where is my king")),
    ];
    let (app, account) = blindfold_game();
    for (index, action) in actions.into_iter().enumerate() {
        for words in [Heard::clearly("resign"), doubtful("h3", None)] {
            (account
                .play
                .start_game(&blind(BlindfoldStage::NoBoard, request(None, ""))))
            .unwrap();
            exchange(&app, "g1f3");
            account.play.leave_game().unwrap();
            assert_eq!(hear(&account, words)["kind"], "asked");
            action(&account);
            assert!(view(&account).question.is_none(), "{index}");
            assert_eq!(say(&account, "yes")["command"], "repeat", "{index}");
        }
    }
}

#[test]
fn a_question_outlasts_a_repeat_and_an_unclear_answer() {
    let (_app, account) = blindfold_game();
    say(&account, "resign");
    say(&account, "repeat");
    hear(&account, doubtful("yes", None));
    assert!(matches!(
        view(&account).question,
        Some(GameQuestion::Resign)
    ));
}

#[test]
fn doubtful_words_are_neither_played_nor_counted_until_they_are_confirmed() {
    let (_app, account) = blindfold_game();
    say(&account, "resign");
    hear(&account, doubtful("knight to d3", Some("knight to c3")));
    assert_eq!(say(&account, "no")["kind"], "asked");
    assert_eq!(say(&account, "yes")["kind"], "played");
    assert_eq!(sans(&account), ["Nc3"]);
    assert_eq!(blind_board(&account).1.illegal_tries, 0);
}

#[test]
fn a_mishearing_can_be_withdrawn_after_a_why_or_another_mishearing() {
    let (_app, account) = blindfold_game();
    assert_eq!(say(&account, "knight to d3")["heard"], "knight to d3");
    say(&account, "why");
    hear(&account, doubtful("e4", None));
    say(&account, "no");
    assert_eq!(say(&account, "no")["text"], "Sorry. That is not counted.");
    assert_eq!(blind_board(&account).1.illegal_tries, 0);
}

#[test]
fn a_yes_plays_the_only_move_that_was_offered() {
    let (_app, account) = started(&request(None, "e2e4 e7e5 b2b3 a7a6"));
    for (reply, plies) in [("no", 4), ("yes", 5)] {
        assert_eq!(enter(&account, "bc4")["kind"], "asked");
        enter(&account, reply);
        assert_eq!(sans(&account).len(), plies);
    }
}

#[test]
fn a_move_out_of_turn_is_answered_and_not_counted() {
    let (_app, account) = blindfold_game();
    enter(&account, "e4");
    assert_eq!(enter(&account, "Nd3")["kind"], "early");
    assert_eq!(say(&account, "knight to f3")["kind"], "early");
    assert_eq!(blind_board(&account).1.illegal_tries, 0);
}

#[test]
fn an_exercise_reads_back_whatever_it_would_mark() {
    for (text, asks) in [
        ("g8 and c6", true),
        ("castle", true),
        ("skip", true),
        ("repeat", false),
    ] {
        let step = |is_marked| weigh_words(Heard::clearly(text), None, is_marked);
        assert_eq!(
            matches!(step(true), HearingStep::Ask { .. }),
            asks,
            "{text}"
        );
        assert!(matches!(step(false), HearingStep::Act { .. }), "{text}");
    }
}
