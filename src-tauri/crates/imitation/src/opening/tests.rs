use copychess_chess::{Game, PositionKey};
use copychess_games::{PlayerGame, RatingPool, RatingScale};
use shakmaty::Color;

use super::own::OwnBook;
use crate::{
    Imitator, draft,
    testing::{game, uci},
};

const TAGS: &str = r#"[Site "Oslo NOR"] [WhiteElo "2100"] [BlackElo "2100"]"#;

fn with_white(year: u16, moves: &str) -> PlayerGame {
    PlayerGame {
        game: game(&format!(r#"{TAGS} [Date "{year}.05.01"] {moves}"#)),
        side: Color::White,
    }
}

fn copy(games: &[PlayerGame]) -> Imitator {
    Imitator::of(&draft("A".into(), games.to_vec()).unwrap(), None)
}

fn odds(imitator: &Imitator, moves: &str, wanted: &str) -> f32 {
    let policy = imitator.policy(&match moves {
        "" => Game::default(),
        _ => game(moves),
    });
    let found = policy.iter().find(|entry| uci(entry) == wanted);
    found.unwrap().probability
}

#[test]
fn a_rare_move_that_is_always_played_is_expected_nine_times_in_ten() {
    let odds = odds(&copy(&vec![with_white(2022, "1. b4"); 50]), "", "b2b4");
    assert!(odds > 0.9, "{odds}");
}

#[test]
fn a_player_with_no_games_in_a_line_knows_its_theory() {
    let marshall_gambit =
        "1. d4 d5 2. c4 e6 3. Nc3 c6 4. e4 dxe4 5. Nxe4 Bb4+ 6. Bd2 Qxd4 7. Bxb4 Qxe4+";
    let typical = || Imitator::typical(RatingPool::new(RatingScale::Fide, None).rating(2100));
    let [with, without] =
        [typical(), typical().without_books()].map(|who| odds(&who, marshall_gambit, "f1e2"));
    assert!(
        with > 0.6 && with > 1.5 * without,
        "{with} against {without}"
    );
}

#[test]
fn a_game_fades_with_the_years() {
    let games = |year| {
        [
            vec![with_white(year, "1. e4"); 6],
            vec![with_white(2022, "1. c4"); 2],
        ]
    };
    let [old, recent] = [2014, 2022].map(|year| odds(&copy(&games(year).concat()), "", "e2e4"));
    assert!(old < 0.8 * recent, "{old} against {recent}");
}

#[test]
fn a_new_system_carries_to_a_defence_that_has_not_been_met() {
    let defences = [
        "1. d4 Nf6 2. c4 e6 3. Nf3 d5",
        "1. d4 d5 2. c4 e6 3. Nf3 Nf6",
        "1. d4 Nf6 2. c4 g6 3. Nf3 Bg7",
    ];
    let system = |year, mv: &str| {
        defences
            .repeat(2)
            .into_iter()
            .map(|it| with_white(year, &format!("{it} 4. {mv}")))
            .collect::<Vec<_>>()
    };
    let slav = "1. d4 d5 2. c4 c6 3. Nf3 Nf6";
    let [taken_up, given_up] = [["Nc3", "g3"], ["g3", "Nc3"]].map(|[old, new]| {
        odds(
            &copy(&[system(2017, old), system(2022, new)].concat()),
            slav,
            "g2g3",
        )
    });
    assert!(
        taken_up > 0.15 && taken_up > 2.0 * given_up,
        "{taken_up} against {given_up}"
    );
}

#[test]
fn a_move_teaches_less_each_time_that_it_is_repeated() {
    let sample_weight = |pgn, times| {
        let Game { start, plies, .. } = game(pgn);
        let book = OwnBook::of(&vec![with_white(2022, "1. e4"); times]);
        book.sample_weight(PositionKey::of(&start), plies[0].mv, 0.4)
    };
    assert_eq!(
        [sample_weight("1. e4", 0), sample_weight("1. d4", 50)],
        [1.0; 2]
    );
    assert!((0.3..0.5).contains(&sample_weight("1. e4", 1)));
    assert!(sample_weight("1. e4", 50) < 0.15);
}
