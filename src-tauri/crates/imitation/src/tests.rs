use std::{collections::HashSet, ops::ControlFlow, time::Duration};

use copychess_chess::{Game, Ply};
use copychess_games::prelude::*;
use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};
use shakmaty::Position;

use crate::{
    testing::{game, knight_lover, uci},
    *,
};

#[test]
fn odds_are_a_distribution_over_the_legal_moves_however_odd_the_position() {
    let (imitator, rng) = (Imitator::generic(1500), &mut StdRng::seed_from_u64(1));
    let most_moves = game(r#"[FEN "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1"] *"#);
    for mut game in vec![Game::default(); 10].into_iter().chain([most_moves]) {
        while game.plies.len() < 300
            && let Some(&mv) = game.final_position().legal_moves().choose(rng)
        {
            game.plies.push(Ply::new(mv));
        }
        let answers = imitator.policy_by_ply(&game, None);
        assert_eq!(answers.len(), game.plies.len());
        for ((position, _), (_, odds)) in game.positions().zip(answers) {
            assert_eq!(
                HashSet::<_>::from_iter(odds.iter().map(|entry| entry.mv)),
                HashSet::from_iter(position.legal_moves())
            );
            let total: f32 = odds.iter().map(|entry| entry.probability).sum();
            assert!((total - 1.0).abs() < 1e-4, "{total} in {position:?}");
            assert!(odds.is_sorted_by(|a, b| a.probability >= b.probability));
        }
    }
}

#[test]
fn odds_use_the_past_and_nothing_else() {
    let imitator = Imitator::by_tags(Base::embedded());
    let before_bc4 = |result: &str, earlier: &str, rest: &str| {
        let pgn = format!(
            r#"[TimeControl "180+0"] [Result "{result}"] 1. e4 e5 2. Nf3 {{[%clk {earlier}]}} Nc6 {rest}"#
        );
        let (_, odds) = imitator.policy_by_ply(&game(&pgn), None).swap_remove(4);
        odds[0].probability
    };
    let reference = before_bc4("1-0", "0:02:58", "3. Bc4 {[%clk 0:02:55]} Nf6");
    let other_future = before_bc4(
        "0-1",
        "0:02:58",
        "3. a3 {[%clk 0:00:01] [%eval -3]} a6 4. h3",
    );
    assert!((reference - other_future).abs() < 1e-5);
    assert!((reference - before_bc4("1-0", "0:00:02", "3. Bc4 {[%clk 0:00:01]} Nf6")).abs() > 1e-3);
}

#[test]
fn the_base_plays_sense_and_more_of_it_at_a_higher_rating() {
    let threatened = game("1. e4 e5 2. Bc4 Nc6 3. Qh5");
    let is_mated = |entry: &&MoveProbability| {
        !["g7g6", "d8e7", "d8f6", "g8h6", "d7d5"].contains(&&*uci(entry))
    };
    let risk = |rating| {
        Imitator::generic(rating)
            .policy(&threatened)
            .iter()
            .filter(is_mated)
            .map(|entry| entry.probability)
            .sum::<f32>()
    };
    assert!(
        risk(2200) < 0.05 && risk(600) > 2.0 * risk(2200),
        "{} and {}",
        risk(600),
        risk(2200)
    );
    assert_eq!(
        uci(&Imitator::generic(1500).policy(&game("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6"))[0]),
        "h5f7"
    );
    assert_eq!(
        Imitator::generic(1500).policy(&game("1. f3 e5 2. g4 Qh4#")),
        []
    );
}

fn run(
    paths: Vec<std::path::PathBuf>,
    start: Option<Base>,
    positions: u64,
) -> Result<Base, BaseError> {
    let training = BaseTraining {
        paths,
        start,
        positions,
        time: Duration::MAX,
        rates: (1.0, 1.0),
        unrated: 1500,
        report_every: u64::MAX,
        seed: 1,
    };
    Ok(
        train_base(training, |report| ControlFlow::Break(report.base))?
            .break_value()
            .unwrap(),
    )
}

#[test]
fn base_training_learns_and_goes_on_from_its_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let pgn: String = knight_lover(100, 1)
        .iter()
        .map(|played| played.game.to_pgn())
        .collect();
    std::fs::write(folder.path().join("games.pgn"), pgn).unwrap();
    let unseen = knight_lover(15, 2);
    let loss = |base: &Base| {
        unseen
            .iter()
            .map(|played| {
                Imitator::by_tags(base)
                    .by_pattern()
                    .score(&played.game, Sample::default())
                    .loss
            })
            .sum::<f64>()
    };

    let first = run(vec![folder.path().into()], None, 2048).unwrap();
    let saved = Base::from_bytes(&first.to_bytes()).unwrap();
    assert!((loss(&saved) / loss(&first) - 1.0).abs() < 0.01);
    let second = run(vec![folder.path().into()], Some(saved), 10_240).unwrap();
    assert_eq!(second.positions_seen(), 12_288);
    assert!(
        loss(&second) < 0.8 * loss(&first),
        "{} after {}",
        loss(&second),
        loss(&first)
    );
}

#[test]
fn base_training_refuses_a_folder_without_games() {
    let folder = tempfile::tempdir().unwrap();
    assert!(matches!(
        run(vec![folder.path().into()], None, 1),
        Err(BaseError::NoGames)
    ));
    assert!(matches!(
        run(vec![folder.path().join("absent")], None, 1),
        Err(BaseError::Unreadable { .. })
    ));
}
