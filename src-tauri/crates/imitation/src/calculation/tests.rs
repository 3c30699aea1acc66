use std::sync::atomic::AtomicBool;

use copychess_chess::Game;
use copychess_engine::{Limit, Query};
use shakmaty::Position;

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
        (online(800, "1800+30"), 0),
        (online(1300, "1800+30"), 0),
        (online(1700, "1800+30"), 1),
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
            &how(Imitator::by_tags(Base::embedded()).without_books()).policy(&sprung),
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
fn play_is_sharper_than_prediction_and_a_stop_falls_back_on_pattern() {
    let so_far = game(&format!(
        "{OVER_THE_BOARD} 1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5"
    ));
    let imitator = Imitator::by_tags(Base::embedded()).without_books();
    let moves = so_far.moves();
    let query = Query::new(&so_far.start, &moves, Limit::NONE);
    let order = |policy: &[MoveProbability]| Vec::from_iter(policy[..6].iter().map(uci));
    let (plain, in_play) = (
        imitator.policy(&so_far),
        imitator.policy_in_play(&so_far, &query),
    );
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
fn a_pawn_counts_for_less_in_a_won_position_and_a_dropped_move_is_in_doubt() {
    let losses = |best: f32| {
        let valued = |values: &[f32]| Valuation {
            values: values.into(),
            ..Valuation::default()
        };
        let search = CandidateSearch {
            moves: [&[best; 2][..], &[best - 100.0; 2], &[best]]
                .map(valued)
                .into(),
            best: vec![[best; 2]; 2],
        };
        search.losses()
    };
    let (level, won) = (losses(50.0), losses(900.0));
    assert_eq!(level[0], 0.0);
    assert!((level[1] - 1.0).abs() < 0.01 && won[1] < 0.4, "{won:?}");
    assert!((level[2] - 0.7).abs() < 0.01, "{level:?}");
}

#[test]
fn a_player_who_does_not_calculate_still_shuns_a_loss_in_play() {
    let so_far = game(&format!(
        "{} 1. e4 e5 2. Nf3 Nc6 3. Bc4 d6 4. Nc3 Bg4 5. h3",
        online(1500, "180+2")
    ));
    let (moves, legal) = (so_far.moves(), so_far.final_position().legal_moves());
    let temperature = Temperature {
        rating: 1500,
        seconds_a_move: 6.0,
        is_over_the_board: false,
        stages: 0,
        losses: Vec::new(),
    };
    let (query, equal) = (
        Query::new(&so_far.start, &moves, Limit::NONE),
        vec![0.0; legal.len()],
    );
    let temperature = temperature.with_losses(&query, &legal, &equal);
    let policy = MoveProbability::ranked(&legal, log_probs_at(Some(&temperature), &equal));
    assert!(odds(&policy, "g4h3") < odds(&policy, "g4h5"));
    assert!(odds(&policy, "d8h4") < odds(&policy, "g4h3"));
}

#[test]
fn a_stronger_player_draws_a_doubtful_move_less_often_at_every_pace() {
    for (seconds_a_move, stages) in [(2.0, 0), (6.5, 0), (32.0, 1), (165.0, 4)] {
        let doubtful = |rating| {
            let temperature = Temperature {
                rating,
                seconds_a_move,
                is_over_the_board: false,
                stages,
                losses: vec![0.0, 1.0],
            };
            log_probs_at(Some(&temperature), &[0.0, -1.0])[1]
        };
        let by_rating = [1400, 1700, 2000, 2300, 2600].map(doubtful);
        assert!(
            by_rating.is_sorted_by(|a, b| a > b),
            "{seconds_a_move} s: {by_rating:?}"
        );
    }
}

#[test]
fn a_world_champion_with_time_does_not_give_away_a_fifth_of_a_pawn() {
    let doubtful = |rating| {
        let temperature = Temperature {
            rating,
            seconds_a_move: 165.0,
            is_over_the_board: true,
            stages: STAGES,
            losses: vec![0.0, 0.2],
        };
        log_probs_at(Some(&temperature), &[0.0, 0.0])[1].exp()
    };
    assert!(doubtful(3050) < 0.01 && doubtful(2400) > 0.3);
}
