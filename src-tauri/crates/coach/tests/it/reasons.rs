use copychess_coach::{Grade, Retry, ReviewedMove, Reviewer};
use copychess_engine::Engine;
use copychess_games::position_of;
use shakmaty::{Chess, san::San};

use crate::{game, indifferent};

fn review(pgn: &str) -> Vec<ReviewedMove> {
    Reviewer::default()
        .review_by_tags(&game(pgn), indifferent)
        .unwrap()
        .moves
}

fn passes(position: &Chess, played: &str, better: &str, tried: &str) -> bool {
    let [played, better, tried] =
        [played, better, tried].map(|san| san.parse::<San>().unwrap().to_move(position).unwrap());
    Retry {
        position,
        played,
        better,
    }
    .judge(&mut Engine::built_in(), tried)
    .passed
}

#[test]
fn main_line_theory_is_no_error() {
    for line in [
        "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. b4 Bxb4 5. c3 Ba5 6. d4",
        "1. e4 Nf6 2. e5 Nd5 3. d4 d6 4. Nf3 g6",
        "1. d4 f5 2. g3 Nf6 3. Bg2 g6",
        "1. e4 e5 2. f4 exf4 3. Nf3 g5",
        "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 7. Bb3 O-O 8. c3 d5 9. exd5 Nxd5 10. Nxe5 Nxe5 11. Rxe5 c6",
        "1. d4 Nf6 2. c4 c5 3. d5 b5 4. cxb5 a6",
    ] {
        let errors: Vec<_> = review(line)
            .into_iter()
            .filter(|mv| mv.grade.is_error())
            .collect();
        assert!(errors.is_empty(), "{errors:?}");
    }
}

#[test]
fn a_name_does_not_excuse_a_blunder() {
    assert_eq!(review("1. f3 e5 2. g4 Qh4#")[2].grade, Grade::Blunder);
    assert!(
        review("1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Nbd7 5. cxd5 exd5 6. Nxd5 Nxd5 7. Bxd8 Bb4+")
            [10]
        .grade
        .is_error()
    );
}

#[test]
fn a_repetition_that_throws_a_win_away_is_named() {
    let moves =
        review("1. d4 e6 2. Nf3 Qg5 3. Nxg5 Nf6 4. Nf3 Ng8 5. Ng5 Nf6 6. Nf3 Ng8 7. Ng5 1/2-1/2");
    assert_eq!(moves[12].grade, Grade::Blunder);
    assert!(
        moves[12].why.starts_with("Allows a draw by repetition"),
        "{}",
        moves[12].why
    );
    assert!(
        moves[4..12].iter().all(|mv| mv.grade < Grade::Mistake),
        "{moves:?}"
    );
}

#[test]
fn what_is_lost_is_named_at_a_quiet_end() {
    let why = &review("1. e4 e5 2. Nf3 Nc6 3. d4 exd4 4. Nxd4 Bc5 5. Be3 Nf6")[9].why;
    assert!(
        why.contains("winning a") && !why.contains("trap") && !why.contains("pawn"),
        "{why}"
    );
    let why = &review("1. e4 e5 2. d4 d6 3. Bh6")[4].why;
    assert!(why.contains("xh6, winning a bishop"), "{why}");
    let retaken = &review("1. d4 d6 2. e4 e5 3. a4")[4].why;
    assert!(!retaken.contains("Misses"), "{retaken}");
}

#[test]
fn winning_material_at_once_is_no_sacrifice() {
    let moves =
        review("[FEN \"3r2k1/5ppp/3q4/8/8/3B4/4QPPP/3R2K1 w - - 0 20\"] 20. Bxh7+ Kxh7 21. Rxd6 *");
    assert!(!moves[0].why.contains("sacrifice"), "{}", moves[0].why);
}

#[test]
fn a_try_is_judged_between_the_better_move_and_the_one_played() {
    let position = &position_of("6k1/pp2bppp/8/8/8/5N2/PP3PPP/6K1 w - - 0 1").unwrap();
    assert!(passes(position, "Ng5", "Kf1", "Kf1") && passes(position, "Ng5", "Kf1", "g3"));
    assert!(!passes(position, "Ng5", "Kf1", "Ng5") && !passes(position, "Ng5", "Kf1", "Nh4"));
}

#[test]
fn a_lost_position_makes_no_drill() {
    let lost = review("[FEN \"3r2k1/1q3ppp/8/8/8/2N5/5PPP/6K1 w - - 0 1\"] 1. Na4 *");
    let level = review("[FEN \"3r2k1/5ppp/8/8/8/8/5PPP/2R3K1 w - - 0 1\"] 1. Rc7 *");
    let is_drill = |moves: &[ReviewedMove]| moves[0].error.as_ref().unwrap().is_drill;
    assert!(!is_drill(&lost) && is_drill(&level));
}
