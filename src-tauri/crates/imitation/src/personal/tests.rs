use copychess_chess::Game;
use copychess_games::PlayerGame;
use shakmaty::Color;

use crate::{
    Imitator, Sample, Score, TrainError, Training, draft,
    maia::tests::random_prior,
    testing::{Recorder, game, knight_lover, model_of, training, uci},
    train, typical_rating,
};

fn score(imitator: &Imitator, games: &[PlayerGame]) -> Score {
    games
        .iter()
        .map(|played| {
            imitator.score(
                &played.game,
                Sample {
                    side: Some(played.side),
                    from_ply: 10,
                },
            )
        })
        .sum()
}

#[test]
fn a_model_learns_an_opening_and_a_taste_that_shows_in_new_games() {
    let mut recorder = Recorder::default();
    let model = train(training(&knight_lover(60, 1)), &mut recorder).unwrap();
    let imitator = Imitator::of(&model, None);
    let first = imitator.policy(&Game::default())[0];
    assert_eq!(uci(&first), "a2a3");
    assert!(first.probability > 0.8);

    let new_games = knight_lover(30, 2);
    let (own, generic) = (
        score(&imitator, &new_games),
        score(&Imitator::generic(1500), &new_games),
    );
    assert!(
        own.loss < generic.loss * 0.95,
        "{own:?} against {generic:?}"
    );

    let likeness = model.likeness().unwrap();
    assert_eq!((likeness.games, likeness.opening.positions), (12, 60));
    assert!(likeness.all.gain.value > 0.0);
    let errors = likeness.errors.unwrap();
    assert!(
        errors.positions == likeness.all.positions && (0.4..1.5).contains(&errors.ratio.value),
        "{errors:?}"
    );
    assert!(recorder.fractions.is_sorted() && recorder.fractions.last() == Some(&1.0));
}

#[test]
fn the_card_scores_games_that_the_model_had_not_seen() {
    // Only the held-back game opens 1. h4, so the scored model cannot know it, and the final one does.
    let mut games = vec![
        PlayerGame {
            game: game("1. e4"),
            side: Color::White
        };
        4
    ];
    games.push(PlayerGame {
        game: game("1. h4"),
        side: Color::White,
    });
    let model = model_of(&games);
    let card = model.likeness().unwrap();
    assert_eq!(
        (card.all.positions, card.all.model.value, card.leans_on_base),
        (1, 0.0, true)
    );
    assert_eq!(
        uci(&Imitator::of(&model, None).policy(&Game::default())[1]),
        "h2h4"
    );
}

#[test]
fn recent_games_outweigh_old_ones() {
    let opening = |pgn, count| {
        vec![
            PlayerGame {
                game: game(pgn),
                side: Color::White
            };
            count
        ]
    };
    let model = model_of(&[opening("1. e4", 60), opening("1. b3", 15)].concat());
    assert_eq!(
        uci(&Imitator::of(&model, None).policy(&Game::default())[0]),
        "b2b3"
    );
}

#[test]
fn a_resumed_run_ends_in_the_same_model_as_an_unbroken_one() {
    let games = knight_lover(40, 3);
    let mut unbroken = Recorder::default();
    let expected = train(training(&games), &mut unbroken).unwrap().to_bytes();
    for checkpoint in unbroken
        .checkpoints
        .iter()
        .cloned()
        .chain([b"torn".to_vec()])
    {
        let resumed = Training {
            checkpoint: Some(checkpoint),
            ..training(&games)
        };
        assert!(train(resumed, &mut Recorder::default()).unwrap().to_bytes() == expected);
    }

    let of_other_games = Training {
        checkpoint: unbroken.checkpoints.pop(),
        ..training(&games[..10])
    };
    assert!(
        train(of_other_games, &mut Recorder::default())
            .unwrap()
            .to_bytes()
            == model_of(&games[..10]).to_bytes()
    );
}

#[test]
fn a_run_can_be_cancelled() {
    let mut recorder = Recorder {
        stop_after: Some(0),
        ..Recorder::default()
    };
    assert!(matches!(
        train(training(&knight_lover(5, 4)), &mut recorder),
        Err(TrainError::Cancelled)
    ));
}

