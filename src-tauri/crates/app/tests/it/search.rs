//! The one box that finds people.

use std::fs;

use copychess_app::{
    people::{Alias, FoundPlayer, Reach},
    rivals::{RivalSubject, Site},
};
use copychess_mock_sites::Fault;
use serde_json::json;

use crate::{
    downloads::serving,
    fixtures::{from_pgn, import, plan, search, wins},
    support::TestApp,
};

fn line(it: &FoundPlayer) -> String {
    let (rating, last) = (
        it.rating.map(|it| it.value),
        it.last.map(|it| it.to_string()),
    );
    format!(
        "{} {:?} {rating:?} {} {last:?}",
        it.alias, it.federation, it.games
    )
}

#[test]
fn one_person_in_three_places_is_one_line_and_a_namesake_another() {
    let (test, sites) = serving(Vec::new());
    let account = test.account();
    let mut games = wins("Orlik, Dana", "Otto", 0..6);
    for game in games.iter_mut().step_by(2) {
        game.tags.set("WhiteFideId", "99000001");
        game.tags.set("WhiteElo", "2050");
    }
    test.add_reference("a.pgn", &games);
    import(&account, &wins("Dana Orlik", "Otto", 4..8));
    sites.add_fide_players([
        json!({"id": 99000001, "name": "Orlik, Dana", "federation": "CZE", "standard": 2104}),
        json!({"id": 99000002, "name": "Orlik, Dana", "federation": "POL", "year": null}),
    ]);
    let lines =
        |text, reach| Vec::from_iter(search(&account, text, reach).players.iter().map(line));

    assert_eq!(
        lines("orlik d", Reach::Library),
        [r#"Dana Orlik None None 4 Some("2020-01-08")"#]
    );
    assert_eq!(
        lines("orlik d", Reach::Reference),
        [r#"Orlik, Dana (FIDE id 99000001) None Some(2050) 8 Some("2020-01-08")"#]
    );
    assert!(sites.requests().is_empty());
    let her = r#"Orlik, Dana (FIDE id 99000001) Some("CZE") Some(2104) 8 Some("2020-01-08")"#;
    assert_eq!(
        lines("https://ratings.fide.com/profile/99000001", Reach::Online),
        [her]
    );
    let namesake = r#"Orlik, Dana (FIDE id 99000002) Some("POL") None 4 Some("2020-01-08")"#;
    assert_eq!(lines("Dana Orlík", Reach::Online), [her, namesake]);
    // The library's four games have no id, so they could be either's.
    assert!(search(&account, "Dana Orlik", Reach::Online).players[1].has_namesake);
}

#[test]
fn the_owner_and_a_rival_are_marked() {
    let test = TestApp::new();
    let account = test.account();
    test.add_reference("a.pgn", &wins("Ek, Bo", "Ek, Ada", 0..4));
    let id = account
        .rivals
        .queue_rival(plan("Bo", RivalSubject::Player, from_pgn("Ek, Bo")));
    account.people.claim(Alias::spelling("Ek, Ada")).unwrap();
    let found = search(&account, "ek", Reach::Reference).players;
    let mut marks = Vec::from_iter(
        found
            .iter()
            .map(|it| (&it.alias.name[..], it.is_me, it.rival)),
    );
    marks.sort_by_key(|it| it.0);
    assert_eq!(marks, [("Ek, Ada", true, None), ("Ek, Bo", false, id.ok())]);
}

#[test]
fn a_username_is_sought_on_both_sites_and_a_link_on_its_own() {
    let (test, sites) = serving(wins("Mira", "Otto", 0..2));
    let account = test.account();
    let on = |text| {
        let found = search(&account, text, Reach::Online);
        assert!(found.players.iter().all(|it| it.is_online && it.games == 2));
        (
            Vec::from_iter(found.players.iter().filter_map(|it| it.alias.site)),
            found.needs_contact,
        )
    };
    assert_eq!(on("mira"), (vec![Site::Lichess, Site::ChessCom], false));
    assert_eq!(
        on("https://www.chess.com/member/mira"),
        (vec![Site::ChessCom], false)
    );
    assert_eq!(on("nobody"), (vec![], false));
    account.services.set_contact("").unwrap();
    let asked = sites.requests().len();
    assert_eq!(on("@mira"), (vec![Site::Lichess], true));
    assert!(
        sites.requests()[asked..]
            .iter()
            .all(|it| !it.path.starts_with("/pub"))
    );
}

#[test]
fn a_place_that_fails_is_named_and_the_others_still_answer() {
    let (test, sites) = serving(wins("Mira", "Otto", 0..2));
    import(&test.account(), &wins("Otto, Karl", "Ek, Bo", 0..2));
    let outcome = |test: &TestApp| {
        let found = search(&test.account(), "otto", Reach::Online);
        (found.players.len(), found.problems.join(" "))
    };
    sites.fail("fide", Fault::Html(503));
    assert!(matches!(outcome(&test), (2, problem) if problem.starts_with("Lichess")));
    sites.close_account("Otto");
    assert!(matches!(outcome(&test), (1, problem) if problem.contains("closed")));
    fs::create_dir(test.folder.path().join("reference")).unwrap();
    fs::write(test.folder.path().join("reference/games.sqlite"), [7; 9000]).unwrap();
    assert!(
        matches!(outcome(&test), (1, problem) if problem.contains("reference games are damaged"))
    );
    assert!(matches!(outcome(&TestApp::new()), (0, problem) if problem.contains("Lichess")));
}
