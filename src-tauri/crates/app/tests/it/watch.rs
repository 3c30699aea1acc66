use copychess_app::{
    Account, ErrorKind, OpponentId, RivalId,
    play::ClockSetting,
    watch::{Matchup, SeriesView, WatchPace, WatchView},
};
use copychess_chess::{Game, MoveLine, PlayerSide};
use copychess_games::prelude::*;
use copychess_opponents::Legend;

use crate::support::TestApp;

/// Ends within a few moves, as the fifty are nearly up.
const SHORT_ENDING: &str = "7k/8/8/8/8/8/8/KR6 w - - 94 80";

fn matchup(fen: Option<&str>, moves: &str, seed: u32) -> Matchup {
    Matchup {
        white: OpponentId::generic(1400),
        black: OpponentId::generic(700),
        clock: None,
        start: MoveLine {
            fen: fen.map(str::to_owned),
            moves: moves.split_whitespace().map(str::to_owned).collect(),
        },
        seed: Some(seed),
    }
}

fn watched(account: &Account) -> WatchView {
    account.watch.watched_game().unwrap().unwrap()
}

fn run_until(app: &TestApp, reached: impl Fn(&WatchView) -> bool) -> WatchView {
    let account = app.account();
    account
        .watch
        .pace_watching(Some(WatchPace::Instant))
        .unwrap();
    while !reached(&watched(&account)) {
        app.next_event("watch-changed");
    }
    watched(&account)
}

fn stepped(account: &Account, matchup: &Matchup, plies: usize) -> Vec<String> {
    account.watch.start_watching(matchup).unwrap();
    for _ in 0..plies {
        account.watch.step_watching().unwrap();
    }
    watched(account).replay.line.moves
}

fn series_when(app: &TestApp, reached: impl Fn(&SeriesView) -> bool) -> SeriesView {
    loop {
        let series = app.account().watch.series().unwrap().unwrap();
        if reached(&series) {
            return series;
        }
        app.next_event("job-progress");
    }
}

fn ended_series(app: &TestApp) -> SeriesView {
    let news = app.finished_job().message;
    assert!(
        news.starts_with("The series is over: Typical 1400"),
        "{news}"
    );
    app.account().watch.series().unwrap().unwrap()
}

fn stop_series(account: &Account) {
    let job = &account.jobs.list().unwrap()[0];
    account.jobs.cancel(job.id).unwrap();
}

fn game_of_series(account: &Account, index: u32) -> Game {
    account.watch.series_game(index).unwrap()
}

#[test]
fn two_legends_start_paused_and_step_one_move_at_a_time() {
    let app = TestApp::new();
    let [white, black] =
        [Legend::Fischer, Legend::Carlsen].map(|legend| OpponentId::Legend { legend });
    let legends = Matchup {
        white,
        black,
        ..matchup(None, "e2e4 c7c5", 1)
    };
    let moves = stepped(&app.account(), &legends, 1);
    assert_eq!((moves.len(), moves[1].as_str()), (3, "c7c5"));
    let view = watched(&app.account());
    assert_eq!(
        (view.playing, view.to_move),
        (false, Some(PlayerSide::Black))
    );
    assert_eq!(view.players.black.name, "Magnus Carlsen");
}

#[test]
fn a_seed_gives_one_game_whether_it_runs_or_is_stepped() {
    let app = TestApp::new();
    let account = app.account();
    let by_steps = stepped(&account, &matchup(None, "", 5), 10);
    assert_ne!(stepped(&account, &matchup(None, "", 6), 10), by_steps);

    account.watch.start_watching(&matchup(None, "", 5)).unwrap();
    assert!(run_until(&app, |view| view.replay.moves.len() >= 3).playing);
    account.watch.pace_watching(None).unwrap();
    assert!(!watched(&account).playing);
    let run = run_until(&app, |view| view.replay.moves.len() >= 10);
    assert_eq!(run.replay.line.moves[..10], by_steps);
}

