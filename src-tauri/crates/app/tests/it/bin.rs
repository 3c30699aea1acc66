//! An action takes what was shown, and what is deleted can be brought back for 30 days.

use copychess_app::{Account, ErrorKind, OpponentId, analysis::BoardEdit, library::Query};
use copychess_chess::PlayerSide;

use crate::{
    fixtures::{ENOUGH, account_folder, all_games, import, library_size, queue, rival, wins},
    prepare::add_lines,
    support::TestApp,
};

fn titles(account: &Account) -> Vec<String> {
    account
        .bin()
        .unwrap()
        .into_iter()
        .map(|it| it.title)
        .collect()
}

#[test]
fn an_action_takes_the_games_that_were_shown_and_none_that_came_later() {
    let test = TestApp::new();
    let (account, all) = (test.account(), Query::default());
    import(&account, &wins("Mira", "Otto", 100..119));
    test.next_event("library-changed");
    let shown = account.library.search_games(&all, 0, 5).unwrap().shown;
    import(&account, &wins("Mira", "Otto", 0..50));
    let ids = account.library.ids_shown(&all, shown).unwrap();
    assert_eq!(
        Vec::from_iter(ids.iter().map(|id| id.0)),
        Vec::from_iter(1..=19)
    );

    account.library.delete_games(&ids[..1]).unwrap();
    let refusal = account.library.ids_shown(&all, shown).unwrap_err();
    assert!(refusal.message.starts_with("The list has changed"));
}

#[test]
fn games_and_rivals_come_back_whole() {
    let test = TestApp::new();
    let account = test.account();
    let id = queue(&account, "Mira");
    test.trained();
    let games = all_games(&account);
    account.library.save_note(games[0], "mark", &7).unwrap();
    account.library.delete_games(&games[..3]).unwrap();
    assert_eq!(u64::from(rival(&account, id).sources[0].games), ENOUGH - 3);
    account.rivals.delete_rival(id).unwrap();
    let gone = account.opponents.opponent(OpponentId::Rival { id });
    assert_eq!(gone.err().unwrap().kind, ErrorKind::NotFound);

    let test = test.restart();
    let account = test.account();
    assert_eq!(titles(&account), ["Mira", "3 games"]);
    for entry in account.bin().unwrap() {
        account.bring_back(entry.item).unwrap();
    }
    assert_eq!(
        (all_games(&account), titles(&account)),
        (games.clone(), vec![])
    );
    assert_eq!(account.library.note(games[0], "mark").unwrap(), Some(7));
    assert_eq!(u64::from(rival(&account, id).model.unwrap().games), ENOUGH);
}

#[test]
fn a_repertoires_line_comes_back_and_one_that_was_undone_leaves_the_bin() {
    let test = TestApp::new();
    let account = test.account();
    add_lines(
        &account,
        PlayerSide::White,
        "1. e4 e5 (1... c5 2. c3 {Alapin.} d5) 2. Nf3 *",
    );
    let mut board = crate::repertoires::first_chapter(&test);
    let stored = || account.repertoires.export(PlayerSide::White).unwrap();
    let whole = stored();
    board.go("c3");
    board.edit(BoardEdit::Delete).unwrap();
    board.edit(BoardEdit::Undo).unwrap();
    assert!(titles(&account).is_empty());

    board.edit(BoardEdit::Delete).unwrap();
    assert_eq!(titles(&account), ["As White: 1. e4 c5 2. c3"]);
    account.bring_back(account.bin().unwrap()[0].item).unwrap();
    assert_eq!(stored(), whole);
}

#[test]
fn the_bin_is_emptied_of_what_is_30_days_old() {
    let test = TestApp::new();
    import(&test.account(), &wins("Mira", "Otto", 0..3));
    let games = all_games(&test.account());
    test.account().library.delete_games(&games[..2]).unwrap();
    let test = test.restart_after(|data| {
        let db = rusqlite::Connection::open(account_folder(data).join("store.sqlite")).unwrap();
        let age = "UPDATE deleted_games SET deleted = deleted - (28 + game_id) * 86400000";
        db.execute(age, []).unwrap();
    });
    test.next_event("library-changed");
    let left = test.account().bin().unwrap();
    assert_eq!((left.len(), left[0].days_left), (1, 1));
    assert_eq!(library_size(&test.account()), 1);
}
