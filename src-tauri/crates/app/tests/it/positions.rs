//! The index from positions to games.

use std::io::Cursor;

use copychess_app::{
    Account,
    library::{GameId, Query},
};
use copychess_chess::{Game, PositionKey};
use copychess_games::prelude::*;
use shakmaty::{CastlingMode, Chess};

use crate::{
    fixtures::{import, wins},
    support::TestApp,
};

fn found(account: &Account, position: &Chess) -> Vec<(u32, Option<String>)> {
    let answer = account.library.games_at(position).unwrap();
    assert_eq!(answer.unindexed, 0);
    answer
        .found
        .iter()
        .map(|hit| (hit.game.0, hit.next.map(|mv| mv.to_string())))
        .collect()
}

/// The same by playing through every game, whose ids count from 1.
fn replayed(games: &[Game], position: &Chess) -> Vec<(u32, Option<String>)> {
    let is_it = |other: &Chess| PositionKey::of(other) == PositionKey::of(position);
    let hit = |game: &Game| match game.positions().find(|(before, _)| is_it(before)) {
        Some((_, ply)) => Some(Some(ply.mv.to_uci(CastlingMode::Standard).to_string())),
        None => is_it(&game.final_position()).then_some(None),
    };
    (1..)
        .zip(games)
        .filter_map(|(id, game)| Some((id, hit(game)?)))
        .collect()
}

pub fn wait_for_index(test: &TestApp) {
    while test
        .account()
        .library
        .games_at(&Chess::new())
        .unwrap()
        .unindexed
        > 0
        || !test.account().jobs.list().unwrap().is_empty()
    {
        test.next_event("account-changed");
    }
}

#[test]
fn a_position_is_found_across_transpositions_and_by_its_fen() {
    let test = TestApp::new();
    let account = test.account();
    let lines = [
        "1. d4 Nf6 2. c4 e6 3. Nc3",
        "1. c4 e6 2. d4 Nf6",
        "1. e4",
        "1. d4 Nf6 2. c4 e6 3. Nf3 Ng8 4. Ng1 Nf6 5. g3",
    ];
    let games = lines.map(|line| Game::from_pgn(line).unwrap());
    import(&account, &games);
    assert_eq!(
        found(&account, &games[1].final_position()),
        [
            (1, Some("b1c3".into())),
            (2, None),
            (4, Some("g1f3".into()))
        ]
    );
    let text = "rnbqkb1r/pppp1ppp/4pn2/8/2PP4/8/PP2PPPP/RNBQKBNR w KQkq - 0 3".into();
    assert_eq!(
        account
            .library
            .ids_found(&Query {
                text,
                ..Query::default()
            })
            .unwrap()
            .len(),
        3
    );
}

#[test]
fn the_index_agrees_with_replaying_through_a_quit_a_deletion_and_a_backup() {
    let test = TestApp::new();
    let mut games = wins("Mira", "Otto", 0..4400);
    games.push(
        Game::from_pgn("1. a4 b5 2. axb5 Na6 3. b6 e6 4. b7 Bd6 5. bxa8=N Nf6 6. e3 O-O").unwrap(),
    );
    import(&test.account(), &games);
    // However far the index has got, each game is found or is said not to have been searched.
    let start = Query {
        text: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1".into(),
        ..Query::default()
    };
    let listing = test.account().library.search_games(&start, 0, 0).unwrap();
    assert_eq!(listing.total + listing.unsearched, 4401);
    let test = test.restart();
    wait_for_index(&test);
    // These few are not worth a job.
    games.extend(wins("Mira", "Otto", 5000..5003));
    import(&test.account(), &games[4401..]);

    let agrees = |account: &Account, deleted: u32| {
        for game in [0, 4094, 4095, 4400, 4403].map(|index| &games[index]) {
            let every_other = game
                .positions()
                .map(|(position, _)| position)
                .enumerate()
                .filter(|(ply, _)| [0, 2, 8, 11].contains(ply));
            for position in every_other
                .map(|(_, position)| position)
                .chain([game.final_position()])
            {
                let mut expected = replayed(&games, &position);
                expected.retain(|&(id, _)| id != deleted);
                assert_eq!(found(account, &position), expected);
            }
        }
    };
    test.account()
        .library
        .delete_games(&[GameId(4095)])
        .unwrap();
    agrees(&test.account(), 4095);

    let mut backup = Cursor::new(Vec::new());
    test.app.back_up(&mut backup).unwrap();
    let name = test.app.restore(&backup.get_ref()[..]).unwrap();
    let accounts = test.app.roster().unwrap().accounts;
    test.app
        .sign_in(
            &accounts
                .iter()
                .find(|account| account.name == name)
                .unwrap()
                .id,
            "",
        )
        .unwrap();
    wait_for_index(&test);
    agrees(&test.account(), 4095);
}
