//! What an account makes of the reference games.

use std::fs;

use copychess_app::{
    Account,
    jobs::JobId,
    library::{ExplorerQuery, ExplorerScope, GameId},
    people::Alias,
    reference::BroadcastChoice,
    reports::GameRef,
    rivals::{RivalSource, RivalSubject},
};
use copychess_chess::{Game, fen_of};
use copychess_games::prelude::*;
use shakmaty::Chess;

use crate::{
    downloads::serving,
    fixtures::{all_games, from_pgn, import, library_size, plan, rival, wins},
    support::TestApp,
};

fn pgn(games: &[Game]) -> String {
    games.iter().map(Game::to_pgn).collect()
}

fn news(account: &Account) -> Vec<String> {
    account.rivals.list().unwrap().news
}

fn explored(account: &Account, scope: ExplorerScope) -> Vec<GameId> {
    let query = ExplorerQuery {
        fen: fen_of(&Chess::new()),
        scope,
        side: None,
        filter: Default::default(),
    };
    account
        .library
        .explore(&query)
        .unwrap()
        .games
        .iter()
        .map(|it| it.id)
        .collect()
}

impl TestApp {
    pub fn add_reference(&self, name: &str, games: &[Game]) {
        let path = self.folder.path().join(name);
        fs::write(&path, pgn(games)).unwrap();
        self.account()
            .reference
            .add(vec![path.display().to_string()])
            .unwrap();
        self.settle();
    }

    /// Waits until every job has succeeded.
    pub fn settle(&self) {
        while let jobs @ [_, ..] = &self.account().jobs.list().unwrap()[..] {
            assert!(!format!("{jobs:?}").contains("Failed"), "{jobs:?}");
            self.next_event("account-changed");
        }
    }
}

#[test]
fn a_rival_learns_from_the_library_and_the_reference_and_outlives_the_source() {
    let test = TestApp::new();
    let account = test.account();
    test.add_reference("a.pgn", &wins("Orlik, Dana", "Otto", 0..6));
    import(&account, &wins("Dana Orlik", "Otto", 4..8));
    let id = account
        .rivals
        .queue_rival(plan("Dana", RivalSubject::Player, from_pgn("Orlik, Dana")))
        .unwrap();
    let learned = || {
        test.settle();
        rival(&account, id).model.unwrap().games
    };
    assert_eq!((learned(), library_size(&account)), (8, 4));
    assert_eq!(explored(&account, ExplorerScope::Rival { id }).len(), 8);

    test.add_reference("b.pgn", &wins("Orlik,D", "Otto", 7..11));
    assert_eq!(
        (learned(), news(&account)),
        (11, vec!["Dana has 3 new games to learn from.".into()])
    );
    account.reference.dismiss_news().unwrap();
    test.add_reference("c.pgn", &wins("Ek, Bo", "Otto", 20..22));
    assert!(news(&account).is_empty());

    account.reference.remove(None).unwrap();
    test.settle();
    account.rivals.refresh_rival(id, None).unwrap();
    assert_eq!(
        (learned(), account.reference.contents().unwrap().games),
        (11, 0)
    );
}

#[test]
fn a_nemesis_learns_the_winners_sides_and_their_other_games() {
    let test = TestApp::new();
    let games = [
        wins("Ek, Bo", "Orlik, Dana", 0..2),
        wins("Orlik, Dana", "Otto", 2..5),
        wins("Otto", "Ek, Bo", 5..9),
    ];
    test.add_reference("a.pgn", &games.concat());
    for (subject, games) in [(RivalSubject::Nemesis, 2), (RivalSubject::DeepNemesis, 6)] {
        let id =
            test.account()
                .rivals
                .queue_rival(plan("Nemesis", subject, from_pgn("Orlik, Dana")));
        test.settle();
        assert_eq!(
            rival(&test.account(), id.unwrap()).model.unwrap().games,
            games
        );
    }
}

#[test]
fn the_owners_games_come_to_the_library_once_and_a_deleted_one_stays_away() {
    let test = TestApp::new();
    let account = test.account();
    test.add_reference(
        "a.pgn",
        &[
            wins("Lund, Ada", "Otto", 0..3),
            wins("Ek, Bo", "Otto", 3..5),
        ]
        .concat(),
    );
    account.people.claim(Alias::spelling("Lund, Ada")).unwrap();
    assert_eq!(library_size(&account), 3);
    account
        .library
        .delete_games(&all_games(&account)[..1])
        .unwrap();
    account
        .erase_from_bin(account.bin().unwrap()[0].item)
        .unwrap();

    // Another account adds games, and this one hears of them when it comes back.
    let ada = test.app.roster().unwrap().signed_in.unwrap().id;
    test.app.create_account("Bo", "").unwrap();
    test.add_reference("b.pgn", &wins("Lund, Ada", "Otto", 5..7));
    assert_eq!(library_size(&test.account()), 0);
    test.app.sign_in(&ada, "").unwrap();
    while test.finished_job().message != "Your library has 2 new games of yours." {}
    assert_eq!(library_size(&test.account()), 4);
}

#[test]
fn a_reference_game_opens_and_is_copied_once_and_no_backup_has_the_others() {
    let test = TestApp::new();
    let account = test.account();
    let games = wins("Orlik, Dana", "Otto", 0..3);
    test.add_reference("a.pgn", &games);
    let id = explored(&account, ExplorerScope::Reference)[0];
    assert_eq!(
        account
            .reports
            .resolve(GameRef::Reference { id })
            .unwrap()
            .0
            .to_pgn(),
        games[2].to_pgn()
    );
    let copies = [0, 1].map(|_| account.reference.copy_to_library(id).unwrap());
    assert_eq!([all_games(&account)[0]; 2], copies);

    let mut backup = tempfile::tempfile().unwrap();
    test.app.back_up(&mut backup).unwrap();
    std::io::Seek::rewind(&mut backup).unwrap();
    let other = TestApp::new();
    other.app.restore(backup).unwrap();
    assert_eq!(other.account().reference.contents().unwrap().games, 0);
}

#[test]
fn a_phone_can_keep_only_its_rivals_games_and_one_without_any_gets_them_later() {
    let (test, sites) = serving(Vec::new());
    let account = test.account();
    let month = [
        wins("Orlik, Dana", "Otto", 0..3),
        wins("Ek, Bo", "Otto", 3..9),
    ]
    .concat();
    sites.add_month("2026-03", &pgn(&month)).unwrap();
    let choice = BroadcastChoice {
        months: 12,
        is_for_known_players: true,
    };
    assert!(
        account
            .reference
            .offer(JobId(-1), choice)
            .unwrap_err()
            .message
            .contains("nobody")
    );

    let mut plan = plan("Dana", RivalSubject::Player, from_pgn("Orlik, Dana"));
    plan.sources.push(RivalSource::Rating {
        rating: account.people.me().unwrap().rating,
    });
    let id = account.rivals.queue_rival(plan).unwrap();
    test.settle();
    assert_eq!(rival(&account, id).model.unwrap().games, 0);
    assert_eq!(
        account.reference.offer(JobId(-2), choice).unwrap().months,
        1
    );
    account.reference.update(choice).unwrap();
    test.settle();
    assert_eq!(
        (
            account.reference.contents().unwrap().games,
            rival(&account, id).model.unwrap().games
        ),
        (3, 3)
    );
    assert!(
        account
            .reference
            .broadcast_choice()
            .unwrap()
            .is_for_known_players
    );
}
