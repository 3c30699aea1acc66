use copychess_chess::Game;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use sha2::{Digest, Sha256};
use shakmaty::Color;

use super::*;
use crate::{
    Imitator,
    testing::{game, knight_lover, model_of, uci},
};

fn model() -> PlayerModel {
    let mut games = knight_lover(6, 1);
    let pgn = r#"[White "Zoë \"Z\""] [FEN "r3k3/1P6/8/8/3p4/8/4P3/4K2R w Kq - 0 1"]
        1. e4 {[%clk 0:02:59.5]} dxe3 2. O-O {[%clk 0:02:50]} Ra7 3. b8=N *"#;
    games.push(PlayerGame {
        game: game(pgn),
        side: Color::Black,
    });
    model_of(&games)
}

#[test]
fn a_file_gives_back_the_games_the_card_and_the_same_odds() {
    let model = model();
    let read = PlayerModel::from_bytes(&model.to_bytes()).unwrap();
    assert_eq!((read.player(), read.rating()), ("Knight Lover", 1500));
    assert_eq!(
        (read.games(), read.likeness()),
        (model.games(), model.likeness())
    );
    assert!(!read.needs_retraining());
    let so_far = game("1. e4 c5 2. Nf3");
    assert_eq!(
        Imitator::of(&read, None).policy(&so_far),
        Imitator::of(&model, None).policy(&so_far)
    );
}

#[test]
fn each_kind_of_bad_file_is_named() {
    let bytes = model().to_bytes();
    let error = |bytes: &[u8]| PlayerModel::from_bytes(bytes).err();
    assert_eq!(error(b""), Some(ModelError::NotAModel));
    assert_eq!(error(b"[Event \"?\"]"), Some(ModelError::NotAModel));
    assert_eq!(
        error(&[&bytes[..8], &[7, 0, 0, 0], &bytes[12..]].concat()),
        Some(ModelError::Newer(7))
    );
    for place in (12..bytes.len()).step_by(bytes.len() / 40) {
        assert_eq!(error(&bytes[..place]), Some(ModelError::Damaged));
        let mut flipped = bytes.clone();
        flipped[place] ^= 4;
        assert_eq!(error(&flipped), Some(ModelError::Damaged));
    }
}

#[test]
fn a_model_outlives_its_base() {
    let mut old = model();
    old.header.base_fingerprint = [0; 32];
    old.header.weights.tuning = Some(Packed::of_change([1.0; 7]));
    let read = PlayerModel::from_bytes(&old.to_bytes()).unwrap();
    assert!(read.needs_retraining());
    assert_eq!(
        uci(&Imitator::of(&read, None).policy(&Game::default())[0]),
        "a2a3"
    );
    assert!(model_of(read.games()).to_bytes() == model().to_bytes());
}

#[test]
fn a_small_file_that_unpacks_past_a_limit_is_refused() {
    let model = model();
    // Not legal, so a game that got as far as being built would be called damaged.
    let refusal = |games: usize, plies: usize, tags: usize, tag_bytes: usize| {
        let value = "x".repeat(tag_bytes);
        let tags = vec![("A", value.as_str()); tags];
        let game = (
            true,
            tags,
            None::<&str>,
            vec![0_u16; plies],
            [0_u8; 0].as_slice(),
        );
        let games = sealed::compress(&vec![&game; games]);
        let file = sealed::seal(&MAGIC, FORMAT, &(&model.header, games, Some(&model.recipe)));
        PlayerModel::from_bytes(&file).err().unwrap()
    };
    assert_eq!(refusal(MAX_GAMES, 100, 30, 1), ModelError::Damaged);
    for (games, plies, tags, tag_bytes) in [
        (MAX_GAMES + 1, 1, 0, 0),
        (1, MAX_PLIES + 1, 0, 0),
        (MAX_GAMES, 101, 0, 0),
        (MAX_GAMES, 1, 31, 0),
        (1, 1, 513, 0),
        (MAX_BYTES >> 20, 1, 1, 1 << 20),
    ] {
        assert_eq!(refusal(games, plies, tags, tag_bytes), ModelError::TooLarge);
    }
}

