use std::{env, fs, path::PathBuf};

use serde_json::json;

use crate::folder::Folder;

const RECORDINGS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../tests/speech");

fn with_recordings() -> Folder {
    let folder = Folder::new();
    for file in fs::read_dir(RECORDINGS).unwrap().flatten() {
        folder.write(
            file.file_name().to_str().unwrap(),
            fs::read(file.path()).unwrap(),
        );
    }
    folder
}

#[test]
fn a_recording_gives_its_words_and_its_move_with_the_apps_model() {
    let folder = with_recordings();
    let tools = env::var_os("COPYCHESS_TOOLS").map_or(
        env::home_dir().unwrap().join(".cache/copychess"),
        PathBuf::from,
    );
    fs::create_dir_all(folder.path("data/speech")).unwrap();
    folder.write(
        "data/speech/chosen-folder.json",
        json!(tools.join("whisper-tiny")).to_string(),
    );
    for (name, heard, uci, confirm, kind) in [
        ("knight-to-f3", "knight to f3", Some("g1f3"), false, "move"),
        ("queen-to-hotel-5", "queen to h5", None, false, "illegal"),
        ("resign", "resign", None, true, "command"),
        ("is-there-any-coffee-left", "", None, false, "nothing"),
    ] {
        let expected = json!({ "heard": heard, "move": uci, "confirm": confirm, "kind": kind });
        assert_eq!(folder.json(&format!("hear {name}.wav --json")), [expected]);
    }
    let two_knights = "hear knight-to-f3.wav --json --fen 4k3/8/8/8/8/8/3N4/4K1N1_w_-_-_0_1";
    assert_eq!(folder.json(two_knights)[0]["kind"], "ambiguous");
}

#[test]
fn what_is_missing_is_named() {
    let folder = with_recordings();
    for (line, cause) in [
        ("hear yes.wav", "--download"),
        ("hear yes.wav --download", "check the connection"),
        ("hear yes.wav --speech-model .", "tokenizer.json"),
        ("hear games.pgn", "not a WAV file"),
        ("hear yes.wav --fen 8/8", "--fen"),
    ] {
        let error = folder.error(line);
        assert_eq!(error.matches(cause).count(), 1, "{error}");
    }
}
