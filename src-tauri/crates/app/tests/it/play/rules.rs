use copychess_app::{
    ErrorKind,
    play::{Adviser, NewGame},
};
use copychess_chess::{Game, MoveLine, PlayerSide};
use copychess_games::prelude::*;

use super::*;

const KNIGHTS_DANCE: &str = "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1";

#[test]
fn each_ending_on_the_board_is_recognised() {
    for (fen, moves, last, score, reason) in [
        (None, "f2f3 e7e5 g2g4", "d8h4", "0-1", "White is checkmated"),
        (
            Some("7k/8/5K2/6Q1/8/8/8/8 w - - 0 1"),
            "",
            "g5g6",
            "1/2-1/2",
            "Stalemate",
        ),
        (
            Some("7k/8/8/3r4/8/2N5/8/K7 w - - 0 1"),
            "",
            "c3d5",
            "1/2-1/2",
            "Insufficient material",
        ),
        (
            None,
            KNIGHTS_DANCE,
            "f6g8",
            "1/2-1/2",
            "Threefold repetition",
        ),
        (
            Some("7k/8/6K1/8/8/8/8/R7 w - - 99 80"),
            "",
            "a1a2",
            "1/2-1/2",
            "Fifty moves",
        ),
        (
            Some("7k/8/6K1/8/8/8/8/R7 w - - 99 80"),
            "",
            "a1a8",
            "1-0",
            "Black is checkmated",
        ),
    ] {
        let (_app, account) = started(&request(fen, moves));
        account.play.play_move(last).unwrap();
        let result = view(&account).result.unwrap();
        assert_eq!(result.score, score, "{reason}");
        assert!(result.reason.starts_with(reason), "{}", result.reason);
        assert_eq!(
            account
                .library
                .game(result.game_id)
                .unwrap()
                .game
                .tags
                .get("Result"),
            Some(score)
        );
        assert!(account.play.resign().is_err() && account.play.take_back().is_err());
    }
}

#[test]
fn a_position_is_not_repeated_once_castling_rights_differ() {
    let (_app, account) = started(&request(
        Some("4k3/8/8/8/8/8/8/4K2R w K - 0 1"),
        "h1h2 e8e7 h2h1 e7e8 h1h2 e8e7 h2h1",
    ));
    account.play.play_move("e7e8").unwrap();
    assert!(view(&account).result.is_none());
}

#[test]
fn a_refused_move_or_game_changes_nothing() {
    let (_app, account) = started(&request(None, ""));
    for uci in ["e2e5", "e7e5", "", "0000", "Q@e4"] {
        assert_eq!(
            account.play.play_move(uci).unwrap_err().kind,
            ErrorKind::Invalid,
            "{uci}"
        );
    }
    account.play.play_move("e2e4").unwrap();
    assert_eq!(
        account.play.play_move("e7e5").unwrap_err().message,
        "It is not your move."
    );
    for refused in [
        request(None, "f2f3 e7e5 g2g4 d8h4"),
        request(None, "e2e5"),
        timed(0, 0, request(None, "")),
    ] {
        assert_eq!(
            account.play.start_game(&refused).unwrap_err().kind,
            ErrorKind::Invalid
        );
    }
    assert_eq!(sans(&account), ["e4"]);
}

#[test]
fn a_game_goes_on_after_a_restart() {
    let (app, account) = started(&timed(300, 3, request(None, "")));
    exchange(&app, "g1f3");
    account.play.leave_game().unwrap();
    account.play.play_move("b1c3").unwrap();
    let before = (sans(&account), view(&account).clocks.unwrap().white_ms);
    assert!(before.1 > 240_000 && before.1 <= 303_000);

    let app = app.restart();
    let account = app.account();
    assert_eq!(
        (sans(&account), view(&account).clocks.unwrap().white_ms),
        before
    );
    account.play.attend_game(true).unwrap();
    wait_for(&app, |view| view.to_move == Some(PlayerSide::White));
    assert_eq!(sans(&account).len(), 4);
}

#[test]
fn the_increment_is_added_and_a_takeback_restores_the_clock() {
    let (app, account) = started(&timed(60, 180, request(None, "e2e4 e7e5")));
    assert!(
        account.play.take_back().is_err(),
        "given moves cannot be taken back"
    );
    exchange(&app, "g1f3");
    account.play.leave_game().unwrap();
    account.play.play_move("b1c3").unwrap();
    assert!(view(&account).clocks.unwrap().white_ms > 180_000);
    account.play.take_back().unwrap();
    let clocks = view(&account).clocks.unwrap();
    assert_eq!(
        (clocks.white_ms, clocks.running, sans(&account).len()),
        (60_000, None, 4)
    );
    account.play.take_back().unwrap();
    assert_eq!(sans(&account), ["e4", "e5"]);
}

