use copychess_app::{
    Account, ErrorKind, OpponentId, analysis::BoardSubject, jobs::JobId, library::PgnInput,
    play::NewGame, prepare::RepertoireChange,
};
use copychess_chess::{MoveLine, PlayerSide};
use copychess_coach::ResultsRecord;
use copychess_games::Alias;

use crate::{fixtures::queue, support::TestApp};

pub fn add_lines(account: &Account, side: PlayerSide, pgn: &str) -> RepertoireChange {
    account
        .repertoires
        .import(side, [PgnInput::Pasted(pgn.into())])
        .unwrap()
}

fn moves(uci: &str) -> Vec<String> {
    uci.split_whitespace().map(String::from).collect()
}

#[test]
fn a_studys_chapters_join_into_one_tree() {
    let app = TestApp::new();
    let study = r#"[Event "Later"] [FEN "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"] 2. c3 {Alapin} *
        [Event "Main"] 1. e4 e5 (1... c5) 2. Nf3 *
        [Event "Ending"] [FEN "8/8/8/8/8/k7/P7/K7 w - - 0 1"] 1. Kb1 *
        [Event "Broken"] 1. e5 *"#;
    let change = add_lines(&app.account(), PlayerSide::White, study);
    assert_eq!(change.added, 5);
    assert!(
        change.problems[0].contains("chapter 4") && change.problems[1].contains("chapter 3"),
        "{change:?}"
    );
    assert_eq!(add_lines(&app.account(), PlayerSide::White, study).added, 0);
    let (_, pgn) = app
        .restart()
        .account()
        .analysis
        .export_board(&BoardSubject::Repertoire {
            side: PlayerSide::White,
        })
        .unwrap();
    assert!(
        pgn.contains("1. e4 e5 (1... c5 2. c3 {Alapin}) 2. Nf3 *"),
        "{pgn}"
    );
}

#[test]
fn a_bad_chapter_does_not_count_towards_the_limit() {
    let app = TestApp::new();
    let shuffle = "Nf3 Nf6 Ng1 Ng8 ".repeat(50);
    let study = format!(
        "[Event \"Long\"] {shuffle} *\n{}",
        "[Event \"Broken\"] 1. e5 *\n".repeat(6_000)
    );
    assert_eq!(
        add_lines(&app.account(), PlayerSide::White, &study).added,
        200
    );
}

#[test]
fn a_derived_repertoire_has_the_owners_usual_move_and_every_reply() {
    let app = TestApp::new();
    let account = app.account();
    let played = [
        ("Ada", "Bo", "1. d4 d5 2. c4"),
        ("Ada", "Cy", "1. e4 e5 2. Nf3 Nc6 3. Bb5"),
        ("Ada", "Di", "1. e4 c5 2. c3"),
        ("Bo", "Ada", "1. c4 e5"),
    ]
    .map(|(white, black, moves)| format!("[White \"{white}\"] [Black \"{black}\"] {moves} 1-0\n"));
    account
        .library
        .import_games([PgnInput::Pasted(played.concat())])
        .unwrap();
    let nobodys = account.repertoires.derive(PlayerSide::White).unwrap_err();
    assert_eq!(nobodys.kind, ErrorKind::NoGames);

    account.people.claim(Alias::spelling("Ada")).unwrap();
    assert_eq!(
        account.repertoires.derive(PlayerSide::White).unwrap().added,
        7
    );
    let same = "1. e4 e5 (1... c5 2. c3) 2. Nf3 Nc6 3. Bb5 *";
    assert_eq!(add_lines(&account, PlayerSide::White, same).added, 0);
}

#[test]
fn a_plan_comes_before_its_evaluations_and_is_rehearsed() {
    let app = TestApp::new();
    let account = app.account();
    let rival = queue(&account, "Mira");
    app.trained();
    add_lines(&account, PlayerSide::White, "1. e4 e5 2. Nf3 *");
    let plan = account
        .prepare
        .plan(JobId(-1), rival, PlayerSide::White)
        .unwrap()
        .data;
    let mut told = std::iter::repeat_with(|| app.next_event("job-progress")["status"].take());
    let first = told.find(|status| status["state"] == "planning").unwrap();
    assert!(first["plan"]["lines"][0]["evaluation"].is_null());
    assert!(plan.lines[0].evaluation.is_some() && plan.traps.is_some() && !plan.gaps.is_empty());

    let step = |line| {
        account
            .prepare
            .rehearse(rival, PlayerSide::White, moves(line))
            .unwrap()
    };
    assert_eq!(
        (step("d2d4").text.as_str(), step("d2d4").line.moves.len()),
        ("1. d4 leaves your repertoire, which has 1. e4.", 0)
    );
    assert_eq!(
        step("e2e4 e7e5 g1f3").text,
        "You played the line to its end."
    );
    let first = (0..400)
        .filter(|_| step("e2e4").line.moves[1] == plan.lines[0].moves[1])
        .count();
    assert!(
        (first as f32 / 400.0 - plan.lines[0].probability).abs() < 0.12,
        "{first}"
    );
}

#[test]
fn a_saved_position_keeps_the_score_and_a_rematch_the_colour() {
    let app = TestApp::new();
    let (account, opponent) = (app.account(), OpponentId::generic(900));
    let line = |uci| MoveLine {
        fen: None,
        moves: moves(uci),
    };
    let lose = |start, side| {
        account
            .play
            .start_game(&NewGame {
                opponent,
                side: Some(side),
                start,
                clock: None,
                blindfold: None,
            })
            .unwrap();
        account.play.resign().unwrap();
    };
    account
        .prepare
        .save_position(
            "Indian",
            &line("d2d4 g8f6 c2c4"),
            PlayerSide::Black,
            opponent,
        )
        .unwrap();
    lose(line("d2d4"), PlayerSide::Black);
    lose(line("d2d4 g8f6 c2c4"), PlayerSide::White);
    lose(line("c2c4 g8f6 d2d4"), PlayerSide::Black);
    account
        .play
        .rematch(account.play.current_game().unwrap().unwrap().game_number)
        .unwrap();
    account.play.resign().unwrap();
    let saved = account.prepare.saved_positions().unwrap();
    assert_eq!(
        saved[0].score,
        ResultsRecord {
            wins: 0,
            draws: 0,
            losses: 2
        }
    );
    account.prepare.forget_position(saved[0].id).unwrap();
    assert!(account.prepare.saved_positions().unwrap().is_empty());
}
