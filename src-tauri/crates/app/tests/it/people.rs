//! One idea of a person, in the library, the rivals and "me".

use copychess_app::rivals::GameFilter;
use copychess_app::{
    Account, ErrorKind, OpponentId, RivalId,
    library::{GameOrigin, PgnInput, Query, ResultFilter},
    people::{Alias, RatingOrigin},
    rivals::{Handle, RivalSubject, Site},
};
use copychess_chess::Game;
use copychess_games::prelude::*;

use crate::{
    fixtures::{
        ENOUGH, file_played, from_pgn, game, import, job_id, library_size, plan, queue, rival, wins,
    },
    support::TestApp,
};

pub fn tagged(mut games: Vec<Game>, tags: &[(&str, &str)]) -> Vec<Game> {
    for game in &mut games {
        tags.iter()
            .for_each(|(name, value)| game.tags.set(*name, *value));
    }
    games
}

fn found(account: &Account, query: Query) -> u32 {
    account.library.search_games(&query, 0, 0).unwrap().total
}

fn searched(account: &Account, text: &str) -> u32 {
    found(
        account,
        Query {
            text: text.into(),
            ..Query::default()
        },
    )
}

fn lost(account: &Account) -> u32 {
    found(
        account,
        Query {
            result: Some(ResultFilter::Lost),
            ..Query::default()
        },
    )
}

fn exported(account: &Account) -> String {
    let mut pgn = Vec::new();
    account
        .library
        .export_games(&crate::fixtures::all_games(account), &mut pgn)
        .unwrap();
    String::from_utf8(pgn).unwrap()
}

fn source_sizes(account: &Account, id: RivalId) -> Vec<u32> {
    rival(account, id)
        .sources
        .iter()
        .map(|source| source.games)
        .collect()
}

#[test]
fn a_name_in_a_file_can_be_ones_own_under_every_spelling() {
    let test = TestApp::new();
    let account = test.account();
    let rated = [("WhiteElo", "2240"), ("BlackElo", "2240")];
    import(&account, &tagged(wins("Ek, Bo", "Lund,M", 0..6), &rated));
    assert_eq!(
        account.people.me().unwrap().rating_origin,
        RatingOrigin::Assumed
    );
    account.people.claim(Alias::spelling("Lund,M")).unwrap();
    import(
        &account,
        &[
            wins("Ek, Bo", "Maria Lund", 6..8),
            wins("Ek, Bo", "Lund,H", 8..9),
        ]
        .concat(),
    );
    assert_eq!(lost(&account), 8);
    assert_eq!(account.people.me().unwrap().rating.to_string(), "2240 FIDE");

    let nemesis = account.rivals.copy_me(true).unwrap();
    assert_eq!(account.rivals.copy_me(true).unwrap(), nemesis);
    let model = test.trained().model.unwrap();
    assert_eq!((model.games, &*model.rating.to_string()), (8, "2240 FIDE"));

    account.rivals.disclaim(&Alias::spelling("Lund,M")).unwrap();
    assert_eq!(lost(&account), 0);
    assert!(account.rivals.list().unwrap().rivals.is_empty());
}

#[test]
fn a_username_claims_only_its_own_sites_games() {
    let test = TestApp::new();
    let account = test.account();
    import(
        &account,
        &tagged(
            wins("otto", "Mira", 0..2),
            &[("Site", "https://lichess.org/x")],
        ),
    );
    import(
        &account,
        &tagged(wins("otto", "Mira", 2..5), &[("Site", "Chess.com")]),
    );
    let handle = Handle {
        site: Site::Lichess,
        username: "mira".into(),
    };
    account.people.claim(handle.into()).unwrap();
    assert_eq!(lost(&account), 2);
}

#[test]
fn an_unlinked_name_leaves_the_copy_of_oneself() {
    let test = TestApp::new();
    let account = test.account();
    import(
        &account,
        &[wins("Mira", "Otto", 0..6), wins("Noor", "Otto", 6..13)].concat(),
    );
    for name in ["Mira", "Noor"] {
        account.people.claim(Alias::spelling(name)).unwrap();
    }
    let rating = copychess_games::RatingPool::COMMON.rating(1950);
    account.people.set_own_rating(Some(rating)).unwrap();
    let me = account.rivals.copy_me(false).unwrap();
    assert_eq!(test.trained().model.unwrap().games, 13);
    account.rivals.disclaim(&Alias::spelling("Noor")).unwrap();
    let model = test.trained().model.unwrap();
    assert_eq!((model.games, model.rating), (6, rating));
    assert_eq!(source_sizes(&account, me), [6]);
}

#[test]
fn games_imported_again_under_a_fuller_name_still_make_a_rival() {
    let test = TestApp::new();
    let account = test.account();
    import(&account, &wins("Lund,M", "Otto", 0..6));
    let summary = import(&account, &wins("Lund, Maria", "Otto", 0..6));
    assert_eq!((summary.files[0].known, library_size(&account)), (6, 6));
    for spelling in ["Lund, Maria", "Lund,M"] {
        account
            .rivals
            .queue_rival(plan("Maria", RivalSubject::Player, from_pgn(spelling)))
            .unwrap();
        assert_eq!(test.trained().model.unwrap().games, 6);
    }
}

