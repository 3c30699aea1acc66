//! What a running clock shows after a kill or a quit.

use std::{thread, time::Duration};

use super::*;

/// White has thought for at least `thought_ms`, and the clock runs on. Gives the time left.
fn thinking(thought_ms: u64) -> (TestApp, u64) {
    let (app, account) = started(&timed(300, 0, request(None, "")));
    exchange(&app, "g1f3");
    loop {
        let left = view(&account).clocks.unwrap().white_ms;
        if left + thought_ms <= 300_000 {
            return (app, left);
        }
        thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn a_think_is_saved_while_it_lasts() {
    let (app, left) = thinking(4000);
    let saved: serde_json::Value = app
        .account()
        .session
        .load("current-game-1")
        .unwrap()
        .unwrap();
    let saved: Duration = serde_json::from_value(saved["clocks"]["white"].clone()).unwrap();
    assert!(saved.as_millis() as u64 <= left + 2000, "{saved:?}");
}

#[test]
fn a_quit_gives_no_time_back() {
    let (app, left) = thinking(300);
    let app = app.restart();
    assert!(view(&app.account()).clocks.unwrap().white_ms <= left);
}
