use copychess_app::{
    Account, OpponentId,
    analysis::{BoardEdit, BoardSubject},
    drills::today,
    jobs::JobId,
    library::PgnInput,
    play::NewGame,
    prepare,
    repertoires::RepertoireChange,
    rivals::RivalSubject,
};
use copychess_chess::{MoveLine, PlayerSide};
use copychess_coach::ResultsRecord;

use crate::{
    analysis::Board,
    fixtures::{from_pgn, plan, queue},
    support::TestApp,
};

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
fn a_plan_comes_before_its_evaluations_and_is_kept_until_the_repertoire_changes() {
    let app = TestApp::new();
    let opponent = OpponentId::Rival {
        id: queue(&app.account(), "Mira"),
    };
    app.trained();
    add_lines(&app.account(), PlayerSide::Black, "1. e4 e5 2. Nf3 Nc6 *");
    // Whether it had to be worked out.
    let plan = |app: &TestApp| {
        app.events.try_iter().for_each(drop);
        let plan = app
            .account()
            .prepare
            .plan(JobId(-1), opponent, PlayerSide::Black)
            .unwrap()
            .plan;
        let first = app
            .events
            .try_iter()
            .find(|(_, it)| it["status"]["state"] == "planning");
        (
            plan,
            first.map(|(_, it)| it["status"]["plan"]["lines"][0]["evaluation"].is_null()),
        )
    };
    let (made, began_bare) = plan(&app);
    assert_eq!(began_bare, Some(true));
    assert!(
        made["lines"][0]["evaluation"].is_object()
            && made["traps"].is_array()
            && made["brief"][0].is_string()
    );

    let app = app.restart();
    let prepare = app.account().prepare;
    add_lines(&app.account(), PlayerSide::White, "1. d4 *");
    assert_eq!(
        (plan(&app).1, prepare.plan_side(opponent).unwrap()),
        (None, PlayerSide::Black)
    );
    prepare
        .save_note(
            opponent,
            PlayerSide::Black,
            moves("h2h4 h7h5"),
            Some("She hurries.".into()),
        )
        .unwrap();
    prepare
        .save_note(opponent, PlayerSide::Black, moves("h2h4 h7h5"), None)
        .unwrap();
    let (_, pgn) = prepare
        .export_plan(JobId(-2), opponent, PlayerSide::Black)
        .unwrap();
    assert!(
        pgn.replace('\n', " ")
            .contains("h5 {My note: She hurries.}"),
        "{pgn}"
    );
    add_lines(&app.account(), PlayerSide::Black, "1. d4 d5 *");
    assert!(plan(&app).1.is_some());
}

#[test]
fn a_round_goes_from_the_pairing_to_the_post_mortem() {
    let app = TestApp::new();
    let (account, side) = (app.account(), PlayerSide::Black);
    let games = (1..=6).map(|day| format!("[White \"Ek, Bo\"] [Black \"Ny, Eva\"] [Date \"2026.01.0{day}\"] 1. e4 c5 2. Nf3 d6 3. d4 cxd4 1-0\n"));
    account
        .library
        .import_games([PgnInput::Pasted(games.collect())])
        .unwrap();
    let rival = account
        .rivals
        .queue_rival(plan("Bo", RivalSubject::Player, from_pgn("Ek, Bo")))
        .unwrap();
    app.trained();
    add_lines(&account, PlayerSide::White, "1. d4 d5 2. c4 *");
    add_lines(&account, side, "1. e4 c5 2. Nf3 d6 (2... e6) 3. d4 cxd4 *");
    let next = prepare::NextGame {
        rival,
        side,
        event: "Open".into(),
        round: "3".into(),
        game: None,
    };
    account.prepare.set_next_game(Some(next)).unwrap();
    let first_drill = || {
        account
            .drills
            .drill_day(today())
            .unwrap()
            .next
            .unwrap()
            .line
            .moves
    };
    assert_eq!(first_drill(), moves("e2e4"));

    let (opponent, prepare) = (OpponentId::Rival { id: rival }, &account.prepare);
    let line = prepare.revision(opponent, side).unwrap().left.remove(0);
    let step = |plies, tried| prepare.recite(side, line.clone(), plies, tried).unwrap();
    assert_eq!(step(0, None).text, "They play 1. e4. Your move.");
    assert!(step(3, Some("e7e6")).expected.is_none() && step(3, Some("b8c6")).expected.is_some());
    assert!(step(5, Some("c5d4")).is_done);
    prepare.mark_revised(opponent, side, line).unwrap();
    assert!(prepare.revision(opponent, side).unwrap().left.is_empty());

    let mut board = Board::open(&app, BoardSubject::Pairing);
    board.play("e2e4 c7c5 g1f3 b8c6 d2d4 c5d4 f3d4 g7g6");
    board
        .edit(BoardEdit::Tags {
            tags: vec![("Result".into(), "0-1".into())],
        })
        .unwrap();
    assert!(
        ["[White \"Ek, Bo\"]", "[Event \"Open\"]", "[Round \"3\"]"]
            .iter()
            .all(|tag| board.sheet.pgn.contains(tag))
    );
    let id = prepare.next_game().unwrap().unwrap().game.unwrap();
    let after = prepare.post_mortem(id).unwrap();
    assert_eq!(
        (after.joined.as_deref(), app.trained().model.unwrap().games),
        (Some("Bo"), 7)
    );
    let left = after.repertoire.unwrap();
    assert_eq!(
        left.text,
        "You left your repertoire with 2... Nc6. It has 2... d6 and 2... e6."
    );

    let mut mine = left.mine.unwrap();
    account.repertoires.add_line(side, &mine, true).unwrap();
    assert!(
        prepare
            .post_mortem(id)
            .unwrap()
            .repertoire
            .unwrap()
            .text
            .contains("to its end, 2... Nc6")
    );
    assert!(
        account
            .jobs
            .list()
            .unwrap()
            .iter()
            .all(|job| job.kind != "train")
    );
    mine.moves.pop();
    account.drills.drill_forgotten(mine, today()).unwrap();
    assert_eq!(first_drill(), moves("e2e4 c7c5 g1f3"));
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
