use std::time::Duration;

use copychess_chess::{BoardEnding, Game, Ply};
use copychess_engine::{Analyst, Limit};
use copychess_games::PlayerGame;
use copychess_imitation::Imitator;
use copychess_opponents::{Legend, Player, Series};
use rand::{SeedableRng, rngs::StdRng};
use shakmaty::Color;

use crate::{Shares, built_in, choices, from_fen, game};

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
        let player = Player::copy("A", 1600, Imitator::generic(1600), &vec![played; 20]);
        median_pause(&player, &timed(game(MIDDLEGAME), 520, 6))
    };
    assert!(at_pace(30) > 1.5 * at_pace(1));
}

#[test]
fn a_copy_opens_in_its_players_proportions() {
    let model = Legend::Carlsen.model();
    let as_white = model.games().iter().filter(|it| it.side == Color::White);
    let firsts: Vec<_> = as_white.map(|it| it.game.plies[0].mv.to()).collect();
    let shares = Shares::of(&built_in("carlsen"), &Game::default(), 400);
    for (uci, square) in [("e2e4", "e4"), ("d2d4", "d4"), ("c2c4", "c4")] {
        let count = firsts.iter().filter(|to| to.to_string() == square).count();
        shares.assert_near(uci, count as f64 / firsts.len() as f64, 0.1);
    }
}

#[test]
fn a_club_player_mates_with_a_queen_or_a_rook() {
    let (player, rng) = (Player::typical(1200), &mut StdRng::seed_from_u64(1));
    let mut defender = Analyst::built_in();
    for fen in [
        "8/8/8/4k3/8/8/8/KQ6 w - - 0 1",
        "8/8/8/4k3/8/8/8/KR6 w - - 0 1",
    ] {
        let mut ending = from_fen(fen);
        while ending.board_ending().is_none() {
            let mv = match ending.plies.len() % 2 {
                0 => player.choose(&ending, rng).unwrap().mv,
                _ => defender.best_move(&ending, Limit::nodes(5_000)).unwrap(),
            };
            ending.plies.push(Ply::new(mv));
        }
        assert_eq!(ending.board_ending(), Some(BoardEnding::Checkmate), "{fen}");
    }
}

#[test]
fn a_master_beats_a_beginner_with_either_colour() {
    let series = Series {
        first: &Player::typical(2400),
        second: &Player::typical(700),
        opening: &Game::default(),
        seed: 1,
    };
    let winners = [0, 1].map(|index| series.play(index, || true).unwrap().outcome().winner());
    assert_eq!(winners, [Some(Color::White), Some(Color::Black)]);
}
