//! The commands as the page sends them: by name, with JSON.

use std::{
    fs::File,
    path::{Path, PathBuf},
};

use copychess_app::{
    ErrorKind, Result,
    commands::{self, Context, Shell},
};
use copychess_files::FileKind;
use serde_json::{Map, Value, json};

use crate::{
    fixtures::{import, wins},
    support::TestApp,
};

/// A person who cancels every dialog.
struct Cancelling;

impl Shell for Cancelling {
    fn pick_files(&self, _: &str) -> Vec<String> {
        Vec::new()
    }
    fn pick_file(&self, _: &str) -> Result<Option<File>> {
        Ok(None)
    }
    fn pick_path(&self, _: &str) -> Option<PathBuf> {
        None
    }
    fn pick_folder(&self, _: &str) -> Option<PathBuf> {
        None
    }
    fn take_dropped_files(&self) -> Vec<String> {
        Vec::new()
    }
    fn take_dropped_file(&self, _: &dyn Fn(&str) -> bool) -> Option<String> {
        None
    }
    fn save_as(&self, _: &str, _: FileKind, _: &dyn Fn(&mut File) -> Result<()>) -> Result<bool> {
        Ok(false)
    }
    fn ask_to_notify(&self) {}
    fn preferences(&self, _: &Path) -> Result<Map<String, Value>> {
        Ok(Map::new())
    }
    fn set_preference(&self, _: &Path, _: String, _: Value) -> Result<()> {
        Ok(())
    }
}

fn send(test: &TestApp, command: &str, arguments: Value) -> Result<Value> {
    let context = Context {
        app: &test.app,
        shell: &Cancelling,
    };
    commands::run(&context, command, arguments).map(|answer| answer.parse().unwrap())
}

#[test]
fn a_game_is_opened_by_its_id_and_only_while_signed_in() {
    let test = TestApp::new();
    send(&test, "import_pasted", json!({ "text": "1. e4 c5 *" })).unwrap();
    let game = json!({ "subject": { "kind": "game", "game": { "kind": "library", "id": 1 } } });
    let opened = send(&test, "open_board", game.clone()).unwrap();
    assert_eq!(opened["nodes"][2][1]["san"], "c5");
    assert_eq!(send(&test, "export_board", game.clone()), Ok(json!(false)));
    send(&test, "sign_out", json!({})).unwrap();
    assert_eq!(
        send(&test, "open_board", game).unwrap_err().kind,
        ErrorKind::Locked
    );
}

#[test]
fn a_refused_argument_is_explained() {
    let test = TestApp::new();
    for (limit, message) in [
        (
            json!(5_000_000_000_u64),
            "5000000000 is too large a number.",
        ),
        (json!(-1), "-1 is too small a number."),
        (json!(2.5), "2.5 is not a whole number."),
        (
            json!(null),
            "Something that was entered is missing or cannot be used.",
        ),
    ] {
        let refusal = send(&test, "set_model_limit", json!({ "limit": limit }));
        assert_eq!(refusal.unwrap_err().message, message);
    }
    let refusal = send(
        &test,
        "refresh_rival",
        json!({ "id": 1, "filter": { "since": "2019-02-31" } }),
    );
    assert!(
        refusal
            .unwrap_err()
            .message
            .starts_with("\"2019-02-31\" is not a date")
    );
}

#[test]
fn a_search_that_is_cancelled_stops_and_spoils_no_other() {
    let test = TestApp::new();
    import(&test.account(), &wins("Mira", "Otto", 0..2000));
    let query = json!({ "text": "", "order": "newest" });
    let search = |job| json!({ "job": job, "query": query, "offset": 0, "limit": 2000 });
    send(&test, "cancel_job", json!({ "id": -1 })).unwrap();
    let unwanted = send(&test, "search_games", search(-1));
    assert_eq!(unwanted.err().unwrap().kind, ErrorKind::Cancelled);
    assert_eq!(
        send(&test, "search_games", search(-2)).unwrap()["total"],
        2000
    );
}