#[test]
fn a_merged_source_can_be_removed_and_a_removed_job_takes_its_changes_back() {
    let test = TestApp::new();
    let account = test.account();
    let id = queue(&account, "Mira");
    test.trained();
    import(&account, &wins("Noor", "Otto", 50..53));
    account
        .rivals
        .add_sources(id, vec![from_pgn("Noor")])
        .unwrap();
    let merged = test.trained();
    assert_eq!(u64::from(merged.model.unwrap().games), ENOUGH + 3);

    let too_late = GameFilter {
        since: "2031".parse().ok(),
        ..GameFilter::default()
    };
    let removed = merged.sources[0].id;
    account.rivals.refresh_rival(id, Some(too_late)).unwrap();
    test.finished_job();
    account.rivals.remove_source(id, removed).unwrap();
    assert_eq!(test.finished_job().error.unwrap().kind, ErrorKind::NoGames);
    account.jobs.dismiss(job_id(&account, id)).unwrap();
    assert_eq!(source_sizes(&account, id), [ENOUGH as u32, 3]);

    account
        .rivals
        .remove_source(id, merged.sources[1].id)
        .unwrap();
    assert_eq!(u64::from(test.trained().model.unwrap().games), ENOUGH);
    assert!(
        account
            .rivals
            .remove_source(id, merged.sources[0].id)
            .is_err()
    );
}

#[test]
fn a_game_played_here_is_never_doubled_and_follows_its_rivals_name() {
    let test = TestApp::new();
    let account = test.account();
    let id = queue(&account, "Mira");
    test.trained();
    account
        .library
        .delete_games(&account.library.ids_found(&Query::default()).unwrap())
        .unwrap();
    let tags = [("Site", "CopyChess"), ("BlackType", "program")];
    let played = tagged(vec![game(99, "Ada", "Mira (model)", "1-0")], &tags);
    file_played(&account, &played[0], OpponentId::Rival { id });
    let before = exported(&account);

    account.rivals.rename_rival(id, "Varga").unwrap();
    let after = exported(&account);
    assert_eq!(after, before.replace("Mira (model)", "Varga (model)"));
    assert_eq!(
        (searched(&account, "varga"), searched(&account, "mira")),
        (1, 0)
    );
    account
        .library
        .import_games([before, after.clone()].map(PgnInput::Pasted))
        .unwrap();
    assert_eq!(exported(&account), after);

    let mut file = Vec::new();
    account.rivals.export_model(id, &mut file).unwrap();
    let copy = account.rivals.import_model(&file[..]).unwrap();
    assert_eq!(
        (&*rival(&account, copy).name, library_size(&account)),
        ("Varga", 1)
    );
}

#[test]
fn an_annotated_copy_adds_its_notes_to_the_game() {
    let test = TestApp::new();
    let account = test.account();
    let bare = game(1, "Mira", "Otto", "1-0");
    let mut annotated = bare.clone();
    annotated.plies[3].annotate().comment = "Too slow.".into();
    let enriched = [&bare, &annotated, &bare]
        .map(|copy| import(&account, std::slice::from_ref(copy)).files[0].enriched);
    assert_eq!(enriched, [0, 1, 0]);
    assert_eq!(exported(&account), annotated.to_pgn());
}

#[test]
fn a_search_finds_people_dates_and_whole_words() {
    let test = TestApp::new();
    let account = test.account();
    let games = [
        wins("So,W", "Caruana,F", 0..2),
        wins("Wesley So", "Müller, Karl", 2..3),
        wins("Sokolov,I", "Wang,H", 3..7),
        wins("So,A", "Wang,W", 40..48),
        tagged(
            wins("Caruana,F", "Wang,H", 50..66),
            &[("Event", "Frankfurt Open")],
        ),
    ];
    import(&account, &games.concat());
    for (text, games) in [
        ("So,W", 3),
        ("So, Wesley", 3),
        ("so", 11),
        ("Soko", 4),
        ("kolov", 0),
        ("Fabiano Caruana", 18),
        ("Caruana Frankfurt", 16),
        ("Fabiano Caruana So,W", 2),
        ("Mueller", 1),
        ("karl muller", 1),
        ("2020.01.03", 1),
        ("03.01.2020", 1),
        ("2020-01 So,W", 3),
        ("2020.02.31", 0),
        ("!!", 0),
    ] {
        assert_eq!(searched(&account, text), games, "{text}");
    }
}

#[test]
fn anyone_can_be_chosen_as_the_opponent() {
    let test = TestApp::new();
    let account = test.account();
    let games = [
        wins("Ada", "Ek, Bo", 0..2),
        wins("Bo Ek", "Ada", 2..3),
        wins("Ek,B", "Otto", 3..7),
    ];
    import(&account, &games.concat());
    account.people.claim(Alias::spelling("Ada")).unwrap();
    let person = Some(
        crate::fixtures::search(&account, "bo", copychess_app::people::Reach::Library)
            .players
            .remove(0)
            .alias,
    );
    assert_eq!(
        found(
            &account,
            Query {
                person: person.clone(),
                ..Query::default()
            }
        ),
        7
    );
    let against = Query {
        person,
        origin: Some(GameOrigin::Own),
        ..Query::default()
    };
    let listing = account.library.search_games(&against, 0, 0).unwrap();
    assert_eq!(
        (listing.total, listing.score.wins, listing.score.losses),
        (3, 2, 1)
    );
}
