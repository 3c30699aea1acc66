use std::ops::ControlFlow;

use copychess_chess::{Game, Tree};
use copychess_coach::{Dossier, Exploration, GamePlan, Policy, Preparation, Repertoire, Visit};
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

fn preparation<'a>(
    repertoire: &'a Repertoire,
    games: &'a [PlayerGame],
    model: &'a dyn Policy,
) -> Preparation<'a> {
    Preparation {
        rival: "Bo",
        games,
        model,
        repertoire,
        reference: &|_| Vec::new(),
        today: "2027-01-04".parse().unwrap(),
    }
}

fn outline(repertoire: &Repertoire, games: &[PlayerGame], model: &dyn Policy) -> GamePlan {
    preparation(repertoire, games, model).outline()
}

fn evaluated(preparation: &Preparation) -> GamePlan {
    let mut plan = preparation.outline();
    preparation
        .evaluate(&mut plan, |_| ControlFlow::Continue(()))
        .unwrap();
    plan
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
    let plan = evaluated(&preparation(&ours, &played, &Fond(&["c6", "d5"])));
    assert_eq!(plan.games, 7);
    let (line, sequel) = (&plan.lines[0], plan.lines[0].sequel.as_ref().unwrap());
    assert_eq!((line.outcomes.games, line.outcomes.score), (2, Some(0.0)));
    assert_eq!(
        (sequel.text.as_str(), sequel.games),
        ("3... Bf5 4. Nf3 e6 5. Be2 c5", 2)
    );
    assert!(
        line.known == "They have been here in 2 games, and scored +0 =0 -2."
            && line.evaluation.is_some()
    );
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
    let traps = preparation(&ours, &[], &Fond(&["Qg5", "e6"]))
        .traps(&mut go_on)
        .unwrap();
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

fn main_move(side: Color, chapters: &[&str], after: &str) -> String {
    let trees = Vec::from_iter(chapters.iter().map(|pgn| Tree::of(&game(pgn))));
    let position = game(after).final_position();
    San::from_move(
        &position,
        Repertoire::of(side, &trees).main_move(&position).unwrap(),
    )
    .to_string()
}

#[test]
fn a_chapter_outranks_a_model_game_and_a_warning_holds_in_every_chapter() {
    let model = r#"[White "Hale"] [Black "Rusk"] 1. d4 d5 2. c4 1-0"#;
    assert_eq!(
        main_move(Color::White, &[model, "1. d4 d5 2. Bf4 *"], "1. d4 d5"),
        "Bf4"
    );
    assert_eq!(
        main_move(Color::White, &[model, "1. d4 Nf6 2. Bf4 *"], "1. d4 d5"),
        "c4"
    );
    let warned = [
        "1. e4 c5 2. b4 *",
        "1. e4 c5 2. b4? *",
        "1. e4 c5 2. Bc4?! (2. c3!) *",
    ];
    assert_eq!(main_move(Color::White, &warned, "1. e4 c5"), "c3");
}

#[test]
fn a_game_leaves_a_repertoire_once_and_for_good() {
    let ours = repertoire(Color::Black, "1. d4 Nf6 2. c4 e6 3. Nc3 (3. Nf3 d5) Bb4 *");
    let left = |pgn| {
        ours.leaving(&game(pgn))
            .map(|it| (it.ply, it.is_own, it.describe(&game(pgn))))
    };
    let mine = "You left your repertoire with 3... d5. It has 3... Bb4.";
    assert_eq!(
        left("1. c4 e6 2. d4 Nf6 3. Nc3 d5 4. Bg5"),
        Some((5, true, mine.into()))
    );
    let theirs = "They left your repertoire with 3. g3. You had prepared for 3. Nc3 and 3. Nf3.";
    assert_eq!(
        left("1. d4 Nf6 2. c4 e6 3. g3 d5"),
        Some((4, false, theirs.into()))
    );
    assert_eq!(left("1. d4 d5 2. c4 e6 3. Nf3 Nf6 4. Nc3 Be7"), None);
    assert_eq!(left("1. d4 Nf6 2. c4"), None);
}

#[test]
fn lines_that_end_in_one_position_are_one() {
    let ours = repertoire(
        Color::White,
        "1. d4 Nf6 (1... e6 2. c4 Nf6) 2. c4 e6 3. g3 *",
    );
    let plan = outline(&ours, &[], &Either(&["e6", "Nf6"]));
    let same = Vec::from_iter(
        plan.lines
            .iter()
            .filter(|line| line.text.ends_with("3. g3")),
    );
    assert_eq!((same.len(), same[0].probability), (1, 1.0));
}

#[test]
fn the_brief_dates_its_claims_and_answers_the_reply_that_they_know() {
    let played = games(
        Color::Black,
        &[(
            3,
            "[Date \"2019.05.01\"] 1. e4 c6 2. d4 d5 3. e5 Bf5 4. Nf3 e6 1-0",
        )],
    );
    let ours = repertoire(Color::White, "1. e4 c6 2. d4 d5 3. e5 *");
    let plan = evaluated(&preparation(&ours, &played, &Fond(&["c6", "d5", "Bf5"])));
    assert!(
        plan.brief[0].starts_with("Expect 1. e4 c6 2. d4 d5 (Caro-Kann"),
        "{}",
        plan.brief[0]
    );
    assert!(plan.brief[0].ends_with("3 games of 2019, and scored +0 =0 -3. That evidence is old."));
    assert!(
        plan.brief[1].starts_with("You have no answer to 1. e4 c6 2. d4 d5 3. e5 Bf5, "),
        "{}",
        plan.brief[1]
    );
    assert!(plan.brief[1].contains(" tournament games, and "));
    assert_eq!(plan.points[1].adopt.as_ref().unwrap().len(), 7);
}

#[test]
fn of_two_moves_the_brief_takes_the_one_in_which_their_copy_goes_wrong() {
    let ours = repertoire(
        Color::White,
        "1. e4 e5 2. Nc3 (2. Nf3 Qg5 3. Nxg5) Nc6 3. g3 *",
    );
    struct Careless;
    impl Policy for Careless {
        fn policy(&self, so_far: &Game) -> Vec<(Move, f32)> {
            let has_knight_out = so_far.plies.last().unwrap().mv.to() == shakmaty::Square::F3;
            Fond(if has_knight_out {
                &["Qg5"]
            } else {
                &["e5", "Nc6"]
            })
            .policy(so_far)
        }
    }
    let plan = evaluated(&preparation(&ours, &[], &Careless));
    assert!(
        plan.brief[1].starts_with("After 1. e4 e5, play 2. Nf3."),
        "{:?}",
        plan.brief
    );
    assert_eq!(plan.points[1].adopt.as_ref().unwrap()[2], "g1f3");
}

#[test]
fn without_a_repertoire_the_crowds_moves_stand_in() {
    let plan = outline(
        &Repertoire::usual(Color::Black),
        &[],
        &Fond(&["e4", "Nf3", "d4", "Nxd4", "Nc3"]),
    );
    assert!(
        plan.lines[0]
            .text
            .starts_with("1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6")
    );
    assert!(!plan.has_repertoire && plan.gaps.is_empty());
}

#[test]
fn what_usually_happens_next_needs_enough_games() {
    let french = "1. e4 e6 2. d4 d5 3. e5 c5 4. c3 Ne7 5. Nf3 Nf5 6. Bd3 Bd7 7. O-O Bb5 8. Bxb5+ Nd7 9. Bxd7+ Qxd7 10. a3 a6 11. h3 h6 12. Kh1 Rc8 13. Kg1 Rd8 14. Kh1 Rc8 15. Kg1 Rd8 1-0";
    let ours = repertoire(Color::White, "1. e4 e6 2. d4 d5 3. e5 *");
    let themes = |count: u32| {
        let reference = &|_: &_| Vec::from_iter((0..count).map(|id| (id, game(french))));
        let plan = evaluated(&Preparation {
            reference,
            ..preparation(&ours, &[], &Fond(&["e6", "d5"]))
        });
        plan.lines[0]
            .themes
            .clone()
            .map(|it| (it.text, it.arrows.len()))
    };
    let (text, arrows) = themes(10).unwrap();
    assert!(
        text.contains("Black breaks with ...c5 (100%) and plays ...") && arrows >= 3,
        "{text}"
    );
    assert_eq!(themes(9), None);
}

#[test]
fn a_dossier_tells_a_new_set_up_but_no_habit_that_was_always_there() {
    let dated = |year, moves: &str| format!("[Date \"{year}.03.01\"] {moves} 1-0");
    let [old, new] = ["1. d4 d5 2. c4 e6 3. Nc3", "1. d4 d5 2. c4 e6 3. g3"];
    let told = |years: [(usize, u16, &str); 3]| {
        let texts = years.map(|(count, year, moves)| (count, dated(year, moves)));
        let played = games(
            Color::White,
            &texts.each_ref().map(|(count, pgn)| (*count, &pgn[..])),
        );
        let sides = Dossier::of(&played, "2023".parse().unwrap()).sides;
        assert!(sides.black.is_none());
        Vec::from_iter(sides.white.unwrap().changes.into_iter().map(|it| it.text))
    };
    assert_eq!(
        told([(6, 2019, old), (6, 2020, old), (5, 2022, new)]),
        [
            "Since 2022 they have played 3. g3 after 1. d4 d5 2. c4 e6 in 5 of 5 games, and before that in 0 of 12."
        ]
    );
    assert!(told([(6, 2019, new), (6, 2020, old), (4, 2022, new)]).is_empty());
}
