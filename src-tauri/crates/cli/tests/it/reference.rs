use std::{fs, thread, time::Duration};

use copychess_mock_sites::{Fault, MockSites};
use serde_json::json;

use crate::folder::Folder;

const MORE: &str = r#"[White "Lund, Maria"] [WhiteFideId "99000001"] [WhiteElo "2104"] [Black "Ny, Eva"]
[Date "2026.11.02"] 1. c4 e5 2. g3 1-0"#;

#[test]
fn the_reference_stands_in_for_files_or_beside_them() {
    let folder = Folder::new();
    assert!(
        folder
            .error("explore --reference")
            .contains("no reference games yet")
    );
    assert_eq!(
        folder.json("players lund --json"),
        [json!({ "players": [] })]
    );
    assert_eq!(
        folder.json("reference add games.pgn --json")[0]["games"],
        16
    );
    assert_eq!(
        folder.json("explore --reference --json"),
        folder.json("explore games.pgn --json")
    );

    folder.write("more.pgn", [folder.read("games.pgn"), MORE.into()].concat());
    for player in ["", " --player Maria_Lund"] {
        let both = folder.json(&format!("explore more.pgn --reference --json{player}"));
        assert_eq!(
            both,
            folder.json(&format!("explore more.pgn --json{player}"))
        );
    }
    assert!(
        folder
            .error("style --reference --player Nobody")
            .contains("no player is called")
    );

    folder.lines("reference add more.pgn", "");
    let found = &folder.json("players maria lu --json")[0]["players"][0];
    let fields = ["name", "fideId", "rating", "games", "last"].map(|name| &found[name]);
    assert_eq!(
        json!(fields),
        json!(["Lund, Maria", 99000001, 2104, 17, "2026-11-02"])
    );
    let trained = folder
        .lines(
            "train --reference --player 99000001 --no-card -o m.model",
            "",
        )
        .join(" ");
    assert!(
        trained.contains("Lund, Maria") && trained.contains("17 games"),
        "{trained}"
    );
    assert_eq!(
        folder.json("reference remove more.pgn --json")[0]["games"],
        16
    );
    assert_eq!(folder.json("reference remove --all --json")[0]["games"], 0);
}

#[test]
fn an_update_that_is_killed_keeps_its_months_and_goes_on() {
    let (folder, sites) = (Folder::new(), MockSites::start().unwrap());
    sites
        .add_month(
            "2026-10",
            &String::from_utf8(folder.read("games.pgn")).unwrap(),
        )
        .unwrap();
    sites.add_month("2026-11", MORE).unwrap();
    sites.fail("2026-10", Fault::StallAfter(100));
    let update = format!(
        "reference update --json --base-url {}",
        sites.broadcasts_url()
    );
    let mut child = folder.command(&update).spawn().unwrap();
    let part = folder.path("data/reference/downloads/lichess_db_broadcast_2026-10.pgn.zst.part");
    while fs::metadata(&part).map_or(0, |it| it.len()) < 100 {
        assert!(child.try_wait().unwrap().is_none());
        thread::sleep(Duration::from_millis(10));
    }
    assert_eq!(folder.json("reference info --json")[0]["games"], 1);
    assert!(
        folder
            .error("reference add games.pgn")
            .contains("another CopyChess")
    );
    child.kill().unwrap();
    child.wait().unwrap();

    assert_eq!(folder.json(&update)[0]["games"], 17);
    assert_eq!(
        sites.requests().pop().unwrap().header("range"),
        Some("bytes=100-")
    );
    assert!(
        folder
            .lines("reference info", "")
            .join(" ")
            .contains("CC BY-SA 4.0")
    );
}
