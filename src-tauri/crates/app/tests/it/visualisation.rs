use copychess_app::{
    Account, ErrorKind,
    library::PgnInput,
    people::Alias,
    visualisation::{VisualisationAnswer, VisualisationKind, VisualisationTask},
};
use jiff::civil::{Date, date};
use shakmaty::{Chess, Color, Position, Role, san::SanPlus};

use crate::support::TestApp;

const DAY: Date = date(2030, 1, 1);
/// Morphy at the opera, in 1858.
const GAME: &str = r#"[White "Paul"] [Black "Karl"] [Result "1-0"] 1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3
5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5 10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7
14. Rd1 Qe6 15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0"#;

fn with_own_game() -> TestApp {
    let test = TestApp::new();
    test.account()
        .library
        .import_games([PgnInput::Pasted(GAME.into())])
        .unwrap();
    test.account()
        .people
        .claim(Alias::spelling("Paul"))
        .unwrap();
    test
}

/// Plays a task's moves, as a player with a perfect picture does.
fn picture(task: &VisualisationTask, mut position: Chess) -> Chess {
    if let Some((fen, _)) = &task.start {
        position = copychess_games::position_of(fen).unwrap();
    }
    for mv in &task.moves {
        position.play_unchecked(
            mv.san
                .parse::<SanPlus>()
                .unwrap()
                .san
                .to_move(&position)
                .unwrap(),
        );
    }
    position
}

fn right_squares(task: &VisualisationTask, position: &Chess) -> String {
    let color = Color::from_white(task.question.contains("White"));
    let role = Role::ALL
        .into_iter()
        .find(|role| task.question.contains(&format!("{role:?}").to_lowercase()));
    let squares = position.board().by_piece(role.unwrap().of(color));
    Vec::from_iter(squares.into_iter().map(|square| square.to_string())).join(" ")
}

fn passes(account: &Account, text: &str) -> bool {
    match account
        .visualisation
        .answer_visualisation(text, DAY)
        .unwrap()
    {
        VisualisationAnswer::Marked { passed, .. } => passed,
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_length_follows_success_and_the_chart_keeps_the_deepest() {
    let test = with_own_game();
    let account = test.account();
    for plies in [4, 5, 6] {
        let task = account
            .visualisation
            .start_visualisation(VisualisationKind::Place)
            .unwrap();
        assert_eq!(task.moves.len(), plies);
        assert!(matches!(
            account.visualisation.answer_visualisation("hmm", DAY),
            Ok(VisualisationAnswer::Unclear { .. })
        ));
        assert!(passes(
            &account,
            &right_squares(&task, &picture(&task, Chess::new()))
        ));
    }
    account
        .visualisation
        .start_visualisation(VisualisationKind::Place)
        .unwrap();
    assert!(!passes(&account, "hotel four"));
    let test = test.restart();
    let visualisation = test.account().visualisation;
    assert_eq!(
        visualisation
            .start_visualisation(VisualisationKind::Place)
            .unwrap()
            .moves
            .len(),
        5
    );
    let days = visualisation.visualisation_days().unwrap();
    assert_eq!(
        (&*days[0].date, days[0].held[&VisualisationKind::Place]),
        ("2030-01-01", 3.0)
    );
}

#[test]
fn squares_are_taken_in_words_and_other_talk_is_not_marked() {
    let test = with_own_game();
    let visualisation = test.account().visualisation;
    // Of 1. e4 e5 2. Nf3 d6, only the knight is no pawn.
    let task = visualisation
        .start_visualisation(VisualisationKind::Follow)
        .unwrap();
    assert_eq!(task.question, "Where are White's knights?");
    for text in ["what is on e5", "knight to f3"] {
        let answer = visualisation.answer_visualisation(text, DAY);
        assert!(
            matches!(answer, Ok(VisualisationAnswer::Unclear { .. })),
            "{text}"
        );
    }
    let answer = visualisation.answer_visualisation("bravo one and foxtrot three", DAY);
    assert!(
        matches!(answer, Ok(VisualisationAnswer::Onward { .. })),
        "{answer:?}"
    );
}

#[test]
fn a_game_is_followed_from_its_start_until_a_check_fails() {
    let test = with_own_game();
    let account = test.account();
    let (mut task, mut position) = (
        account
            .visualisation
            .start_visualisation(VisualisationKind::Follow)
            .unwrap(),
        Chess::new(),
    );
    for _ in 0..3 {
        assert!(task.start.is_none());
        position = picture(&task, position);
        match account
            .visualisation
            .answer_visualisation(&right_squares(&task, &position), DAY)
            .unwrap()
        {
            VisualisationAnswer::Onward { task: next } => task = next,
            other => panic!("{other:?}"),
        }
    }
    assert!(!passes(&account, "h4"));
    assert_eq!(
        account.visualisation.visualisation_days().unwrap()[0].held[&VisualisationKind::Follow],
        7.5
    );
}

#[test]
fn a_tactic_is_the_winning_move_of_a_real_game() {
    let test = with_own_game();
    let account = test.account();
    let task = account
        .visualisation
        .start_visualisation(VisualisationKind::Tactic)
        .unwrap();
    let end = picture(&task, Chess::new());
    let number = format!("{}. ", end.fullmoves());
    let played = GAME
        .split_once(&number)
        .unwrap()
        .1
        .split(' ')
        .next()
        .unwrap();
    assert_eq!((end.turn(), task.moves.len()), (Color::White, 4));
    assert!(passes(&account, played), "{played}");
    account
        .visualisation
        .start_visualisation(VisualisationKind::Tactic)
        .unwrap();
    assert!(!passes(&account, "pawn to h3"));
}

#[test]
fn without_games_it_says_what_to_add() {
    let refusal = TestApp::new()
        .account()
        .visualisation
        .start_visualisation(VisualisationKind::Place)
        .unwrap_err();
    assert_eq!(refusal.kind, ErrorKind::NoGames);
}
