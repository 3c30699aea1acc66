use copychess_app::{
    ErrorKind, OpponentId, RivalId,
    jobs::JobId,
    library::{FinishedGame, GameId},
    reports::{GameRef, grade_move},
};
use copychess_chess::MoveLine;
use copychess_games::{RatingPool, RatingScale, prelude::*};
use serde_json::json;

use crate::{
    fixtures::{import, wins},
    support::TestApp,
};

const JOB: JobId = JobId(-7);

/// Files a game that the owner lost with Black.
fn scholars_mate(app: &TestApp, opponent: OpponentId) -> GameRef {
    let finished = FinishedGame {
        game: &copychess_chess::Game::from_pgn("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0")
            .unwrap(),
        own_side: shakmaty::Color::Black,
        opponent,
        notes: Vec::new(),
    };
    let id = app
        .account()
        .library
        .file_game(&finished, "last-filed", |id| id)
        .unwrap();
    GameRef::Library { id }
}

/// Whether the review had to be made: a stored one comes without any progress.
fn is_computed(app: &TestApp, game: GameRef) -> bool {
    app.account().reports.review_game(JobId(-9), game).unwrap();
    let told = Vec::from_iter(app.events.try_iter());
    (told.iter()).any(|(name, progress)| *name == "job-progress" && progress["id"] == -9)
}

#[test]
fn a_review_is_computed_once_until_its_engine_changes_and_outlasts_new_notes() {
    let app = TestApp::new();
    let mut games = wins("Mira", "Otto", 0..1);
    import(&app.account(), &games);
    let game = GameRef::Library { id: GameId(1) };
    assert!(is_computed(&app, game));
    let review = |app: &TestApp| app.account().reports.review_game(JOB, game).unwrap();
    let first = json!(review(&app));
    let app = app.restart();
    assert!(!is_computed(&app, game));
    assert_eq!(json!(review(&app)), first);

    let app = app.restart_after(|data| {
        let db =
            rusqlite::Connection::open(crate::fixtures::account_folder(data).join("store.sqlite"))
                .unwrap();
        let older = "UPDATE analyses SET stamp = replace(stamp, ?, 'an older engine')";
        db.execute(older, [copychess_engine::signature()]).unwrap();
    });
    assert!(is_computed(&app, game));
    review(&app);
    games[0].plies[0].annotate().comment = "A surprise.".into();
    import(&app.account(), &games);
    assert!(!is_computed(&app, game));
    assert!(
        app.account()
            .reports
            .annotated_pgn(JOB, game)
            .unwrap()
            .contains("surprise")
    );
}

#[test]
fn a_stored_review_of_another_shape_is_made_again() {
    let app = TestApp::new();
    let game = scholars_mate(&app, OpponentId::generic(900));
    let review = |app: &TestApp| json!(app.account().reports.review_game(JOB, game).unwrap());
    let first = review(&app);
    assert_eq!(first["report"]["data"]["opening"]["eco"], "C23");
    assert!(!is_computed(&app, game));
    assert_eq!(review(&app), first);
    let app = app.restart_after(|data| {
        let store = crate::fixtures::account_folder(data).join("store.sqlite");
        let older = "UPDATE analyses SET json = json_remove(json, '$.playedLike')";
        let db = rusqlite::Connection::open(store).unwrap();
        db.execute(older, []).unwrap();
    });
    assert!(is_computed(&app, game));
    assert_eq!(review(&app), first);
}

#[test]
fn queued_reviews_go_on_after_a_quit() {
    let app = TestApp::new();
    import(&app.account(), &wins("Mira", "Otto", 0..3));
    app.account()
        .reports
        .queue_reviews(crate::fixtures::all_games(&app.account()))
        .unwrap();
    while app.next_event("job-progress")["status"]["done"] != 1 {}
    let app = app.restart();
    while !app.account().jobs.list().unwrap().is_empty() {
        app.next_event("account-changed");
    }
    assert!((1..=3).all(|id| !is_computed(&app, GameRef::Library { id: GameId(id) })));
}

