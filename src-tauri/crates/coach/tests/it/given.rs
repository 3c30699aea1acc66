//! Moves that the players did not choose, and games that they did not play, count for nothing.

use copychess_chess::Game;
use copychess_coach::{
    Cancelled, Grade, Openings, PlayedLike, Reviewer, SkillLevel, StyleProfile, accuracy_by_side,
};
use shakmaty::Color;

use crate::{game, games, go_on, indifferent};

/// Black's first two moves are terrible.
const MOVES: &str = "1. e4 f6 2. d4 g5 3. Nc3 h5 4. Be3 e6 5. Qd2 d5 6. O-O-O c6 7. f3 Bd6 \
    8. g3 Ne7 9. Bg2 Nd7 *";

fn given(plies: usize) -> String {
    format!("[GivenPlies \"{plies}\"] {MOVES}")
}

#[test]
fn a_review_grades_only_the_moves_that_were_chosen() {
    let reviewer = Reviewer {
        engine: None,
        tablebases: None,
        nodes: 1_000,
    };
    let [whole, taken_over] = [0, 5].map(|n| {
        reviewer
            .review_by_tags(&game(&given(n)), indifferent)
            .unwrap()
    });
    assert_eq!(whole.moves[3].grade, Grade::Blunder);
    let is_given = |ply: usize| taken_over.moves[ply].grade == Grade::Given;
    assert!((0..5).all(is_given) && !(5..18).any(is_given));
    assert!(taken_over.moves[3].error.is_none() && taken_over.moves[3].loss == 0.0);
    assert_eq!(taken_over.sides.both().map(|side| side.moves), [6, 7]);
    assert!(taken_over.sides.black.accuracy > whole.sides.black.accuracy);
    assert!(taken_over.to_string().contains("up to 3. Nc3 were given"));
    assert!(
        taken_over.annotations().added_to(&game(&given(5))).plies[3]
            .annotation
            .is_none()
    );
    assert_eq!(accuracy_by_side(&game(&given(17))).white, None);
}

#[test]
fn style_and_repertoire_leave_out_given_moves_and_forfeits() {
    let own = games(
        Color::Black,
        &[(1, &given(6)), (1, &given(18)), (3, "[White \"A\"] 0-1")],
    );
    let profile = StyleProfile::of(
        "Ada",
        copychess_games::RatingPool::COMMON.rating(1500),
        &own,
        &|_| Ok::<_, Cancelled>(Vec::new()),
        &mut go_on,
    )
    .unwrap();
    let pawn_play = profile.traits.iter().find(|row| row.about.id == "pawnPlay");
    let reading = &pawn_play.unwrap().reading;
    assert_eq!((profile.games, reading.sample, reading.value), (1, 6, 0.5));

    assert!(profile.axes.iter().all(|axis| !axis.measured));
    let game = &own[0].game;
    let repertoire = Openings::of(&own, Color::Black);
    let counts = game
        .positions()
        .map(|(at, ply)| repertoire.frequency(&at, ply.mv).0);
    assert_eq!(Vec::from_iter(counts.take(8)), [0, 0, 0, 0, 0, 0, 1, 1]);
}

#[test]
fn a_level_rests_on_the_moves_that_were_chosen() {
    let by_board = |game: &Game, plies| SkillLevel::by_board(game, plies, indifferent);
    for method in [SkillLevel::by_ngrams, by_board] {
        assert_eq!(method(&game(&given(6)), 100).plies, 12);
        assert_eq!(
            method(&game(&given(18)), 100).odds,
            method(&Game::default(), 100).odds
        );
    }
    assert_eq!(
        PlayedLike::of(&game(&given(2)), indifferent)
            .0
            .white
            .unwrap()
            .plies,
        8
    );
    assert!(
        PlayedLike::of(&game(&given(6)), indifferent)
            .0
            .white
            .is_none()
    );
}
