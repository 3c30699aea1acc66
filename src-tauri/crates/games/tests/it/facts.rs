//! What the tags say: speeds and dates.

use copychess_chess::Game;
use copychess_games::{GameDate, GameFilter, Speed, prelude::*};

use crate::support::game;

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