#[test]
fn a_review_tells_its_moves_as_it_goes_and_takes_the_owner_at_their_own_rating() {
    let app = TestApp::new();
    let review = app
        .account()
        .reports
        .review_game(JOB, scholars_mate(&app, OpponentId::generic(900)))
        .unwrap();
    let progress = app.next_event("job-progress");
    assert_eq!(
        (&progress["id"], &progress["status"]["moves"][5]["grade"]),
        (&json!(-7), &json!("blunder"))
    );
    assert_eq!(review.report.data.sides.black.rating, 1500);
    let game = GameRef::Library { id: GameId(1) };
    assert!(
        app.account()
            .reports
            .annotated_pgn(JOB, game)
            .unwrap()
            .contains("$4")
    );
}

#[test]
fn the_owner_has_one_rating_whoever_they_play() {
    let app = TestApp::new();
    let fide = RatingPool::new(RatingScale::Fide, None);
    app.account()
        .people
        .set_own_rating(Some(fide.rating(2240)))
        .unwrap();
    for rating in [800, 2600] {
        let request = scholars_mate(&app, OpponentId::generic(rating));
        let review = app.account().reports.review_game(JOB, request).unwrap();
        assert!(
            review
                .report
                .text
                .contains("Of players rated about 2240 FIDE")
        );
    }
}

#[test]
fn a_review_outlasts_a_new_rating_and_gives_way_to_a_deeper_one() {
    let app = TestApp::new();
    let (account, game) = (app.account(), scholars_mate(&app, OpponentId::generic(900)));
    let review = || account.reports.review_game(JOB, game).unwrap();
    let first = review();
    let rating = RatingPool::COMMON.rating(2000);
    account.people.set_own_rating(Some(rating)).unwrap();
    assert_eq!(
        (review().report.text, first.is_deep),
        (first.report.text, false)
    );
    account.reports.review_deeper(JOB, game).unwrap();
    assert!(review().is_deep && review().report.text.contains("about 2000"));
}

#[test]
fn a_report_cancelled_before_it_begins_stops() {
    let app = TestApp::new();
    app.account().jobs.cancel(JOB).unwrap();
    let request = scholars_mate(&app, OpponentId::generic(900));
    assert_eq!(
        app.account()
            .reports
            .review_game(JOB, request)
            .err()
            .unwrap()
            .kind,
        ErrorKind::Cancelled
    );
    assert!(
        app.account()
            .reports
            .review_game(JobId(-8), request)
            .is_ok()
    );
}

#[test]
fn a_game_is_reported_after_its_rival_is_gone() {
    let app = TestApp::new();
    let style = app
        .account()
        .reports
        .game_style(scholars_mate(&app, OpponentId::Rival { id: RivalId(41) }))
        .unwrap();
    assert_eq!(style.data.sides.white.other_games, 0);
}

#[test]
fn what_cannot_be_reported_says_why() {
    let app = TestApp::new();
    let account = app.account();
    let gone = GameRef::Library { id: GameId(41) };
    assert_eq!(
        account.reports.game_style(gone).err().unwrap().kind,
        ErrorKind::NotFound
    );
    assert_eq!(
        account.reports.style_profile(JOB, None).err().unwrap().kind,
        ErrorKind::NoGames
    );
    assert_eq!(
        account
            .reports
            .scouting(JOB, RivalId(41))
            .err()
            .unwrap()
            .kind,
        ErrorKind::NotFound
    );
    assert_eq!(
        grade_move(&MoveLine::default()).unwrap_err().kind,
        ErrorKind::Invalid
    );
}

#[test]
fn a_strong_player_is_all_but_sure_to_take_a_hanging_queen() {
    let pgn = r#"[WhiteElo "2250"] [BlackElo "2100"] 1. d4 d5 2. c4 c6 3. Nf3 Nf6 4. Nc3 a6 5. c5 Bf5
        6. Bf4 Nbd7 7. e3 e6 8. Be2 Be7 9. O-O O-O 10. h3 Qc7 11. Bxc7 1-0"#;
    let (app, _) = crate::analysis::Board::with_game(pgn);
    let game = GameRef::Library {
        id: copychess_app::library::GameId(1),
    };
    let review = app.account().reports.review_game(JobId(-1), game).unwrap();
    let odds = review.report.data.moves[19].punished.as_ref().unwrap();
    assert!(odds.probability > 0.95, "{}", odds.text);
}
