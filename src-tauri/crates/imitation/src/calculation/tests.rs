use std::sync::atomic::AtomicBool;

use copychess_chess::Game;
use copychess_engine::{Limit, Query};

use super::*;
use crate::{
    Base, Imitator, MoveProbability,
    position_context::{PositionContext, Setting},
    testing::{game, uci},
};

/// The Elephant Trap: 6. Nxd5 looks like a free pawn, and loses a piece four moves later.
const TRAP: &str = "1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Nbd7 5. cxd5 exd5 6. Nxd5";
const OVER_THE_BOARD: &str = r#"[Site "Hastings"] [WhiteElo "2150"] [BlackElo "2150"]"#;

fn online(rating: u16, control: &str) -> String {
    format!(
        r#"[Site "lichess.org"] [WhiteElo "{rating}"] [BlackElo "{rating}"] [TimeControl "{control}"]"#
    )
}

fn stages(pgn: &str) -> usize {
    let game = game(pgn);
    SearchBudget::of(
        &PositionContext::all(&game, Setting::of(&game, 1700))
            .last()
            .unwrap(),
    )
    .stages()
}

fn odds(policy: &[MoveProbability], wanted: &str) -> f32 {
    policy
        .iter()
        .find(|entry| uci(entry) == wanted)
        .unwrap()
        .probability
}

#[test]
fn effort_grows_with_rating_and_time_and_is_nothing_for_quick_amateurs() {
    for (tags, expected) in [
        (online(1500, "180+2"), 0),
        (online(1500, "600+0"), 0),
        (online(2400, "180+0"), 1),
        (online(2700, "180+0"), 2),
        (online(2700, "600+0"), 3),
        (OVER_THE_BOARD.into(), 4),
        (format!(r#"{OVER_THE_BOARD} [TimeControl "90+30"]"#), 4),
        (format!(r#"{OVER_THE_BOARD} [Event "Club blitz"]"#), 1),
    ] {
        assert_eq!(stages(&format!("{tags} 1. e4")), expected, "{tags}");
    }
    let scramble = format!("{} 1. e4 {{[%clk 0:00:05]}} e5", online(2500, "600+0"));
    assert_eq!(stages(&scramble), 0);
}

#[test]
fn a_classical_game_is_the_same_setting_with_or_without_its_time_control() {
    let imitator = Imitator::by_tags(Base::embedded());
    let [untagged, tagged, blitz] = ["", r#"[TimeControl "90+30"]"#, r#"[TimeControl "3+2"]"#]
        .map(|control| imitator.policy(&game(&format!("{OVER_THE_BOARD} {control} {TRAP}"))));
    assert_eq!(untagged, tagged);
    assert_ne!(untagged, blitz);
}

#[test]
fn calculation_declines_a_queen_that_costs_the_king() {
    let sprung = game(&format!(
        "{OVER_THE_BOARD} 1. e4 e5 2. Nf3 Nc6 3. Bc4 d6 4. Nc3 Bg4 5. h3 Bh5 6. Nxe5"
    ));
    let [by_pattern, calculated] = [Imitator::by_pattern, |imitator| imitator].map(|how| {
        odds(
            &how(Imitator::by_tags(Base::embedded())).policy(&sprung),
            "h5d1",
        )
    });
    assert!(
        calculated < 0.05 && calculated < by_pattern,
        "{calculated} against {by_pattern}"
    );
}

#[test]
fn a_games_odds_are_those_of_each_of_its_positions_alone() {
    let (imitator, whole) = (
        Imitator::by_tags(Base::embedded()),
        game(&format!("{OVER_THE_BOARD} {TRAP}")),
    );
    let (ply, in_game) = imitator.policy_by_ply(&whole, None).pop().unwrap();
    let alone = imitator.policy(&Game {
        plies: whole.plies[..ply].into(),
        ..whole
    });
    assert!(
        in_game
            .iter()
            .all(|entry| (odds(&alone, &uci(entry)) - entry.probability).abs() < 1e-3)
    );
}

#[test]
fn play_is_the_same_order_sharpened_and_a_stop_falls_back_on_pattern() {
    let so_far = game(&format!(
        "{OVER_THE_BOARD} 1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5"
    ));
    let (imitator, moves) = (Imitator::by_tags(Base::embedded()), so_far.moves());
    let query = Query::new(&so_far.start, &moves, Limit::NONE);
    let order = |policy: &[MoveProbability]| Vec::from_iter(policy[..6].iter().map(uci));
    let (plain, in_play) = (
        imitator.policy(&so_far),
        imitator.policy_in_play(&so_far, &query),
    );
    assert_eq!(order(&plain), order(&in_play));
    assert!(in_play[0].probability > plain[0].probability);

    let stopped = Query {
        stop: Some(&AtomicBool::new(true)),
        ..query
    };
    let hurried = imitator.policy_in_play(&so_far, &stopped);
    assert_eq!(
        order(&hurried),
        order(&imitator.by_pattern().policy(&so_far))
    );
}

#[test]
fn in_a_quick_game_the_stronger_player_shuns_a_loss_the_more() {
    let valued = |value| Valuation {
        values: vec![value],
        ..Valuation::default()
    };
    let glance = CandidateSearch {
        moves: vec![valued(0.0), valued(-100.0)],
        best: vec![[0.0; 2]],
        extra_depth: 0.0,
    };
    let [club, strong, master] = [1900, 2300, 2600]
        .map(|rating| Temperature::of(rating, Some(&glance)).apply(&[0.0; 2])[1].exp());
    assert!((club - 0.5).abs() < 1e-6, "{club}");
    assert!(strong < 0.1 && master < strong / 5.0, "{strong} {master}");
}
