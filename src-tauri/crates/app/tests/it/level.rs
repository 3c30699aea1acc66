//! The coach's estimates that rest on the real base network, which its own tests do without.

use std::ops::ControlFlow;

use copychess_chess::{Game, Ply};
use copychess_coach::{Cancelled, PlayedLike, SkillLevel, StyleProfile, style::Field};
use copychess_games::{PlayerGame, RatingPool, prelude::*};
use copychess_imitation::Imitator;
use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};
use shakmaty::Color;

const THEORY: &str = "1. d4 Nf6 2. c4 e6 3. Nc3 Bb4 4. Qc2 O-O 5. a3 Bxc3+ 6. Qxc3 b6 7. Bg5 Bb7 8. e3 d6 9. f3 Nbd7 10. Bd3 c5 *";
const CHAOS: &str = "1. e4 e5 2. Qh5 a5 3. Qxe5+ Qe7 4. Qxc7 Ra6 5. Qxc8+ Qd8 6. Qxb8 h5 7. h4 Rah6 8. a4 f6 9. Ra3 g5 10. Qxb7 Ke7 *";

fn game(pgn: &str) -> Game {
    Game::from_pgn(pgn).unwrap()
}

fn by_board(game: &Game, plies: usize) -> SkillLevel {
    SkillLevel::by_board(game, plies, Imitator::generic_by_pattern)
}

#[test]
fn both_methods_tell_theory_from_chaos() {
    for method in [SkillLevel::by_ngrams, by_board] {
        let (strong, weak) = (method(&game(THEORY), 100), method(&game(CHAOS), 100));
        assert!(strong.level >= 5 && weak.level <= 2, "{strong:?} {weak:?}");
        assert!(
            weak.range.0 < weak.rating
                && weak.rating < weak.range.1
                && weak.range.1 < strong.rating
        );
    }
}

#[test]
fn both_methods_rate_a_game_over_the_board_on_fides_scale() {
    let played = game(&format!("[Site \"Hastings\"]\n\n{THEORY}"));
    for method in [SkillLevel::by_ngrams, by_board] {
        let [rating, low, high] = method(&played, 100).fide.unwrap();
        assert!(
            (1900..2500).contains(&rating) && high - low > 300,
            "{low} {rating} {high}"
        );
    }
}

#[test]
fn nothing_counts_but_the_moves_asked_for() {
    let tagged = game(&format!(
        "[Site \"lichess.org\"]\n[WhiteElo \"2500\"]\n[BlackElo \"2500\"]\n[TimeControl \"60+0\"]\n\n{CHAOS}"
    ));
    for method in [SkillLevel::by_ngrams, by_board] {
        assert_eq!(
            method(&tagged, 4).odds,
            method(&game("1. e4 e5 2. Qh5 a5 *"), 100).odds
        );
    }
}

#[test]
fn a_level_expects_the_moves_of_its_players() {
    let opening = game(THEORY);
    let expected = SkillLevel::by_ngrams(&opening, 100).expected_moves(&opening, 9);
    assert_eq!(
        (expected.len(), expected[0].0.text.as_str()),
        (3, "5... Bxc3+")
    );
}

#[test]
fn few_moves_give_a_wide_range_or_none() {
    let blank = by_board(&Game::default(), 100);
    assert!(
        blank.plies == 0 && blank.range.1 - blank.range.0 > 900,
        "{blank:?}"
    );
    let played_like = |pgn| PlayedLike::of(&game(pgn), Imitator::generic_by_pattern);
    assert!(played_like("1. e4 e5 *").0.white.is_none());
    assert_eq!(played_like(THEORY).0.black.unwrap().plies, 10);
}

#[test]
fn a_classical_game_over_the_board_is_rated_on_fides_scale() {
    let [board, blitz] = ["Open", "Blitz"].map(|event| {
        by_board(
            &game(&format!("[Site \"Oslo\"] [Event \"{event}\"] {THEORY}")),
            100,
        )
    });
    let [rating, low, high] = board.fide.unwrap();
    assert!(
        1500 < low && low < rating && rating < high && high < 2800,
        "{board:?}"
    );
    assert!(blitz.fide.is_none());
}

#[test]
fn a_typical_players_opening_accuracy_is_near_the_norm() {
    let (imitator, rng) = (Imitator::generic(1500), &mut StdRng::seed_from_u64(1));
    let opening = |number: usize| {
        let mut game = Game::default();
        while game.plies.len() < 24
            && let Ok(drawn) = imitator
                .policy(&game)
                .choose_weighted(rng, |entry| entry.probability)
        {
            game.plies.push(Ply::new(drawn.mv));
        }
        let side = Color::from_white(number.is_multiple_of(2));
        PlayerGame { game, side }
    };
    let games: Vec<_> = (0..60).map(opening).collect();
    let rating = RatingPool::COMMON.rating(1500);
    let profile = StyleProfile::of(
        "Ada",
        rating,
        &games,
        &|_| Ok::<_, Cancelled>(Vec::new()),
        &mut |_| ControlFlow::Continue(()),
    )
    .unwrap();
    let row = profile
        .traits
        .iter()
        .find(|row| row.about.id == "openingAccuracy");
    let (found, norm) = (
        row.unwrap().reading.value,
        Field::Blitz.norms().0["openingAccuracy"].typical(1500),
    );
    assert!((found - norm).abs() < 0.04, "{found} against {norm}");
}
