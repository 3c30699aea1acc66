//! Who played, how fast and how strongly, where the tags do not say it plainly.

use copychess_app::{
    Account,
    library::Query,
    people::{Alias, RatingOrigin},
    rivals::{Handle, RivalSource, RivalSubject, Site},
};
use copychess_chess::Game;
use copychess_games::prelude::*;

use crate::{
    earlier_versions::STORED,
    fixtures::{account_folder, from_pgn, game, import, plan, rival, wins},
    people::tagged,
    support::TestApp,
};

fn people_called(account: &Account, text: &str) -> Vec<(String, usize)> {
    let found = crate::fixtures::search(account, text, copychess_app::people::Reach::Library)
        .players
        .into_iter();
    found.map(|it| (it.alias.name, it.games as usize)).collect()
}

#[test]
fn a_father_and_his_son_are_parted_by_their_first_game() {
    let test = TestApp::new();
    let account = test.account();
    let apart = [
        wins("Ek, Bo Sr", "Otto", 0..3),
        wins("Ek, Bo", "Otto", 3..4),
    ];
    import(&account, &apart.concat());
    account.people.claim(Alias::spelling("Ek, Bo")).unwrap();
    import(&account, &[game(9, "Ek, Bo Sr", "Ek, Bo", "1-0")]);
    assert_eq!(
        people_called(&account, "ek"),
        [("Ek, Bo Sr".into(), 4), ("Ek, Bo".into(), 2)]
    );
    assert_eq!(account.library.own_games(10).unwrap().len(), 2);
}

#[test]
fn an_unrated_player_is_as_strong_as_their_results_and_it_is_called_an_estimate() {
    let test = TestApp::new();
    let account = test.account();
    let games: Vec<Game> = (0..6)
        .map(|seed| game(seed, "Mira", "Otto", "1/2-1/2"))
        .collect();
    import(&account, &tagged(games, &[("BlackElo", "1900")]));
    account.people.claim(Alias::spelling("Mira")).unwrap();
    let me = account.people.me().unwrap();
    assert_eq!(
        (&*me.rating.to_string(), me.rating_origin),
        ("1900 FIDE", RatingOrigin::Estimated)
    );

    let mira = plan("Mira", RivalSubject::Player, from_pgn("Mira"));
    account.rivals.queue_rival(mira).unwrap();
    let model = test.trained().model.unwrap();
    assert!(model.rating_estimated && model.rating.pool == me.rating.pool);
    assert!(
        (1750..1950).contains(&model.rating.value),
        "{}",
        model.rating
    );
}

#[test]
fn games_that_were_stored_misread_are_put_right_and_keep_their_people() {
    let test = TestApp::new();
    let tags = [
        ("WhiteElo", "1820K"),
        ("BlackElo", "1820K"),
        ("TimeControl", "90+30"),
        ("Link", "https://www.chess.com/analysis/library/abcd"),
    ];
    let test = test.restart_after(|data| {
        let store = account_folder(data).join("store.sqlite");
        std::fs::copy(format!("{STORED}/0.2.0/store.sqlite"), &store).unwrap();
        let db = rusqlite::Connection::open(store).unwrap();
        db.execute_batch(
            r#"PRAGMA foreign_keys = ON; DELETE FROM rivals; DELETE FROM games;
               UPDATE account SET password_hash = NULL, signed_in = 1;
               REPLACE INTO records VALUES ('me', '{"aliases":[{"name":"Otto","site":"chesscom"}]}')"#,
        )
        .unwrap();
        for game in tagged(wins("Mira", "Otto", 0..6), &tags) {
            let row = "INSERT INTO games (white, black, result, date, opening, plies, search) VALUES ('', '', '', '', '', 0, '')";
            db.execute(row, []).unwrap();
            let text = "INSERT INTO game_texts VALUES (last_insert_rowid(), ?)";
            db.execute(text, [game.to_stored_pgn()]).unwrap();
        }
    });
    let account = test.account();
    let listed = account
        .library
        .search_games(&Query::default(), 0, 1)
        .unwrap();
    let row = &listed.games[0];
    assert_eq!((row.white_rating, &*row.rating_pool), (Some(1820), "FIDE"));
    assert_eq!(account.library.own_games(10).unwrap().len(), 6);

    let player = Alias::from(Handle {
        site: Site::ChessCom,
        username: "Mira".into(),
    });
    let mira = plan("Mira", RivalSubject::Player, RivalSource::Pgn { player });
    let id = account.rivals.queue_rival(mira).unwrap();
    assert_eq!(rival(&account, id).sources[0].games, 6);
}
