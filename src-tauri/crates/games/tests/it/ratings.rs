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
fn a_rating_is_read_as_people_write_it() {
    for (site, tag, value, expected) in [
        ("Oslo", "WhiteElo", "1820 (FIDE)", "1820 FIDE"),
        ("Oslo", "WhiteElo", "FIDE 1820", "1820 FIDE"),
        ("Oslo", "WhiteElo", "1820K", "1820 FIDE"),
        ("Oslo", "WhiteElo", "1820-45", "1820 FIDE"),
        ("Oslo", "WhiteUSCF", "1820/12", "1820 FIDE"),
        ("Oslo", "WhiteDWZ", "1820", "1820 FIDE"),
        ("Oslo", "WhiteElo", "1820 (lichess)", "1820 Lichess"),
        ("lichess.org", "WhiteElo", "1820 (FIDE)", "1820 FIDE"),
        ("Leeds", "WhiteElo", "165", "1937 FIDE"),
        ("?", "WhiteECF", "96A", "1420 FIDE"),
        ("Leeds", "White", "Ek, Bo (165)", "1937 FIDE"),
        ("Boise", "WhiteUSCF", "165", "165 FIDE"),
        ("Chess.com", "WhiteElo", "165", "165 Chess.com"),
        ("Oslo", "WhiteElo", "-", "none"),
        ("Oslo", "WhiteElo", "-1820", "none"),
        ("Oslo", "WhiteElo", "unrated", "none"),
    ] {
        let rating = game(&[("Site", site), (tag, value)]).own_rating(Color::White);
        assert_eq!(
            rating.map_or("none".into(), |it| it.to_string()),
            expected,
            "{value}"
        );
    }
    let both = game(&[
        ("WhiteElo", "0"),
        ("WhiteUSCF", "1700"),
        ("BlackElo", "1900"),
        ("BlackUSCF", "2000"),
    ]);
    assert_eq!(
        [Color::White, Color::Black].map(|side| both.rating(side)),
        [Some(1700), Some(1900)]
    );
}

#[test]
fn an_unrated_player_is_estimated_from_their_opponents_and_results() {
    let estimate = |results: &[&str], opponent, by_moves| {
        let played = |result| PlayerGame {
            game: game(&[("Site", "Oslo"), ("BlackElo", opponent), ("Result", result)]),
            side: Color::White,
        };
        Rating::estimate(
            &Vec::from_iter(results.iter().copied().map(played)),
            by_moves,
        )
    };
    let value = |results, by_moves| estimate(results, "1900", by_moves).unwrap().value;
    let even = ["1-0", "0-1", "1/2-1/2", "1/2-1/2", "1-0", "0-1"];
    assert_eq!(estimate(&even, "1900", None), Some(FIDE.rating(1900)));
    assert_eq!(value(&["*"; 6], None), 1900);
    assert!((1800..1900).contains(&value(&even, Some(1100))));
    assert!((2050..2300).contains(&value(&["1-0"; 6], None)));
    assert!((1500..1750).contains(&value(&["0-1"; 6], None)));
    assert_eq!(estimate(&even, "?", Some(1100)), None);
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
        &[(
            "Link",
            "https://www.chess.com/analysis/library/abcd?tab=analysis",
        )],
        &[
            ("Site", "Oslo"),
            (
                "Link",
                "https://www.chess.com/analysis/game/pgn/abcd/analysis",
            ),
        ],
        &[("Site", "https://lichess.org/analysis")],
        &[("Site", "playchess.com")],
        &[
            ("Site", "Oslo"),
            ("Link", "https://www.chess.com/events/spring-cup/01/a-b"),
        ],
    ] {
        assert_eq!(game(tags).rating_pool(), FIDE, "{tags:?}");
    }
}

#[test]
fn a_game_played_on_chess_com_stays_its_own_on_the_analysis_board() {
    for link in [
        "https://www.chess.com/analysis/game/live/1/review",
        "https://www.chess.com/game/1",
    ] {
        assert_eq!(
            game(&[("Link", link)]).rating_scale(),
            RatingScale::ChessCom
        );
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