#[test]
fn a_fallen_flag_loses_unless_the_other_side_cannot_mate() {
    for (fen, score) in [
        ("7k/7p/8/8/8/8/8/KR6 w - - 0 1", "0-1"),
        ("7k/8/8/8/8/8/8/KR6 w - - 0 1", "1/2-1/2"),
    ] {
        let (app, account) = started(&timed(1, 0, request(Some(fen), "")));
        exchange(&app, "b1c1");
        wait_for(&app, |view| view.result.is_some());
        let result = view(&account).result.unwrap();
        assert_eq!(result.score, score);
        assert!(result.pgn.contains("[Termination \"Time forfeit\"]"));
    }
}

#[test]
fn the_pgn_has_proper_tags_and_reads_back() {
    let fen = "4k3/8/8/8/8/8/4P3/R3K3 b Q - 0 20";
    let (app, account) = started(&timed(180, 2, request(Some(fen), "")));
    account.play.play_move("e8e7").unwrap();
    account.play.resign().unwrap();
    let pgn = view(&app.restart().account()).result.unwrap().pgn;
    for expected in [
        "[White \"Typical 1500 (model)\"]",
        "[WhiteType \"program\"]",
        "[Black \"Ada\"]",
        "[Result \"1-0\"]",
        "[SetUp \"1\"]",
        &format!("[FEN \"{fen}\"]"),
        "[TimeControl \"180+2\"]",
        "[Termination \"Normal\"]",
        "[%clk 0:03:00]",
    ] {
        assert!(pgn.contains(expected), "{expected} is not in\n{pgn}");
    }
    assert_eq!(Game::from_pgn(&pgn).unwrap().plies.len(), 1);
}

#[test]
fn a_rematch_keeps_a_given_position_and_colour_and_files_an_unfinished_game() {
    let (_app, account) = started(&request(None, "e2e4 c7c5"));
    account.play.rematch(view(&account).game_number).unwrap();
    assert!(
        account.library.played_games(9).unwrap().is_empty(),
        "nothing was played"
    );
    account.play.rematch(view(&account).game_number).unwrap();
    account.play.play_move("g1f3").unwrap();
    account.play.rematch(view(&account).game_number).unwrap();
    assert_eq!(
        (view(&account).side, sans(&account).len()),
        (PlayerSide::White, 2)
    );
    let filed = account.library.played_games(9).unwrap();
    assert_eq!(
        (
            filed.len(),
            filed[0].game.plies.len(),
            filed[0].game.tags.get("Result")
        ),
        (1, 3, Some("*"))
    );
}

#[test]
fn a_draw_is_taken_only_when_it_suits_the_opponent() {
    for (fen, taken) in [
        (None, false),
        (Some("3qk3/8/8/8/8/8/4P3/4K3 w - - 0 50"), false),
        (Some("4k3/4p3/8/8/8/8/8/3QK3 w - - 0 50"), true),
    ] {
        let (_app, account) = started(&request(fen, ""));
        assert_eq!(account.play.offer_draw().unwrap(), taken, "{fen:?}");
        assert_eq!(view(&account).result.is_some(), taken);
    }
}

#[test]
fn hints_and_odds_are_moves_of_the_position() {
    let (_app, account) = started(&request(None, "f2f3 e7e5 g2g4"));
    assert_eq!(
        account.play.hint(Adviser::Engine).unwrap().suggestion.san,
        "Qh4#"
    );
    assert_eq!(
        account.play.hint(Adviser::StrongerHuman).unwrap().adviser,
        "A 1800 Lichess blitz player"
    );

    let forced = MoveLine {
        fen: Some("7k/8/8/8/8/8/6q1/7K w - - 0 1".into()),
        moves: vec![],
    };
    let odds = account.play.likely_moves(OPPONENT, &forced).unwrap();
    assert_eq!((odds.len(), odds[0].suggestion.san.as_str()), (1, "Kxg2"));
    assert!(odds[0].probability > 0.99);
}

