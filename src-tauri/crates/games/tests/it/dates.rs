//! Dates as people write them.

use copychess_games::{GameFilter, LeftOut, prelude::*};

use crate::support::{MOVES, game, notes, pgn};

fn date(tags: &[(&str, &str)]) -> String {
    game(tags)
        .date()
        .map_or("none".into(), |date| date.to_string())
}

#[test]
fn every_way_to_write_a_day() {
    for tag in [
        "2023/5/17",
        "20230517",
        "17052023",
        "2023-05-17T18:30:00Z",
        "2023. 05. 17.",
        "17. 5. 2023",
        "05.17.2023",
        "5/17/2023 6:30 PM",
        "5/17/23",
        "17 May 2023",
        "17th of May, 2023",
        "May 17, 2023",
        "17-May-23",
        "2023 May 17",
        "Wed May 17 2023",
        "Wed May 17 2023 18:30:00 GMT+0200 (Central European Summer Time)",
        "Wed May 17 18:30:00 CEST 2023",
        "17. Mai 2023",
        "mardi 17 mai 2023",
        "17 de mayo de 2023",
        "17 мая 2023",
    ] {
        assert_eq!(date(&[("Date", tag)]), "2023-05-17", "{tag}");
    }
    for (tag, expected) in [
        ("August 1972", "1972-08"),
        ("08/1972", "1972-08"),
        ("??.??.1972", "1972"),
        ("25.12.99", "1999-12-25"),
        ("07.05.23", "none"),
        ("last week", "none"),
    ] {
        assert_eq!(date(&[("Date", tag)]), expected, "{tag}");
    }
    let in_event = [("Date", "07.05.23"), ("EventDate", "2023.05.01")];
    assert_eq!(date(&in_event), "2023-05-07");
}

#[test]
fn the_day_of_an_upload_is_not_the_games() {
    let with = |sign, played| {
        date(&[
            sign,
            ("Date", played),
            ("UTCDate", "2025.02.03"),
            ("UTCTime", "10:00:00"),
        ])
    };
    let study = ("Site", "https://lichess.org/study/abcdefgh/ijklmnop");
    let broadcast = ("BroadcastName", "Fjord Open");
    assert_eq!(with(study, "1999.06.07"), "1999-06-07");
    assert_eq!(with(("ChapterName", "One"), "????.??.??"), "none");
    assert_eq!(with(broadcast, "2025.02.01"), "2025-02-01");
    assert_eq!(with(broadcast, "????.??.??"), "2025-02-03");
    let played_there = ("Site", "https://lichess.org/abcdefgh");
    assert_eq!(with(played_there, "2025.02.02"), "2025-02-03 10:00:00");
}

#[test]
fn a_filter_says_when_a_date_leaves_it_in_doubt() {
    for (since, tag, reason) in [
        ("2023", "07/05/2023", None),
        ("2023-06", "07/05/2023", Some(LeftOut::AmbiguousDate)),
        ("2023-08", "07/05/2023", Some(LeftOut::OtherDate)),
        ("2005", "07.05.23", None),
        ("2023", "07.05.23", Some(LeftOut::AmbiguousDate)),
        ("2023", "????.??.??", Some(LeftOut::UnknownDate)),
    ] {
        let filter = GameFilter {
            since: since.parse().ok(),
            ..GameFilter::default()
        };
        assert_eq!(filter.leaves_out(&game(&[("Date", tag)])), reason, "{tag}");
    }
    assert!(LeftOut::UnknownDate.is_in_doubt() && !LeftOut::OtherDate.is_in_doubt());
}

#[test]
fn a_date_in_doubt_gets_a_note() {
    let noted = |tag| notes(&pgn(&[("Date", tag)], MOVES)).concat();
    assert!(noted("07/05/2023").starts_with("its date, 07/05/2023, is ambiguous"));
    assert!(noted("last week").starts_with("its date, last week, cannot be read"));
    assert_eq!(
        ["17 May 2023", "????.??.??", "2023.??.??", ""].map(noted),
        [""; 4]
    );
}
