use copychess_app::{
    jobs::JobId,
    play::{Adviser, BlindfoldQuiz, BlindfoldTally, TypedOutcome},
    reports::GameRef,
};
use copychess_games::prelude::*;

use super::*;

const SCANDINAVIAN: &str = "e2e4 d7d5 e4d5 d8d5";

pub(super) fn blind_board(account: &Account) -> (String, BlindfoldTally, Option<BlindfoldQuiz>) {
    match view(account).board {
        BoardView::Blind {
            visible_fen,
            tally,
            quiz,
            ..
        } => (visible_fen, tally, quiz),
        BoardView::Sighted { .. } => panic!("the blindfold is off"),
    }
}

#[test]
fn each_stage_sends_only_what_it_shows() {
    for (stage, visible) in [
        (
            BlindfoldStage::Discs,
            "ppp1pppp/ppp1pppp/8/3p4/8/8/PPPP1PPP/PPPPPPPP w",
        ),
        (
            BlindfoldStage::RivalHidden,
            "8/8/8/8/8/8/PPPP1PPP/RNBQKBNR w",
        ),
        (
            BlindfoldStage::MineHidden,
            "rnb1kbnr/ppp1pppp/8/3q4/8/8/8/8 w",
        ),
        (BlindfoldStage::EmptyBoard, "8/8/8/8/8/8/8/8 w"),
        (BlindfoldStage::NoBoard, "8/8/8/8/8/8/8/8 w"),
    ] {
        let (_app, account) = started(&blind(stage, request(None, SCANDINAVIAN)));
        assert_eq!(blind_board(&account).0, visible);
        let sent = serde_json::to_string(&view(&account)).unwrap();
        assert_eq!(sent.matches('/').count(), 7, "one board only: {sent}");
        assert!(
            !sent.contains("b1c3") && !sent.contains("d8d5"),
            "no legal or last move: {sent}"
        );
        assert!(account.play.hint(Adviser::Engine).is_err());
    }
}

#[test]
fn peeks_questions_and_illegal_tries_reach_the_report() {
    let (app, account) = started(&blind(
        BlindfoldStage::EmptyBoard,
        request(None, SCANDINAVIAN),
    ));
    assert!(
        account
            .play
            .peek()
            .unwrap()
            .starts_with("rnb1kbnr/ppp1pppp/8/3q4")
    );
    for text in ["what is on d5", "e5", "nonsense", "Qd4", "Nc3"] {
        account.play.type_move(text, 4).unwrap();
    }
    let app = app.restart();
    let account = app.account();
    for stage in [
        Some(BlindfoldStage::NoBoard),
        Some(BlindfoldStage::Discs),
        None,
    ] {
        account
            .play
            .set_blindfold(stage.map(|stage| BlindfoldSetting {
                stage,
                check_every: 0,
            }))
            .unwrap();
    }
    account.play.resign().unwrap();
    let result = view(&account).result.unwrap();
    let tags = "[BlindfoldMoves \"1\"]\n[BlindfoldPeeks \"3\"]\n[BlindfoldQuestions \"1\"]\n[BlindfoldIllegalTries \"2\"]";
    let filed = account.library.game(result.game_id).unwrap().game;
    assert!(filed.to_pgn().contains(tags), "{}", result.pgn);
    let expected = BlindfoldTally {
        blind_moves: 1,
        peeks: 3,
        questions: 1,
        illegal_tries: 2,
        first_failure: Some(3),
        ..BlindfoldTally::default()
    };
    assert_eq!(
        account.play.blindfold_tally(result.game_id).unwrap(),
        Some(expected)
    );
}

/// Kings and blocked pawns: White's king can walk about whatever Black does.
pub(super) const WALLED: &str = "k7/8/8/p1p1p1p1/P1P1P1P1/8/8/K7 w - - 0 1";
pub(super) const WALK: [&str; 5] = ["a1b1", "b1c1", "c1d1", "d1e1", "e1f1"];

#[test]
fn the_report_sets_blindfold_games_beside_sighted_ones() {
    let app = TestApp::new();
    let account = app.account();
    let sighted = request(Some(WALLED), "");
    let [first, second] =
        [sighted.clone(), blind(BlindfoldStage::NoBoard, sighted)].map(|request| {
            account.play.start_game(&request).unwrap();
            WALK.iter().for_each(|uci| exchange(&app, uci));
            account.play.resign().unwrap();
            view(&account).result.unwrap().game_id
        });
    assert!(account.play.blindfold_tally(first).unwrap().is_none());
    let sighted = account.library.game(first).unwrap().game;
    assert!(!sighted.to_pgn().contains("Blindfold"));
    let history = (account.play.accuracy_history(&account.reports, JobId(-1))).unwrap();
    let games: Vec<_> = history
        .iter()
        .map(|point| (point.game, point.blindfold))
        .collect();
    assert_eq!(games, [(first, false), (second, true)]);
}

#[test]
fn the_chart_gives_a_game_the_accuracy_of_its_review() {
    let (app, account) = started(&blind(BlindfoldStage::NoBoard, request(None, "")));
    for uci in ["a2a3", "h2h3", "a1a2", "h1h2", "g1f3"] {
        exchange(&app, uci);
    }
    account.play.resign().unwrap();
    let game = GameRef::Library {
        id: view(&account).result.unwrap().game_id,
    };
    let review = account.reports.review_game(JobId(-1), game).unwrap();
    let reviewed = review.report.data.sides.white.accuracy;
    let history = (account.play.accuracy_history(&account.reports, JobId(-2))).unwrap();
    assert_eq!(history[0].accuracy, reviewed.unwrap());
}

#[test]
fn a_move_sent_twice_is_played_once_and_is_no_illegal_try() {
    let (app, account) = started(&blind(BlindfoldStage::NoBoard, request(None, "")));
    account.play.attend_game(true).unwrap();
    assert!(matches!(
        account.play.type_move("Nf3", 0),
        Ok(TypedOutcome::Played { .. })
    ));
    wait_for(&app, |view| view.to_move == Some(PlayerSide::White));
    assert!(matches!(
        account.play.type_move("Nf3", 0),
        Ok(TypedOutcome::Late)
    ));
    let tally = blind_board(&account).1;
    assert_eq!((tally.blind_moves, tally.illegal_tries), (1, 0));
}

#[test]
fn a_move_that_is_taken_back_leaves_the_count_that_it_was_in() {
    let (app, account) = started(&request(Some(WALLED), ""));
    exchange(&app, WALK[0]);
    let setting = BlindfoldSetting {
        stage: BlindfoldStage::NoBoard,
        check_every: 0,
    };
    account.play.set_blindfold(Some(setting)).unwrap();
    exchange(&app, WALK[1]);
    for expected in [(0, 1), (0, 0)] {
        account.play.take_back().unwrap();
        let tally = blind_board(&account).1;
        assert_eq!((tally.blind_moves, tally.sighted_moves), expected);
    }
}