#[test]
fn a_watched_game_ends_with_its_pgn_and_stays_out_of_the_library() {
    let app = TestApp::new();
    let account = app.account();
    account
        .watch
        .start_watching(&matchup(Some(SHORT_ENDING), "", 1))
        .unwrap();
    let view = run_until(&app, |view| view.result.is_some());
    assert_eq!((view.playing, view.to_move), (false, None));
    let result = view.result.unwrap();
    let game = Game::from_pgn(&result.pgn).unwrap();
    assert_eq!(game.tags.get("White"), Some("Typical 1400 (model)"));
    assert_eq!(game.tags.get("Result"), Some(result.score.as_str()));
    assert_eq!(game.plies.len(), view.replay.moves.len());
    assert_eq!(
        account.watch.step_watching().unwrap_err().message,
        "The game is over."
    );
    assert!(account.library.played_games(9).unwrap().is_empty());
}

#[test]
fn impossible_matchups_are_refused() {
    let app = TestApp::new();
    let account = app.account();
    let gone = Matchup {
        black: OpponentId::Rival { id: RivalId(9) },
        ..matchup(None, "", 1)
    };
    for (refused, kind) in [
        (matchup(None, "f2f3 e7e5 g2g4 d8h4", 1), ErrorKind::Invalid),
        (matchup(None, "e2e5", 1), ErrorKind::Invalid),
        (gone, ErrorKind::NotFound),
    ] {
        assert_eq!(
            account.watch.start_watching(&refused).unwrap_err().kind,
            kind
        );
        assert_eq!(
            account.watch.start_series(&refused, 2).unwrap_err().kind,
            kind
        );
    }
    for length in [0, 1001] {
        let refusal = account.watch.start_series(&matchup(None, "", 1), length);
        assert_eq!(refusal.unwrap_err().kind, ErrorKind::Invalid);
    }
    assert!(
        account.watch.watched_game().unwrap().is_none()
            && account.watch.series().unwrap().is_none()
    );
    assert_eq!(
        account.watch.step_watching().unwrap_err().kind,
        ErrorKind::NotFound
    );
}

#[test]
fn a_series_alternates_colours_from_its_opening_and_counts_the_score() {
    let app = TestApp::new();
    let account = app.account();
    account
        .watch
        .start_series(&matchup(None, "e2e4 c7c5", 3), 4)
        .unwrap();
    let series = ended_series(&app);
    assert_eq!((series.games.len(), &series.problem), (4, &None));

    let mut points = 0.0;
    for (index, listed) in (0..).zip(&series.games) {
        let game = game_of_series(&account, index);
        let (side, win) = [("White", "1-0"), ("Black", "0-1")][index as usize % 2];
        assert_eq!(game.tags.get(side), Some("Typical 1400 (model)"));
        assert_eq!(game.tags.get(&format!("{side}Elo")), Some("1400"));
        assert_eq!(game.tags.get("Result"), Some(listed.result.as_str()));
        assert!(game.tags.get("Opening").unwrap().starts_with("Sicilian"));
        let won = (listed.result != "1/2-1/2").then(|| listed.result == win);
        assert_eq!(listed.first_won, won);
        points += won.map_or(0.5, f64::from);
    }
    assert_eq!(series.share, Some(points / 4.0));
    assert_eq!(series.interval, series.score.interval());
    assert_eq!(
        account
            .watch
            .series_pgn()
            .unwrap()
            .matches("[Event ")
            .count(),
        4
    );
    assert!(account.jobs.list().unwrap().is_empty());
}

#[test]
fn a_series_goes_on_after_a_quit_as_if_never_stopped() {
    let endless = Matchup {
        seed: None,
        ..matchup(Some(SHORT_ENDING), "", 0)
    };
    let app = TestApp::new();
    app.account().watch.start_series(&endless, 1000).unwrap();
    series_when(&app, |series| !series.games.is_empty());
    let app = app.restart();
    let account = app.account();
    let stopped = account.watch.series().unwrap().unwrap();

    let length = stopped.score.games() + 2;
    series_when(&app, |series| series.score.games() >= length);
    stop_series(&account);
    let moves = || -> Vec<_> {
        (0..length)
            .map(|index| game_of_series(&account, index).moves())
            .collect()
    };
    let resumed = moves();

    let again = matchup(Some(SHORT_ENDING), "", stopped.seed);
    account.watch.start_series(&again, length).unwrap();
    ended_series(&app);
    assert_eq!(moves(), resumed);
    assert!(account.watch.series_game(length).is_err());
}

