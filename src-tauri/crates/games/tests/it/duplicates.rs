//! One game from two sources.

use copychess_chess::Game;
use copychess_games::{Duplicates, prelude::*};

use crate::support::{MOVES, game, pgn};

const TAGS: [(&str, &str); 7] = [
    ("Event", "Spring Cup"),
    ("Site", "Oslo"),
    ("Date", "2024.03.09"),
    ("Round", "2.14"),
    ("White", "Müller, Maria"),
    ("Black", "Van Ek, Bo"),
    ("Result", "1-0"),
];

fn with(name: &str, value: &str) -> Game {
    let mut game = game(&TAGS);
    game.tags.set(name, value);
    game
}

fn are_one(first: &Game, second: &Game) -> bool {
    let mut duplicates = Duplicates::default();
    assert_eq!(duplicates.first_copy(first), None);
    let found = duplicates.first_copy(second).is_some();
    assert_eq!(
        (first.is_copy_of(second), second.is_copy_of(first)),
        (found, found)
    );
    found
}

#[test]
fn a_game_is_the_same_however_a_source_tags_it() {
    for (name, value) in [
        ("Event", "Vårturneringen"),
        (
            "Site",
            "https://lichess.org/broadcast/spring-cup/round-2/a/b",
        ),
        ("Round", "2"),
        ("Round", "02.14"),
        ("Round", "-"),
        ("Date", "2024.??.??"),
        ("Date", "????.??.??"),
        ("Time", "14:00:00"),
        ("Result", "*"),
        ("White", "Mueller,M"),
        ("White", "Muller Maria"),
        ("White", "WIM Maria Müller (2240)"),
        ("Black", "Bo van Ek"),
    ] {
        assert!(are_one(&game(&TAGS), &with(name, value)), "{name} {value}");
    }
}

#[test]
fn the_same_moves_on_another_occasion_are_another_game() {
    for (name, value) in [
        ("White", "Müller, Hans"),
        ("White", "Meier, Max"),
        ("Black", "?"),
        ("Date", "2024.03.10"),
        ("Round", "3.14"),
        ("Round", "2.15"),
        ("Result", "0-1"),
        ("Result", "1/2-1/2"),
    ] {
        assert!(!are_one(&game(&TAGS), &with(name, value)), "{name} {value}");
    }
    let online = |black, time| {
        game(&[
            ("Site", "lichess.org"),
            ("White", "owl"),
            ("Black", black),
            ("UTCDate", "2024.03.09"),
            ("UTCTime", time),
        ])
    };
    assert!(!are_one(
        &online("bat", "10:00:00"),
        &online("bat", "10:09:00")
    ));
    assert!(!are_one(
        &online("bat1", "10:00:00"),
        &online("bat2", "10:00:00")
    ));
}

/// Whether the first `plies` of `shorter` pass for a part of `longer`, alike in either order.
fn is_part(shorter: &Game, plies: usize, longer: &Game) -> bool {
    let shorter = &shorter.beginning(plies);
    let found = shorter.differs_only_in_length(longer);
    for (first, second) in [(shorter, longer), (longer, shorter)] {
        let mut duplicates = Duplicates::default();
        assert_eq!(duplicates.first_copy(first), None);
        let added = duplicates.first_copy(second).map(|it| it.added_plies);
        assert_eq!(
            added,
            found.then(|| second.plies.len().saturating_sub(first.plies.len()))
        );
        assert_eq!(first.differs_only_in_length(second), found);
    }
    found
}

#[test]
fn a_copy_without_the_last_moves_is_the_same_game() {
    let whole = game(&TAGS);
    for (name, value, plies) in [
        ("Event", "Vårturneringen", 10),
        ("White", "Mueller,M", 24),
        ("Result", "*", 12),
        ("Round", "?", 20),
    ] {
        assert!(is_part(&with(name, value), plies, &whole), "{name} {value}");
    }
    for (name, value) in [("Result", "1/2-1/2"), ("Date", "2024.??.??")] {
        assert!(
            is_part(&with(name, value), 24, &with(name, value)),
            "{name}"
        );
    }
}

#[test]
fn games_that_only_began_alike_stay_two() {
    let whole = game(&TAGS);
    for (name, value, plies) in [
        ("White", "Müller, Hans", 24),
        ("Black", "?", 24),
        ("Date", "2024.03.10", 24),
        ("Round", "3.14", 24),
        ("Result", "0-1", 24),
        ("Round", "?", 12),
        ("Round", "2.14", 9),
    ] {
        assert!(
            !is_part(&with(name, value), plies, &whole),
            "{name} {value}"
        );
    }
    // A quick draw and its play-off, two games against a program, and two with different addresses.
    let drawn = with("Result", "1/2-1/2");
    assert!(!is_part(&drawn, 20, &drawn));
    assert!(!is_part(
        &with("Site", "CopyChess"),
        24,
        &with("Site", "CopyChess")
    ));
    let [one, other] = ["a", "b"].map(|id| with("Site", &format!("https://lichess.org/{id}")));
    assert!(!is_part(&one, 24, &other));

    let parted = Game::from_pgn(&pgn(&TAGS, &MOVES.replace("Kh7", "Kh8"))).unwrap();
    assert!(!is_part(&parted, 24, &whole) && !parted.clone().merge(&whole));
    let mut duplicates = Duplicates::default();
    let games = [
        whole.beginning(20),
        whole.clone(),
        parted,
        whole.beginning(24),
    ];
    let firsts = games.map(|game| duplicates.first_copy(&game).map(|first| first.index));
    assert_eq!(firsts, [None, Some(0), None, Some(0)]);
}

#[test]
fn any_number_of_games_with_the_same_moves_are_told_apart() {
    let mut duplicates = Duplicates::default();
    for pass in [false, true] {
        for round in 1..200 {
            let first = duplicates.first_copy(&with("Round", &round.to_string()));
            assert_eq!(first.map(|first| first.index), pass.then_some(round - 1));
        }
    }
}

#[test]
fn a_merge_keeps_what_either_copy_knows() {
    let noted =
        |tags: &[_], note| Game::from_pgn(&pgn(tags, &MOVES.replacen("e4", note, 1))).unwrap();
    let mut first = noted(
        &[("White", "Lund,M"), ("Date", "2024.??.??")],
        "e4?! { Risky. [%clk 1:29:00] }",
    );
    let second = noted(
        &[
            ("White", "Lund, Maria"),
            ("Date", "2024.03.09"),
            ("WhiteElo", "2240"),
        ],
        "e4! { Best by test. }",
    );
    assert!(first.merge(&second));
    assert!(!first.merge(&second));
    let notes = first.plies[0].annotation.as_ref().unwrap();
    assert_eq!(
        (&notes.nags[..], &*notes.comment),
        (&[1][..], "Risky. Best by test.")
    );
    assert_eq!(first.plies[0].clock.unwrap().as_secs(), 89 * 60);
    let tags = ["White", "Date", "WhiteElo"].map(|tag| first.tags.get(tag).unwrap());
    assert_eq!(tags, ["Lund, Maria", "2024.03.09", "2240"]);
}

#[test]
fn the_stored_digests_never_change() {
    assert_eq!(game(&[]).moves_digest(), 16454118526087299152);
    assert_eq!(game(&TAGS).beginning_key(), Some(17253163573362845672));
}
