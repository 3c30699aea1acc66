use std::ops::ControlFlow;

use copychess_chess::{Game, Tree};
use copychess_coach::{Exploration, GamePlan, Policy, Preparation, Repertoire, Visit};
use copychess_games::{PlayerGame, prelude::*};
use shakmaty::{Color, Move, san::San};

use crate::{Fond, game, games, go_on};

/// Shares its odds equally among those of its moves that are legal.
struct Either(&'static [&'static str]);

impl Policy for Either {
    fn policy(&self, so_far: &Game) -> Vec<(Move, f32)> {
        let position = so_far.final_position();
        let legal: Vec<_> = self
            .0
            .iter()
            .filter_map(|san| san.parse::<San>().unwrap().to_move(&position).ok())
            .collect();
        legal
            .iter()
            .map(|&mv| (mv, 1.0 / legal.len() as f32))
            .collect()
    }
}

fn repertoire(side: Color, pgn: &str) -> Repertoire {
    Repertoire::of(side, [&Tree::of(&game(pgn))])
}

fn outline(repertoire: &Repertoire, games: &[PlayerGame], model: &dyn Policy) -> GamePlan {
    Preparation {
        rival: "Bo",
        games,
        model,
        repertoire,
    }
    .outline()
}

#[test]
fn the_explorer_meets_transpositions_and_keeps_single_games() {
    let played = games(
        Color::Black,
        &[
            (1, "[Date \"2019.10.01\"] 1. d4 Nf6 2. c4 e6 3. Nc3 0-1"),
            (1, "[Date \"2018.01.02\"] 1. c4 e6 2. d4 Nf6 3. Nc3 1/2-1/2"),
            (1, "1. d4 e6 2. c4 Nf6 3. g3 *"),
            (1, "1. d4 Nf6 2. c4 e6 1-0"),
            (1, "1. e4 e6 1-0"),
        ],
    );
    let position = game("1. d4 Nf6 2. c4 e6").final_position();
    let visits: Vec<_> = played
        .iter()
        .filter_map(|own| Visit::in_game(&own.game, &position, own.side))
        .collect();
    let found = serde_json::to_value(Exploration::of(&position, &visits)).unwrap();
    let row = |at: usize| {
        ["move", "games", "score", "last"]
            .map(|field| found["moves"][at][field].to_string())
            .join(" ")
    };
    assert_eq!(found["games"], 4);
    assert_eq!(
        [row(0), row(1)],
        [r#""b1c3" 2 0.75 "2019-10-01""#, r#""g2g3" 1 null null"#]
    );
}

#[test]
fn lines_exclude_each_other_and_end_where_the_repertoire_does() {
    let ours = repertoire(
        Color::White,
        "1. e4 (1. d4 d5) c6 (1... e6 2. d4 d5 3. Nd2) 2. d4 d5 3. e5 (3. f3) *",
    );
    let plan = outline(&ours, &[], &Either(&["c6", "e6", "d5"]));
    let chance = |text: &str| {
        plan.lines
            .iter()
            .find(|line| line.text == text)
            .map(|line| ((600.0 * line.probability).round(), line.is_gap))
    };
    assert_eq!(chance("1. e4 d5"), Some((200.0, true)));
    assert_eq!(chance("1. e4 c6 2. d4 d5 3. e5"), Some((100.0, false)));
    assert!((plan.lines.iter().map(|line| line.probability).sum::<f32>() - 1.0).abs() < 1e-5);
    assert!(
        plan.lines
            .is_sorted_by(|a, b| a.probability >= b.probability)
    );
    assert!(
        plan.lines
            .iter()
            .all(|line| line.moves[0] == "e2e4" && !line.text.contains("f3"))
    );
}

#[test]
fn a_transposition_is_no_gap_and_a_warning_is_no_move() {
    let ours = repertoire(
        Color::White,
        "1. d4 Nf6 (1... e6 2. c4) 2. c4 e6 3. h4? (3. g3) *",
    );
    let plan = outline(&ours, &[], &Fond(&["e6", "Nf6"]));
    assert_eq!(
        (plan.lines[0].text.as_str(), plan.lines[0].is_gap),
        ("1. d4 e6 2. c4 Nf6 3. g3", false)
    );
}

#[test]
fn a_line_tells_of_their_real_games_and_exports_as_pgn() {
    let played = games(
        Color::Black,
        &[
            (2, "1. d4 c6 2. e4 d5 3. e5 Bf5 4. Nf3 e6 5. Be2 c5 1-0"),
            (2, "1. e4 c6 2. d4 d5 3. Nc3 dxe4 1-0"),
            (3, "1. c4 e5 0-1"),
        ],
    );
    let ours = repertoire(
        Color::White,
        "1. e4 c6 (1... e5 2. Nf3 Nc6 3. Bb5) 2. d4 d5 3. e5 *",
    );
    let mut plan = outline(&ours, &played, &Fond(&["c6", "d5"]));
    assert_eq!(plan.games, 7);
    plan.evaluate(|_| ControlFlow::Continue(())).unwrap();
    let (line, sequel) = (&plan.lines[0], plan.lines[0].sequel.as_ref().unwrap());
    assert_eq!((line.outcomes.games, line.outcomes.score), (2, Some(0.0)));
    assert_eq!(
        (sequel.text.as_str(), sequel.games),
        ("3... Bf5 4. Nf3 e6 5. Be2 c5", 2)
    );
    assert!(line.known.starts_with("You leave known ground first") && line.evaluation.is_some());
    assert_eq!(
        (
            plan.weak_spots[0].text.as_str(),
            plan.weak_spots[0].in_repertoire
        ),
        ("1. e4 c6 2. d4", true)
    );
    let exported = game(&plan.to_game().to_pgn());
    assert_eq!(exported.plies.len(), 10);
    assert!(!exported.plies[1].variations().is_empty());
}

#[test]
fn traps_lie_on_the_repertoires_own_lines() {
    let ours = repertoire(Color::White, "1. Nf3 e6 2. d4 *");
    let preparation = Preparation {
        rival: "Bo",
        games: &[],
        model: &Fond(&["Qg5", "e6"]),
        repertoire: &ours,
    };
    let traps = preparation.traps(&mut go_on).unwrap();
    assert_eq!(traps[0].diagram.source, "1. Nf3 e6 2. d4");
}

#[test]
fn a_repertoire_from_games_has_the_latest_habit_and_all_that_was_met() {
    let played = games(
        Color::Black,
        &[
            (2, "1. e4 e5 2. Nf3 Nc6 *"),
            (2, "1. e4 c5 2. Nf3 d6 *"),
            (1, "1. d4 d5 *"),
        ],
    );
    let pgn = Repertoire::played_in(&played, Color::Black)
        .to_game()
        .unwrap()
        .to_pgn();
    assert!(
        pgn.contains("1. e4 (1. d4 d5) 1... c5 2. Nf3 d6 *"),
        "{pgn}"
    );
}
