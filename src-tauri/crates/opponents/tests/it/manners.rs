use copychess_chess::Game;
use copychess_games::PlayerGame;
use copychess_imitation::Imitator;
use copychess_opponents::{
    Gesture, Player,
    manners::{BUCKETS, ResignDrawModel},
};
use shakmaty::Color;

use crate::{choices, from_fen, game};

/// White is a queen down.
const LOST: &str = "1. e4 e5 2. Qh5 Nc6 3. Qxf7+ Kxf7 4. Nf3 Nf6";
const DEAD_LEVEL: &str = "[FEN \"8/5k2/3b2p1/8/8/3B2P1/5K2/8 w - - 0 60\"]\n\n\
    60. Kf3 Kg7 61. Kg4 Kf6 62. Bc2 Bc7 *";

fn share(player: &Player, so_far: &Game, gesture: Gesture) -> f64 {
    let all = choices(player, so_far, 200);
    let made = all.iter().filter(|choice| choice.gesture == Some(gesture));
    made.count() as f64 / 200.0
}

/// Someone who had White in thirty copies of a game.
fn author_of(pgn: &str) -> Player {
    let played = PlayerGame {
        game: game(pgn),
        side: Color::White,
    };
    Player::new("A", 1600, Imitator::generic(1600), &vec![played; 30])
}

#[test]
fn a_copy_resigns_as_readily_as_its_player() {
    let resigns = |player: &Player| share(player, &game(LOST), Gesture::Resign);
    let quitter = resigns(&author_of(&format!("{LOST} 0-1")));
    let typical = resigns(&Player::typical(1600));
    let flagged =
        format!("[Termination \"Time forfeit\"]\n\n{LOST} 5. a3 a6 6. h3 h6 7. b3 b6 8. g3 g6 0-1");
    let fighter = resigns(&author_of(&flagged));
    assert!(
        quitter > 2.0 * typical && typical > fighter,
        "{quitter} {typical} {fighter}"
    );
}

#[test]
fn nobody_resigns_a_level_game_or_offers_a_draw_in_a_lost_one() {
    let quitter = author_of(&format!("{LOST} 0-1"));
    assert!(share(&quitter, &game(DEAD_LEVEL), Gesture::Resign) == 0.0);
    let peacemaker = author_of(&DEAD_LEVEL.replace('*', "1/2-1/2"));
    assert!(share(&peacemaker, &game(DEAD_LEVEL), Gesture::OfferDraw) > 0.05);
    assert!(share(&peacemaker, &game(LOST), Gesture::OfferDraw) == 0.0);
}

#[test]
fn tournament_players_agree_to_far_more_draws_than_online_ones() {
    let in_a_long_level_game = |site| {
        let played = PlayerGame {
            game: game(&format!("[Site \"{site}\"]\n\n1. e4 e5 1-0")),
            side: Color::White,
        };
        ResignDrawModel::of(2200, &[played]).0[BUCKETS - 2]
    };
    let [online, at_the_board] = ["lichess.org", "Hastings ENG"].map(in_a_long_level_game);
    assert!(at_the_board > 3.0 * online, "{at_the_board} {online}");
    assert_eq!(ResignDrawModel::of(2200, &[]).0[BUCKETS - 2], online);
}

#[test]
fn nobody_resigns_a_position_that_was_set_up() {
    let quitter = author_of(&format!("{LOST} 0-1"));
    let set_up =
        game("[FEN \"3qk3/8/8/8/8/8/PP6/K7 w - - 0 1\"]\n\n1. Kb1 Qe7 2. Ka1 Qf6 3. Kb1 Qe6 *");
    assert!(share(&quitter, &set_up, Gesture::Resign) == 0.0);
}

#[test]
fn a_draw_is_taken_when_lost_or_dead_level_and_refused_when_winning_or_fresh() {
    let player = Player::typical(1800);
    assert!(player.accepts_draw(&game(LOST), Color::White));
    assert!(player.accepts_draw(&game(DEAD_LEVEL), Color::Black));
    assert!(!player.accepts_draw(&game(LOST), Color::Black));
    assert!(!player.accepts_draw(&game("1. e4 e5"), Color::Black));
    let rook_up = from_fen("8/8/8/4k3/8/8/8/KR6 w - - 0 70");
    assert!(!player.accepts_draw(&rook_up, Color::White));
}

#[test]
fn a_game_that_was_cut_short_is_no_resignation_where_it_stops() {
    let manners = |tags: &str| {
        let played = PlayerGame {
            game: game(&format!("{tags} {LOST} 0-1")),
            side: Color::White,
        };
        ResignDrawModel::of(1600, &vec![played; 30]).0
    };
    let cut = manners(&format!("[CutAtPly \"{}\"]", game(LOST).plies.len()));
    assert!(
        manners("")
            .iter()
            .zip(cut)
            .any(|(whole, cut)| *whole > 2.0 * cut)
    );
}