#[test]
fn a_strong_player_is_sure_to_take_a_hanging_queen() {
    let app = TestApp::new();
    // The crowd book has some of these, from beginners' games alone.
    let lines = [
        ("e2e4 e7e5 g1f3 d8h4", "Nxh4"),
        ("e2e4 e7e5 g1f3 d8g5", "Nxg5"),
        ("e2e4 g8f6 d1h5", "Nxh5"),
        ("e2e4 d7d5 d1g4", "Bxg4"),
        ("e2e4 d7d5 e4d5 d8d5 b1c3 b8c6", "Nxd5"),
    ];
    for (moves, capture) in lines {
        let line = MoveLine::from(Vec::from_iter(moves.split(' ').map(String::from)));
        let odds = app
            .account()
            .play
            .likely_moves(OpponentId::generic(2250), &line);
        let first = odds.unwrap().remove(0);
        assert_eq!(first.suggestion.san, capture);
        assert!(first.probability > 0.9, "{first:?}");
    }
}

#[test]
fn a_game_outlives_its_rival() {
    let app = TestApp::new();
    let id = crate::fixtures::queue(&app.account(), "Mira");
    app.trained();
    let opponent = OpponentId::Rival { id };
    app.account()
        .play
        .start_game(&NewGame {
            opponent,
            ..request(None, "")
        })
        .unwrap();
    app.account().rivals.delete_rival(id).unwrap();

    let app = app.restart();
    assert!(
        view(&app.account())
            .problem
            .unwrap()
            .contains("That rival was deleted. Typical ")
    );
    exchange(&app, "e2e4");
    assert_eq!(sans(&app.account()).len(), 2);
}

#[test]
fn a_damaged_saved_game_is_reported_and_blocks_no_new_one() {
    let app = TestApp::new();
    let account = app.account();
    account
        .session
        .save("current-game-1", &"not a game")
        .unwrap();
    assert_eq!(
        account.play.current_game().unwrap_err().kind,
        ErrorKind::Damaged
    );
    account.play.start_game(&request(None, "e2e4")).unwrap();
    assert_eq!(sans(&app.restart().account()), ["e4"]);
}

/// Games in progress are stored in this form, so later versions must read it.
#[test]
fn a_game_left_in_progress_by_the_first_release_is_read() {
    let stored = serde_json::json!({
        "game": {
            "tags": [["White", "Ada"]],
            "line": { "fen": null, "moves": ["e2e4", "c7c5"] },
            "clocks": [null, { "secs": 60, "nanos": 0 }],
        },
        "given": 1,
        "side": "white",
        "opponent": { "kind": "generic", "rating": 1500 },
        "opponentName": "Typical 1500",
        "opponentRating": 1500,
        "clocks": {
            "setting": { "initialSeconds": 60, "incrementSeconds": 1 },
            "white": { "secs": 59, "nanos": 0 },
            "black": { "secs": 60, "nanos": 0 },
        },
        "blindfold": { "setting": { "stage": "discs", "checkEvery": 5 }, "tally": { "peeks": 2 }, "quiz": null },
        "drawOffered": false,
        "lastDrawOffer": null,
        "ending": null,
        "filed": null,
    });
    let app = TestApp::new();
    let account = app.account();
    account.session.save("current-game-1", &stored).unwrap();
    assert_eq!(sans(&account), ["e4", "c5"]);
    assert_eq!(view(&account).clocks.unwrap().white_ms, 59_000);
    assert!(matches!(view(&account).board, BoardView::Blind { tally, .. } if tally.peeks == 2));
    account.play.resign().unwrap();
    assert!(
        view(&account)
            .result
            .unwrap()
            .pgn
            .contains("[GivenPlies \"1\"]")
    );
}

#[test]
fn a_second_request_for_one_rematch_changes_nothing() {
    let (_app, account) = started(&request(None, ""));
    account.play.resign().unwrap();
    let finished = view(&account).game_number;
    account.play.rematch(finished).unwrap();
    account.play.rematch(finished).unwrap();
    assert_eq!(view(&account).side, PlayerSide::Black);
}

#[test]
fn the_pgn_says_how_many_plies_were_given() {
    for (moves, given) in [("", None), ("e2e4 c7c5 g1f3", Some("3"))] {
        let (_app, account) = started(&request(None, moves));
        account.play.resign().unwrap();
        let filed = account.library.played_games(1).unwrap().remove(0);
        assert_eq!(filed.game.tags.get("GivenPlies"), given);
    }
}
