//! What the tags say: ratings, speeds, dates and whether a game is a duplicate.

use copychess_games::{Duplicates, Game, GameDate, GameFilter, RatingScale, Speed};
use shakmaty::Color;

use crate::support::game;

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
            assert!(
                (0..=u16::MAX)
                    .map(|rating| scale.to_common(rating, speed))
                    .is_sorted()
            );
            assert!(scale.to_common(2800, speed) > scale.to_common(2500, speed));
        }
    }
}

#[test]
fn time_controls_give_a_clock_and_a_speed() {
    for (site, tag, clock, speed) in [
        (
            "lichess.org",
            "15+0",
            Some("15+0"),
            Some(Speed::UltraBullet),
        ),
        ("lichess.org", "120+1", Some("120+1"), Some(Speed::Bullet)),
        ("lichess.org", "300+5", Some("300+5"), Some(Speed::Rapid)),
        ("Chess.com", "300+5", Some("300+5"), Some(Speed::Blitz)),
        ("lichess.org", "-", None, Some(Speed::Correspondence)),
        ("Chess.com", "1/86400", None, Some(Speed::Correspondence)),
        (
            "Oslo",
            "40/5400+30:1800+30",
            Some("5400+30"),
            Some(Speed::Classical),
        ),
        ("Oslo", "-", None, None),
        ("Oslo", "NaN+inf", None, None),
    ] {
        let game = game(&[("Site", site), ("TimeControl", tag)]);
        assert_eq!(
            game.time_control().map(|c| c.to_string()).as_deref(),
            clock,
            "{tag}"
        );
        assert_eq!(game.speed(), speed, "{tag}");
    }
    assert_eq!(
        game(&[("Event", "World Blitz 2019")]).speed(),
        Some(Speed::Blitz)
    );
}

#[test]
fn a_date_keeps_only_what_is_certain() {
    for (tag, date) in [
        ("2024.03.09", Some("2024-03-09 07:05:00")),
        ("2024-3-9", Some("2024-03-09 07:05:00")),
        ("09.03.2024", Some("2024-03-09 07:05:00")),
        ("3/19/2024", Some("2024-03-19 07:05:00")),
        ("19/3/2024", Some("2024-03-19 07:05:00")),
        ("09/03/2024", Some("2024")),
        ("2023.02.29", Some("2023-02")),
        ("1955.??.04", Some("1955")),
        ("????.??.??", None),
    ] {
        let read = game(&[("Date", tag), ("UTCTime", "07:05:00")]).date();
        assert_eq!(read, date.map(|date| date.parse().unwrap()), "{tag}");
        assert_eq!(read.map(|date| date.to_string()).as_deref(), date);
    }
    for typed in ["", "24", "2024-13", "2024-02-30", "2024-01-01 25:00"] {
        assert!(typed.parse::<GameDate>().is_err(), "{typed}");
    }
}

#[test]
fn a_filter_takes_in_the_whole_of_its_first_and_last_dates() {
    let json = r#"{"speeds":["classical"],"since":"2020-06","until":"2021"}"#;
    let filter: GameFilter = serde_json::from_str(json).unwrap();
    assert_eq!(serde_json::to_string(&filter).unwrap(), json);
    let accepts =
        |date, control| filter.accepts(&game(&[("Date", date), ("TimeControl", control)]));
    assert!(
        ["2020.06.01", "2020.??.??", "2021.12.31"]
            .iter()
            .all(|date| accepts(date, "?"))
    );
    assert!(
        !["2020.05.31", "2022.01.01", "?"]
            .iter()
            .any(|date| accepts(date, "?"))
    );
    assert!(!accepts("2021.01.01", "180+2"));
    assert!(GameFilter::default().accepts(&Game::default()));
}

#[test]
fn a_duplicate_is_the_same_game_however_it_was_written() {
    let with = |name, value| {
        let mut game = game(&[
            ("White", "Lund, Maria"),
            ("Black", "Bo"),
            ("Date", "2024.03.09"),
        ]);
        game.tags.set(name, value);
        game
    };
    let mut duplicates = Duplicates::default();
    assert!(duplicates.is_new(&with("Event", "Open")));
    assert!(!duplicates.is_new(&with("White", "Lund,M")));
    assert!(!duplicates.is_new(&Game::from_pgn(&with("Round", "-").to_pgn()).unwrap()));
    for (name, value) in [
        ("White", "Lund,H"),
        ("Date", "2024.03.10"),
        ("Round", "2"),
        ("UTCTime", "10:00:00"),
    ] {
        assert!(duplicates.is_new(&with(name, value)), "{name}");
    }
}

#[test]
fn stored_hashes_never_change() {
    let game = game(&[
        ("White", "Lund, Maria"),
        ("Black", "Bo"),
        ("Date", "2024.03.09"),
    ]);
    assert_eq!(
        (game.moves_digest(), game.duplicate_key()),
        (16454118526087299152, 5022214152296743682)
    );
}
