use std::fs;

use copychess_games::prelude::*;
use copychess_library::{BATCH, ExplorerFilter, GameCounts, Listing};
use copychess_reference::{Error, Progress, Watcher};
use shakmaty::{Chess, Color};
use tokio_util::sync::CancellationToken;

use crate::support::{Rig, game, pgn, quietly};

#[test]
fn a_game_that_comes_twice_is_one_and_stays_while_any_source_has_it() {
    let rig = Rig::new();
    rig.write("weeks/1.pgn", pgn(0..10, &[]));
    rig.write("weeks/2025/2.PGN", pgn(10..20, &[]));
    rig.write("weeks/notes.txt", "not games");
    rig.write("other.pgn", pgn(15..30, &[("White", "Orlik,D")]));
    for _ in 0..2 {
        rig.add(&["weeks", "other.pgn"]).unwrap();
        let sources = rig.reference.contents().unwrap().sources;
        let listed = Vec::from_iter(sources.iter().map(|it| (&it.name[..], it.files, it.games)));
        assert_eq!(listed, [("weeks", 2, 20), ("other.pgn", 1, 15)]);
        assert_eq!((rig.games(), rig.games_of("Dana Orlik").len()), (30, 30));
    }

    let remove = |name| quietly(|watcher| rig.reference.edit()?.remove(name, watcher));
    remove("weeks").unwrap();
    assert_eq!(rig.games(), 15);
    assert!(rig.games_of("Guest3, Tom").is_empty());
    assert!(matches!(remove("weeks"), Err(Error::NoSuchSource(_))));
    remove("other.pgn").unwrap();
    assert_eq!((rig.games(), rig.reference.revision().unwrap()), (0, None));
}

#[test]
fn a_game_comes_back_with_its_tags_but_engines_and_notes_are_left_out() {
    let rig = Rig::new();
    let tags = [
        ("Event", "Brno \"Open\""),
        ("WhiteFideId", "99000001"),
        ("Round", "3.1"),
        ("GameURL", "x"),
    ];
    let noted = game(1, &tags)
        .to_pgn()
        .replacen("2.", "{ [%eval 0.3] Good. } 2.", 1);
    rig.write("a.pgn", noted + &pgn(2..5, &[("BlackTitle", "BOT")]));
    rig.add(&["a.pgn"]).unwrap();
    assert_eq!(
        rig.games_of("Orlik, Dana")[0].to_pgn(),
        game(1, &tags).to_pgn()
    );
    assert_eq!(
        (
            rig.games(),
            rig.reference.contents().unwrap().sources[0].engine_games
        ),
        (1, 3)
    );
}

#[test]
fn a_bad_file_is_named_and_costs_no_other() {
    let rig = Rig::new();
    rig.write("mega.cbh", [0; 50]);
    rig.write("scid/base.si4", "Scid.si");
    rig.write("good.pgn", pgn(0..3, &[]));
    let message = rig
        .add(&["mega.cbh", "scid", "gone.pgn", "good.pgn"])
        .unwrap_err()
        .to_string();
    for part in [
        "mega.cbh: this is a ChessBase database",
        "scid: this is a SCID",
        "gone.pgn: ",
    ] {
        assert!(message.contains(part), "{message}");
    }
    assert_eq!(
        (rig.games(), rig.reference.contents().unwrap().sources.len()),
        (3, 1)
    );
}

#[test]
fn adding_goes_on_from_where_it_stopped() {
    let (rig, stop, all) = (Rig::new(), CancellationToken::new(), 3 * BATCH as u32);
    rig.write("big.pgn", pgn(0..all.into(), &[]));
    let tell = &|progress: Progress| {
        if let Progress::Reading { games: 1.., .. } = progress {
            stop.cancel();
        }
    };
    let stopped = rig.add_watched(&["big.pgn"], Watcher { stop: &stop, tell });
    assert!(matches!(stopped, Err(Error::Stopped)));
    assert_eq!(rig.games(), BATCH as u32);
    assert!(rig.reference.contents().unwrap().sources[0].is_unfinished);

    let tell = &|progress: Progress| match progress {
        Progress::Reading { games, .. } => assert!(games >= BATCH as u32),
        Progress::Done(added) => assert_eq!((added.games, added.new), (all, all - BATCH as u32)),
        _ => {}
    };
    rig.add_watched(
        &["big.pgn"],
        Watcher {
            stop: &CancellationToken::new(),
            tell,
        },
    )
    .unwrap();
    assert_eq!(rig.games(), all);
}

#[test]
fn a_damaged_database_says_so_and_can_be_removed() {
    let rig = Rig::new();
    rig.write("a.pgn", pgn(0..3, &[]));
    rig.add(&["a.pgn"]).unwrap();
    fs::write(rig.folder.path().join("reference/games.sqlite"), [7; 9000]).unwrap();
    assert!(matches!(rig.reference.contents(), Err(Error::Damaged)));
    rig.reference.edit().unwrap().remove_all().unwrap();
    rig.add(&["a.pgn"]).unwrap();
    assert_eq!(rig.games(), 3);
}

#[test]
fn people_are_found_in_any_spelling_and_namesakes_stay_apart() {
    let rig = Rig::new();
    let of = |seeds, name, id| pgn(seeds, &[("White", name), ("WhiteFideId", id)]);
    let games = [
        of(0..3, "Müller, Jörg", "11"),
        of(3..5, "Mueller, Joerg", "22"),
        of(5..6, "Nepomniachtchi, Ian", "33"),
    ];
    rig.write("a.pgn", games.concat());
    rig.add(&["a.pgn"]).unwrap();
    let found = |text| {
        let people = rig
            .reference
            .ask(|it| it.find_people(text, &GameCounts::default(), 9));
        Vec::from_iter(
            people
                .unwrap()
                .iter()
                .map(|it| (it.alias.fide_id.unwrap(), it.games)),
        )
    };
    for text in ["Jörg Müller", "mueller, j", "MÜLL"] {
        assert_eq!(found(text), [(11, 3), (22, 2)], "{text}");
    }
    for text in [
        "33",
        "https://ratings.fide.com/profile/33",
        "nepo",
        "Ian Nepomnyashchy",
    ] {
        assert_eq!(found(text), [(33, 1)], "{text}");
    }
    assert_eq!(found("\"x\" OR * NEAR("), []);
}

#[test]
fn the_explorer_lists_the_strongest_first_and_filters_by_rating() {
    let rig = Rig::new();
    let rated = |seed, elo, date| {
        game(
            seed,
            &[("WhiteElo", elo), ("BlackElo", elo), ("Date", date)],
        )
        .to_pgn()
    };
    let games = [
        rated(0, "2000", "2026.01.01"),
        rated(1, "2650", "2019.01.01"),
        rated(2, "2610", "2024.01.01"),
    ];
    rig.write("a.pgn", games.concat());
    rig.add(&["a.pgn"]).unwrap();
    let listed = |min_rating, max_rating| {
        let filter = ExplorerFilter {
            min_rating,
            max_rating,
            ..ExplorerFilter::default()
        };
        let ratings = rig.reference.ask(|it| {
            let (_, ids) = it.explore(&Chess::new(), None, &filter, Listing::Strongest(2))?;
            ids.into_iter()
                .map(|id| Ok(it.game(id)?.rating(Color::White).unwrap()))
                .collect::<Result<Vec<_>, _>>()
        });
        ratings.unwrap()
    };
    assert_eq!(listed(None, None), [2610, 2650]);
    assert_eq!(listed(None, Some(2620)), [2610, 2000]);
    assert_eq!(listed(Some(2620), None), [2650]);
}