#[test]
fn a_damaged_series_is_reported_and_can_be_discarded() {
    let app = TestApp::new();
    let account = app.account();
    account.session.save("series-1", &"not a series").unwrap();
    assert_eq!(account.watch.series().unwrap_err().kind, ErrorKind::Damaged);
    account.watch.discard_series().unwrap();
    assert!(account.watch.series().unwrap().is_none());
}

#[test]
fn another_account_sees_neither_the_game_nor_the_series() {
    let test = TestApp::new();
    let ada = test.account();
    ada.watch.start_watching(&matchup(None, "", 1)).unwrap();
    ada.watch.start_series(&matchup(None, "", 1), 1000).unwrap();
    test.app.create_account("Ben", "").unwrap();
    assert_eq!(
        ada.watch.watched_game().unwrap_err().kind,
        ErrorKind::Locked
    );
    assert_eq!(ada.watch.series().unwrap_err().kind, ErrorKind::Locked);
    let ben = test.account();
    assert!(ben.watch.watched_game().unwrap().is_none() && ben.watch.series().unwrap().is_none());
}

#[test]
fn watched_and_series_games_say_how_many_plies_were_given() {
    let app = TestApp::new();
    let account = app.account();
    let opening = matchup(Some(SHORT_ENDING), "b1c1 h8g8", 1);
    account.watch.start_watching(&opening).unwrap();
    let result = run_until(&app, |view| view.result.is_some()).result;
    account.watch.start_series(&opening, 1).unwrap();
    ended_series(&app);
    for game in [
        Game::from_pgn(&result.unwrap().pgn).unwrap(),
        game_of_series(&account, 0),
    ] {
        assert_eq!(game.tags.get("GivenPlies"), Some("2"));
    }
}

#[test]
fn a_series_whose_rival_is_deleted_is_not_offered_again() {
    let app = TestApp::new();
    let account = app.account();
    let id = crate::fixtures::queue(&account, "Mira");
    app.trained();
    let white = OpponentId::Rival { id };
    let against_mira = Matchup {
        white,
        ..matchup(Some(SHORT_ENDING), "", 1)
    };
    account.watch.start_series(&against_mira, 1000).unwrap();
    stop_series(&account);
    assert!(account.watch.series().unwrap().unwrap().can_resume);
    account.rivals.delete_rival(id).unwrap();
    let series = account.watch.series().unwrap().unwrap();
    assert!(!series.can_resume);
}

#[test]
fn a_watched_game_and_a_series_keep_their_clock() {
    let app = TestApp::new();
    let account = app.account();
    let timed = |fen, moves, initial_seconds| Matchup {
        clock: Some(ClockSetting {
            initial_seconds,
            increment_seconds: 0,
        }),
        ..matchup(fen, moves, 1)
    };
    let refusal = account.watch.start_watching(&timed(None, "", 0));
    assert_eq!(refusal.unwrap_err().kind, ErrorKind::Invalid);

    stepped(&account, &timed(None, "e2e4", 300), 1);
    let clocks = watched(&account).clocks;
    let left = Vec::from_iter(clocks.iter().map(|it| [it.white, it.black]));
    assert_eq!(left[..2], [[300_000; 2]; 2]);
    assert!(left[2][0] == 300_000 && left[2][1] < 300_000, "{left:?}");

    let series = timed(Some(SHORT_ENDING), "", 900);
    account.watch.start_series(&series, 1).unwrap();
    app.finished_job();
    let pgn = account.watch.series_pgn().unwrap();
    assert!(
        pgn.contains("[TimeControl \"900+0\"]") && pgn.contains("%clk"),
        "{pgn}"
    );
}
