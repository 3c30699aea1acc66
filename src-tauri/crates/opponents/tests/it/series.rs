use copychess_games::prelude::*;
use copychess_opponents::{Player, Series, SeriesScore};

use crate::game;

#[test]
fn a_seed_repeats_a_game_and_another_seed_does_not() {
    let (first, second) = (Player::typical(800), Player::typical(1100));
    let opening = game("1. e4 c5");
    let play = |seed, index, go_on: bool| {
        let series = Series {
            control: None,
            first: &first,
            second: &second,
            opening: &opening,
            seed,
        };
        series.play(index, || go_on)
    };
    let played = play(7, 1, true).unwrap();
    assert_eq!(played.moves()[..2], opening.moves());
    assert_eq!(played.tags.get("White"), Some("Typical 1100 (model)"));
    assert_ne!(played.tags.get("Result"), Some("*"));
    assert_eq!(play(7, 1, true).unwrap().to_pgn(), played.to_pgn());
    assert_ne!(play(8, 1, true).unwrap().moves(), played.moves());
    assert!(play(7, 1, false).is_none());
}

#[test]
fn the_score_follows_the_first_player_through_both_colours() {
    let mut score = SeriesScore::default();
    assert_eq!(score.share(), None);
    for (index, result) in (0..).zip(["1-0", "0-1", "1/2-1/2", "1-0"]) {
        score.add(index, &game(&format!("1. e4 {result}")));
    }
    assert_eq!((score.wins, score.draws, score.losses), (2, 1, 1));
    assert_eq!(score.share(), Some(0.625));
}

#[test]
fn the_interval_narrows_with_games_and_stays_honest_after_a_sweep() {
    let interval = |wins, draws, losses| {
        SeriesScore {
            wins,
            draws,
            losses,
        }
        .interval()
    };
    let (low, high) = interval(48, 0, 48);
    assert!((low - 0.402).abs() < 1e-3 && (high - 0.598).abs() < 1e-3);
    assert!(interval(24, 48, 24).0 > low);
    assert!(interval(3, 0, 0).0 < 0.5);
}
