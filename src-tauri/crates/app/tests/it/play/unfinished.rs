//! Games that are left and taken up again, and games against an opponent that is gone.

use copychess_app::{ErrorKind, RivalId, library::GameId};
use copychess_chess::Game;
use copychess_games::prelude::*;

use super::*;
use crate::fixtures::{file_played, library_size, pasted, queue};

/// Starts another game, and gives the place of the one that was left.
fn leave(account: &Account) -> GameId {
    account.play.start_game(&request(None, "")).unwrap();
    account.library.played_games(1).unwrap()[0].id
}

#[test]
fn a_game_is_continued_as_it_was_left_and_filed_once() {
    let opening = blind(BlindfoldStage::Discs, request(None, "e2e4 e7e5"));
    let (app, account) = started(&timed(300, 3, opening));
    exchange(&app, "g1f3");
    account.play.peek().unwrap();
    account.play.leave_game().unwrap();
    let state = |account: &Account| {
        let view = view(account);
        serde_json::json!([view.board, view.clocks, view.opponent, view.opponent_name])
    };
    let before = state(&account);
    let id = leave(&account);

    let app = app.restart();
    let account = app.account();
    account.play.play_move("d2d4").unwrap();
    account.play.continue_game(id).unwrap();
    account.play.continue_game(id).unwrap();
    assert_eq!(state(&account), before);
    assert_eq!(
        account.library.game(id).unwrap_err().kind,
        ErrorKind::NotFound
    );
    assert_eq!(library_size(&account), 1, "the game that gave way");

    account.play.take_back().unwrap();
    assert!(account.play.take_back().is_err(), "the opening was given");
    account.play.resign().unwrap();
    let result = view(&account).result.unwrap();
    let tags = Game::from_pgn(&result.pgn).unwrap().tags;
    assert_eq!(
        ["Result", "Termination", "GivenPlies"].map(|tag| tags.get(tag)),
        ["0-1", "Normal", "2"].map(Some)
    );
    assert_eq!(library_size(&account), 2);
    let refusal = account.play.continue_game(result.game_id).unwrap_err();
    assert_eq!(refusal.message, "That game is over.");
}

#[test]
fn a_game_left_in_the_first_release_is_continued_from_its_pgn() {
    let app = TestApp::new();
    let account = app.account();
    let pgn = r#"[Site "CopyChess"] [White "Ada"] [Black "Mira (model)"]
        [BlackElo "1730"] [TimeControl "300+3"]
        1. e4 e5 2. Nf3 {[%clk 0:05:00]} Nc6 {[%clk 0:04:41]} 3. Bb5 {[%clk 0:04:20]} *"#;
    let gone = OpponentId::Rival { id: RivalId(7) };
    let id = file_played(&account, &Game::from_pgn(pgn).unwrap(), gone);
    account.play.continue_game(id).unwrap();
    let continued = view(&account);
    let clocks = continued.clocks.unwrap();
    assert_eq!((clocks.white_ms, clocks.black_ms), (260_000, 281_000));
    assert_eq!(continued.opponent_name, "Mira");
    assert_eq!(
        continued.problem.unwrap(),
        "That rival was deleted. Typical 1730 plays instead."
    );
    account.play.take_back().unwrap();
    account.play.take_back().unwrap();
    assert!(
        account.play.take_back().is_err(),
        "moves with no clock were given"
    );
}

#[test]
fn an_imported_game_is_not_taken_out_of_the_library() {
    let (_app, account) = started(&request(None, ""));
    let adjourned = Game::from_pgn("1. e4 e5 *").unwrap();
    account
        .library
        .import_games([pasted(&[adjourned])])
        .unwrap();
    let id = account.library.ids_found(&Default::default()).unwrap()[0];
    assert_eq!(
        account.play.continue_game(id).unwrap_err().kind,
        ErrorKind::Invalid
    );
    assert_eq!(library_size(&account), 1);
}

#[test]
fn a_typical_player_stands_in_for_a_deleted_rival() {
    let app = TestApp::new();
    let account = app.account();
    let id = queue(&account, "Mira");
    app.trained();
    let from_here = NewGame {
        opponent: OpponentId::Rival { id },
        ..request(None, "e2e4 e7e5")
    };
    account.play.start_game(&from_here).unwrap();
    account.play.resign().unwrap();
    let played = view(&account);
    account.rivals.delete_rival(id).unwrap();
    let stand_in = OpponentId::generic(played.opponent_rating);

    account.play.rematch(played.game_number).unwrap();
    assert_eq!(view(&account).opponent, stand_in);
    account.play.start_game(&from_here).unwrap();
    exchange(&app, "g1f3");
    assert_eq!(view(&account).opponent, stand_in);
    let notice = view(&account).problem.unwrap();
    assert!(notice.starts_with("That rival was deleted."), "{notice}");
}

#[test]
fn a_continued_game_keeps_its_notes_and_variations_through_a_restart() {
    let app = TestApp::new();
    let noted = "{Plan.} 1. e4 $1 {Best.} (1. d4 d5) 1... e5";
    let pgn = format!(r#"[Site "CopyChess"] [White "Ada"] [Black "Otto"] {noted} *"#);
    let typical = OpponentId::generic(1500);
    let id = file_played(&app.account(), &Game::from_pgn(&pgn).unwrap(), typical);
    app.account().play.continue_game(id).unwrap();
    let app = app.restart();
    app.account().play.resign().unwrap();
    let pgn = view(&app.account()).result.unwrap().pgn;
    assert!(pgn.contains(noted), "{pgn}");
}
