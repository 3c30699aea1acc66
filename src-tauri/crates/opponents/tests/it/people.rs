use std::{sync::atomic::AtomicBool, time::Duration};

use copychess_chess::Game;
use copychess_games::{PlayerGame, TimeControl};
use copychess_imitation::Imitator;
use copychess_opponents::{Constraints, Player, Series, SeriesScore};
use rand::{SeedableRng, rngs::StdRng};
use shakmaty::{CastlingMode, Color};

use crate::{Shares, built_in, choices, game};

const MIDDLEGAME: &str = "1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Be7 5. e3 O-O 6. Nf3 Nbd7 7. Rc1 c6 \
    8. Bd3 dxc4 9. Bxc4 Nd5 10. Bxe7 Qxe7 11. O-O Nxc3 12. Rxc3 e5";
/// A knight has just been taken.
const RECAPTURE: &str = "1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Be7 5. e3 O-O 6. Nf3 Nbd7 7. Rc1 c6 \
    8. Bd3 dxc4 9. Bxc4 Nd5 10. Bxe7 Qxe7 11. O-O Nxc3";

/// `so_far` at ten minutes each, with `left` seconds on both clocks, and each move taking `pace`.
fn timed(mut so_far: Game, left: u64, pace: u64) -> Game {
    so_far.tags.set("TimeControl", "600+0");
    for (ply, ago) in so_far.plies.iter_mut().rev().zip(0..) {
        ply.clock = Some(Duration::from_secs(left + ago / 2 * pace));
    }
    so_far
}

fn median_pause(player: &Player, so_far: &Game) -> f32 {
    let mut pauses: Vec<_> = choices(player, so_far, 41)
        .iter()
        .map(|it| it.pause)
        .collect();
    pauses.sort();
    pauses[20].as_secs_f32()
}

#[test]
fn a_hard_choice_takes_longer_than_a_recapture_an_opening_move_or_a_scramble() {
    let player = Player::typical(1600);
    let hard = median_pause(&player, &timed(game(MIDDLEGAME), 520, 6));
    for easy in [
        timed(game(RECAPTURE), 520, 6),
        timed(game("1. e4 e5"), 600, 0),
        timed(game(MIDDLEGAME), 8, 6),
    ] {
        let easy = median_pause(&player, &easy);
        assert!(easy > 0.0 && hard > 1.5 * easy, "{hard} against {easy}");
    }
}

#[test]
fn a_copy_takes_its_players_pace() {
    let at_pace = |pace| {
        let played = PlayerGame {
            game: timed(game(MIDDLEGAME), 600 - 12 * pace, pace),
            side: Color::White,
        };
        let player = Player::new("A", 1600, Imitator::generic(1600), &vec![played; 20]);
        median_pause(&player, &timed(game(MIDDLEGAME), 520, 6))
    };
    assert!(at_pace(30) > 1.5 * at_pace(1));
}

#[test]
fn a_copy_opens_as_its_odds_say() {
    let carlsen = built_in("carlsen");
    let shares = Shares::of(&carlsen, &Game::default(), 60);
    for entry in &carlsen.imitator().policy(&Game::default())[..3] {
        let uci = entry.mv.to_uci(CastlingMode::Standard).to_string();
        shares.assert_near(&uci, entry.probability.into(), 0.18);
    }
    assert!(shares.moves().len() >= 3);
}

#[test]
fn every_kind_of_opponent_keeps_to_the_moves_allowed_and_moves_when_stopped() {
    let so_far = game(RECAPTURE);
    let only = [game(&format!("{RECAPTURE} 12. a3")).plies[22].mv];
    for name in [
        "tal",
        "prodigy",
        "old-reliable",
        "engine:2",
        "engine:10:human",
    ] {
        let (player, rng) = (built_in(name), &mut StdRng::seed_from_u64(1));
        let among = Constraints {
            only: &only,
            ..Constraints::default()
        };
        assert_eq!(
            player.choose_within(&so_far, among, rng).unwrap().mv,
            only[0],
            "{name}"
        );
        let stopped = Constraints {
            stop: Some(&AtomicBool::new(true)),
            ..Constraints::default()
        };
        assert!(
            player.choose_within(&so_far, stopped, rng).is_some(),
            "{name}"
        );
    }
}

#[test]
fn a_slow_clock_does_not_make_up_for_600_points() {
    let [slow, quick] = [(800, 1800, 30), (1400, 600, 0)].map(|(rating, initial, increment)| {
        let control = TimeControl::from_seconds(initial, increment).unwrap();
        Player::typical_with(rating, Imitator::generic(rating).usually_at(control))
    });
    let series = Series {
        first: &slow,
        second: &quick,
        opening: &Game::default(),
        control: None,
        seed: 1,
    };
    let mut score = SeriesScore::default();
    for index in 0..60 {
        score.add(index, &series.play(index, || true).unwrap());
    }
    assert!(score.share() < Some(0.35), "{score:?}");
}

#[test]
fn a_master_beats_a_beginner_with_either_colour() {
    let series = Series {
        control: None,
        first: &Player::typical(2400),
        second: &Player::typical(700),
        opening: &Game::default(),
        seed: 1,
    };
    let winners = [0, 1].map(|index| series.play(index, || true).unwrap().outcome().winner());
    assert_eq!(winners, [Some(Color::White), Some(Color::Black)]);
}