#[test]
fn one_game_is_enough_but_one_without_a_move_of_the_players_does_not_count() {
    let of = |side| PlayerGame {
        game: game("1. e4"),
        side,
    };
    let model = model_of(&[of(Color::White), of(Color::Black)]);
    assert_eq!((model.games().len(), model.likeness()), (1, None));
    let refusal = draft("A".into(), vec![of(Color::Black)]);
    assert!(matches!(refusal, Err(TrainError::NoGames)));
}

#[test]
fn a_draft_knows_the_openings_and_has_no_card() {
    let model = draft("A".into(), knight_lover(12, 1)).unwrap();
    let first = Imitator::of(&model, None).policy(&Game::default())[0];
    assert_eq!((uci(&first).as_str(), model.likeness()), ("a2a3", None));
}

#[test]
fn a_stopped_run_keeps_its_calculations_and_its_progress() {
    let mut games = knight_lover(12, 8);
    for played in &mut games {
        played.game.plies.truncate(14);
        played.game.tags.set("Site", "Oslo NOR");
    }
    let mut stopped = Recorder {
        stop_after: Some(2),
        ..Recorder::default()
    };
    assert!(train(training(&games), &mut stopped).is_err());
    let (mut resumed, mut unbroken) = (Recorder::default(), Recorder::default());
    let again = Training {
        checkpoint: stopped.checkpoints.pop(),
        ..training(&games)
    };
    let models = [
        train(again, &mut resumed),
        train(training(&games), &mut unbroken),
    ];
    let [again, whole] = models.map(|model| model.unwrap().to_bytes());
    assert!(again == whole);
    assert!(resumed.fractions[0] > 0.3, "{:?}", resumed.fractions);
    assert_eq!(resumed.checkpoints.len(), unbroken.checkpoints.len() - 2);
}

#[test]
fn a_model_tuned_with_a_prior_uses_it_and_plays_without_it() {
    let prior = random_prior();
    let with_prior = Training {
        prior: Some(prior.clone()),
        ..training(&knight_lover(24, 6))
    };
    let model = train(with_prior, &mut Recorder::default()).unwrap();
    assert_eq!(model.prior(), Some(prior.id()));

    let so_far = game("1. e4 d5 2. exd5 Qxd5 3. Qf3 Bg4 4. Qxd5 Nf6 5. Qe5 Nc6 6. Qxf6");
    let (with, without) = (
        Imitator::of(&model, Some(prior)).policy(&so_far),
        Imitator::of(&model, None).policy(&so_far),
    );
    assert_ne!(with, without);
    assert!(without[0].mv.is_capture());
}

#[test]
fn a_rating_comes_from_the_newest_tags_or_else_from_the_moves() {
    let mut games = knight_lover(70, 7);
    for played in &mut games[40..] {
        played
            .game
            .tags
            .set(played.side.fold_wb("WhiteElo", "BlackElo"), "1800");
    }
    assert_eq!(typical_rating(&games), 1800);

    let unrated = |pgn| {
        vec![PlayerGame {
            game: game(pgn),
            side: Color::White,
        }]
    };
    let careless = typical_rating(&unrated(
        "1. h4 e5 2. Rh3 d5 3. a4 Bxh3 4. Ra3 Bxa3 5. f3 Qxh4+",
    ));
    let booked = typical_rating(&unrated(
        "1. d4 Nf6 2. c4 e6 3. Nf3 b6 4. g3 Ba6 5. b3 Bb4+ 6. Bd2 Be7 7. Bg2 c6 8. Bc3",
    ));
    assert!(careless <= 1100 && booked >= 2300, "{careless}, {booked}");
}

#[test]
fn given_moves_enter_neither_the_book_nor_the_card() {
    let five_of = |pgn| {
        let (game, side) = (game(pgn), Color::White);
        vec![PlayerGame { game, side }; 5]
    };
    let taken_over = five_of(r#"[GivenPlies "2"] 1. h4 e5 2. a3"#);
    let model = model_of(&taken_over);
    let imitator = Imitator::of(&model, None);
    let in_book = taken_over[0].game.positions().map(|(at, ply)| {
        imitator
            .precedent(&at, ply.mv)
            .map(|it| (it.games, it.newest))
    });
    assert_eq!(Vec::from_iter(in_book), [None, None, Some((5, 4))]);
    assert_eq!(model.likeness().unwrap().all.positions, 1);

    let all_given = training(&five_of(r#"[GivenPlies "1"] 1. h4 e5"#));
    let refusal = train(all_given, &mut Recorder::default());
    assert!(matches!(refusal, Err(TrainError::NoGames)));
}
