mod blindfold;
mod checks;
mod clocks;
mod manners;
mod opponents;
mod positions;
mod questions;
mod rules;
mod typing;
mod unfinished;
mod words;

use copychess_app::{
    Account, OpponentId,
    play::{BlindfoldSetting, BlindfoldStage, BoardView, ClockSetting, GameView, NewGame},
};
use copychess_chess::{MoveLine, PlayerSide};

use crate::support::TestApp;

const OPPONENT: OpponentId = OpponentId::generic(1500);

/// A game from `fen` and `moves`, with the player to move.
fn request(fen: Option<&str>, moves: &str) -> NewGame {
    let moves: Vec<String> = moves.split_whitespace().map(str::to_owned).collect();
    let white_starts = fen.is_none_or(|fen| fen.contains(" w "));
    let side = if white_starts == moves.len().is_multiple_of(2) {
        PlayerSide::White
    } else {
        PlayerSide::Black
    };
    let start = MoveLine {
        fen: fen.map(str::to_owned),
        moves,
    };
    NewGame {
        opponent: OPPONENT,
        side: Some(side),
        start,
        clock: None,
        blindfold: None,
    }
}

fn timed(initial_seconds: u32, increment_seconds: u32, request: NewGame) -> NewGame {
    NewGame {
        clock: Some(ClockSetting {
            initial_seconds,
            increment_seconds,
        }),
        ..request
    }
}

fn blind(stage: BlindfoldStage, request: NewGame) -> NewGame {
    NewGame {
        blindfold: Some(BlindfoldSetting {
            stage,
            check_every: 0,
        }),
        ..request
    }
}

/// Nobody attends the game, so the opponent waits.
fn started(request: &NewGame) -> (TestApp, Account) {
    let app = TestApp::new();
    let account = app.account();
    account.play.start_game(request).unwrap();
    (app, account)
}

fn view(account: &Account) -> GameView {
    account.play.current_game().unwrap().unwrap()
}

fn sans(account: &Account) -> Vec<String> {
    let moves = match view(account).board {
        BoardView::Sighted { replay, .. } => replay.moves,
        BoardView::Blind { moves, .. } => moves,
    };
    moves.into_iter().map(|mv| mv.san).collect()
}

fn wait_for(app: &TestApp, reached: impl Fn(&GameView) -> bool) {
    while !reached(&view(&app.account())) {
        app.next_event("game-changed");
    }
}

/// Plays a move, and waits for the reply.
fn exchange(app: &TestApp, uci: &str) {
    app.account().play.attend_game(true).unwrap();
    app.account().play.play_move(uci).unwrap();
    wait_for(app, |view| {
        view.to_move.is_none_or(|side| side == view.side)
    });
}
