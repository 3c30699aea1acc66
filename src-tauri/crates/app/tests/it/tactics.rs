//! Where "Find the tactic" gets its positions.

use std::collections::HashSet;

use copychess_app::{
    jobs::JobId,
    library::{GameId, PgnInput},
    reports::GameRef,
    visualisation::VisualisationKind,
};

use crate::support::TestApp;

#[test]
fn an_empty_account_gets_one_new_tactic_after_another() {
    let test = TestApp::new();
    let served: HashSet<_> = (0..6)
        .map(|_| {
            test.account()
                .visualisation
                .start_visualisation(VisualisationKind::Tactic)
                .unwrap()
        })
        .map(|task| task.start.unwrap())
        .collect();
    assert_eq!(served.len(), 6);
}

#[test]
fn a_reviewed_games_tactic_comes_first_and_only_once() {
    // Neither is the owner or a rival, so only the review can lead to White's missed fork on c7.
    let game = r#"[White "Paul"] [Black "Karl"] [FEN "r5k1/1p3ppp/8/8/8/2N5/PP3PPP/6K1 w - - 0 1"]
        1. h3 Kf8 2. Nb5 Ke8 3. a3 *"#;
    let test = TestApp::new();
    let account = test.account();
    account
        .library
        .import_games([PgnInput::Pasted(game.into())])
        .unwrap();
    let is_pauls = |test: &TestApp| {
        let task = test
            .account()
            .visualisation
            .start_visualisation(VisualisationKind::Tactic)
            .unwrap();
        task.source.starts_with("Paul – Karl")
    };
    assert!(!is_pauls(&test));
    let game = GameRef::Library { id: GameId(1) };
    account.reports.review_game(JobId(-1), game).unwrap();
    assert!(is_pauls(&test));
    assert!(!is_pauls(&test.restart()));
}
