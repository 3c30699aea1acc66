//! Which scale a rating is on, and what it is worth on the others.

use copychess_chess::Game;
use copychess_games::{PlayerGame, Rating, RatingPool, RatingScale, Speed, prelude::*};
use shakmaty::Color;

use crate::support::game;

const FIDE: RatingPool = RatingPool::new(RatingScale::Fide, None);

#[test]
fn ratings_of_every_site_and_speed_meet_on_lichess_blitz() {
    for (site, control, date, tagged, common) in [
        (
            "https://lichess.org/abc",
            "180+2",
            "2024.01.01",
            "1755",
            Some(1755),
        ),
        ("lichess.org", "600+0", "2024.01.01", "1905", Some(1755)),
        ("lichess.org", "600+0", "2013.01.01", "1905", Some(1905)),
        ("Chess.com", "300", "2024.01.01", "1500", Some(1755)),
        ("Chess.com", "300", "2024.01.01", "1350", Some(1655)),
        ("Chess.com", "600", "2024.01.01", "1655", Some(1755)),
        ("Chess.com", "600", "2019.01.01", "1500", Some(1755)),
        ("Chess.com", "180", "2024.01.01", "300", Some(890)),
        ("Oslo NOR", "", "2024.01.01", "1740", Some(1755)),
        ("chess.com INT", "", "2024.01.01", "2800", Some(3060)),
        ("Oslo NOR", "", "2024.01.01", "0", None),
        ("Oslo NOR", "", "2024.01.01", "99999", None),
    ] {
        let tags = [
            ("Site", site),
            ("TimeControl", control),
            ("Date", date),
            ("BlackElo", tagged),
        ];
        assert_eq!(game(&tags).common_rating(Color::Black), common, "{tags:?}");
    }
}

#[test]
fn a_higher_rating_never_converts_to_a_lower_one() {
    for scale in [
        RatingScale::Lichess,
        RatingScale::ChessCom,
        RatingScale::Fide,
    ] {
        for speed in Speed::ALL.map(Some) {
            let common = |rating| RatingPool::new(scale, speed).rating(rating).common();
            assert!((0..=u16::MAX).map(common).is_sorted());
            assert!(common(2800) > common(2500));
        }
    }
}

#[test]
fn a_relayed_game_keeps_its_fide_ratings() {
    for tags in [
        &[(
            "Site",
            "https://lichess.org/broadcast/spring-cup/round-2/abcd/efgh",
        )][..],
        &[("Site", "https://lichess.org/study/abcd/efgh")],
        &[("Site", "lichess.org"), ("BroadcastName", "Spring Cup")],
        &[("Site", "Chess.com"), ("WhiteFideId", "70000001")],
        &[
            ("Site", "Oslo"),
            ("Link", "https://www.chess.com/events/spring-cup/01/a-b"),
        ],
    ] {
        assert_eq!(game(tags).rating_pool(), FIDE, "{tags:?}");
    }
}

#[test]
fn a_game_from_the_app_keeps_its_ratings_scale_through_pgn() {
    let mut played = game(&[
        ("Site", "CopyChess"),
        ("TimeControl", "900+10"),
        ("BlackElo", "1700"),
    ]);
    assert_eq!(played.common_rating(Color::Black), Some(1700));
    played.set_rating(Color::Black, FIDE.rating(2240));
    let read = Game::from_pgn(&played.to_pgn()).unwrap();
    assert_eq!(
        read.own_rating(Color::Black).unwrap().to_string(),
        "2240 FIDE"
    );
    assert_eq!(read.common_rating(Color::Black), Some(2404));
    assert_eq!(read.speed(), Some(Speed::Rapid));
}

#[test]
fn a_players_rating_is_on_the_scale_of_most_of_their_games() {
    let played = |site, rating| PlayerGame {
        game: game(&[
            ("Site", site),
            ("WhiteElo", rating),
            ("TimeControl", "600+5"),
        ]),
        side: Color::White,
    };
    let mut games = vec![
        played("Oslo", "2230"),
        played("Oslo", "2240"),
        played("Oslo", "2251"),
        played("lichess.org", "2500"),
    ];
    assert_eq!(Rating::of(&games), Some(FIDE.rating(2240)));
    games.drain(..3);
    assert_eq!(
        Rating::of(&games).unwrap().to_string(),
        "2500 Lichess rapid"
    );
    assert_eq!(Rating::of(&[played("Oslo", "-")]), None);
}

#[test]
fn a_rating_comes_back_from_the_common_scale() {
    for value in (1000..2900).step_by(7) {
        let back = FIDE.equivalent(FIDE.rating(value).common());
        assert!(back.value.abs_diff(value) <= 1, "{value}");
    }
}
