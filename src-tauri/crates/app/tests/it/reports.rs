use copychess_app::{
    ErrorKind, OpponentId, RivalId,
    play::Line,
    reports::{GameToReport, ReportJob, grade_move},
};
use copychess_games::{RatingPool, RatingScale};
use serde_json::json;

use crate::support::TestApp;

const JOB: ReportJob = ReportJob(7);

fn scholars_mate(opponent: OpponentId) -> GameToReport {
    GameToReport {
        pgn: "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0".to_owned(),
        side: Some(copychess_chess::Side::Black),
        opponent: Some(opponent),
    }
}

#[test]
fn a_review_tells_its_moves_as_it_goes_and_takes_the_owner_at_their_own_rating() {
    let app = TestApp::new();
    let review = app
        .account()
        .review_game(JOB, &scholars_mate(OpponentId::Generic { rating: 900 }))
        .unwrap();
    let progress = app.next_event("report-progress");
    assert_eq!(
        (&progress["job"], &progress["moves"][5]["grade"]),
        (&json!(7), &json!("blunder"))
    );
    assert_eq!(review.report.data.sides.black.rating, 1500);
    assert!(review.annotated_pgn.contains("$4"));
}

#[test]
fn the_owner_has_one_rating_whoever_they_play() {
    let app = TestApp::new();
    let fide = RatingPool::new(RatingScale::Fide, None);
    app.account()
        .set_own_rating(Some(fide.rating(2240)))
        .unwrap();
    for rating in [800, 2600] {
        let request = scholars_mate(OpponentId::Generic { rating });
        let style = app.account().game_style(&request).unwrap();
        assert_eq!(style.data.sides.black.baseline, "typical at 2240 FIDE");
    }
}

#[test]
fn a_report_cancelled_before_it_begins_stops() {
    let app = TestApp::new();
    app.account().cancel_report(JOB);
    let request = scholars_mate(OpponentId::Generic { rating: 900 });
    assert_eq!(
        app.account().review_game(JOB, &request).err().unwrap().kind,
        ErrorKind::Cancelled
    );
    assert!(app.account().review_game(ReportJob(8), &request).is_ok());
}

#[test]
fn a_game_is_reported_after_its_rival_is_gone() {
    let app = TestApp::new();
    let style = app
        .account()
        .game_style(&scholars_mate(OpponentId::Rival { id: RivalId(41) }))
        .unwrap();
    assert_eq!(
        style.data.sides.white.baseline,
        "typical at 1500 Lichess blitz"
    );
}

#[test]
fn what_cannot_be_reported_says_why() {
    let app = TestApp::new();
    let account = app.account();
    let illegal = GameToReport {
        pgn: "1. e5 *".to_owned(),
        side: None,
        opponent: None,
    };
    assert!(
        account
            .game_style(&illegal)
            .err()
            .unwrap()
            .message
            .contains("e5")
    );
    assert_eq!(
        account.style_profile(JOB, None).err().unwrap().kind,
        ErrorKind::NoGames
    );
    assert_eq!(
        account.scouting(JOB, RivalId(41)).err().unwrap().kind,
        ErrorKind::NotFound
    );
    assert_eq!(
        grade_move(&Line::default()).unwrap_err().kind,
        ErrorKind::Invalid
    );
}