#[test]
fn a_model_of_too_many_games_keeps_the_newest_and_opens() {
    let played = |pgn| PlayerGame {
        game: game(pgn),
        side: Color::White,
    };
    let mut games = vec![played("1. e4"); MAX_GAMES + 1];
    games[0] = played("1. d4");
    let Header {
        player,
        persona,
        likeness,
        weights,
        ..
    } = model().header;
    let model = PlayerModel::new(player, persona, games.clone(), None, likeness, weights);
    assert!(PlayerModel::from_bytes(&model.to_bytes()).unwrap().games() == &games[1..]);
}

/// Mangles the contents behind a valid checksum, and the games inside their compression.
#[test]
#[ignore = "a fuzzer, run by hand"]
fn fuzz_model_files() {
    let model = model();
    let rng = &mut StdRng::seed_from_u64(rand::random());
    let mangle = |bytes: &mut Vec<u8>, within: usize, rng: &mut StdRng| {
        for _ in 0..rng.random_range(1..4) {
            let place = rng.random_range(..within.min(bytes.len()));
            bytes[place] = if rng.random() { rng.random() } else { 0xff };
        }
    };
    let games =
        postcard::to_stdvec(&model.games.iter().map(StoredGame::new).collect::<Vec<_>>()).unwrap();
    for round in 0..20_000 {
        let mut games = games.clone();
        if round % 2 == 0 {
            mangle(&mut games, usize::MAX, rng);
        }
        let mut body = postcard::to_stdvec(&(
            &model.header,
            zstd::bulk::compress(&games, 1).unwrap(),
            Some(&model.recipe),
        ))
        .unwrap();
        if round % 2 == 1 {
            mangle(&mut body, 250, rng);
        }
        let bytes = [
            &MAGIC,
            &FORMAT.to_le_bytes()[..],
            &Sha256::digest(&body),
            &body,
        ]
        .concat();
        if let Ok(read) = PlayerModel::from_bytes(&bytes)
            && round % 10 < 2
        {
            let odds = Imitator::of(&read, None).policy(&game("1. e4 e5"));
            assert!((odds.iter().map(|entry| entry.probability).sum::<f32>() - 1.0).abs() < 1e-3);
        }
    }
}

#[test]
fn a_nemesis_from_before_recipes_is_told_by_its_games() {
    let subject = |pairs: &[(&str, &str)]| {
        let win = |(winner, loser): &(&str, &str)| PlayerGame {
            game: game(&format!(
                r#"[White "{winner}"] [Black "{loser}"] 1. e4 1-0"#
            )),
            side: Color::White,
        };
        RivalRecipe::inferred_from(&Vec::from_iter(pairs.iter().map(win))).subject
    };
    assert_eq!(
        subject(&[("Bo", "Otto"), ("Bo", "Otto")]),
        RivalSubject::Player
    );
    assert_eq!(
        subject(&[("Bo", "Otto"), ("Eva", "Otto")]),
        RivalSubject::Nemesis
    );
}

#[test]
fn a_player_with_no_games_is_a_typical_one_on_any_base() {
    let rating =
        copychess_games::RatingPool::new(copychess_games::RatingScale::Fide, None).rating(1900);
    let mut model = PlayerModel::typical("Ek, Bo".into(), rating);
    model.header.base_fingerprint = [0; 32];
    let read = PlayerModel::from_bytes(&model.to_bytes()).unwrap();
    assert_eq!(
        (read.own_rating(), read.rating()),
        (rating, rating.common())
    );
    assert!(!read.needs_retraining() && !read.is_rating_estimated());
    let so_far = game("1. e4 c5 2. Nf3");
    assert_eq!(
        Imitator::of(&read, None).policy(&so_far),
        Imitator::typical(rating).policy(&so_far)
    );
}
