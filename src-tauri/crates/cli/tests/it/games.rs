use std::{
    fs,
    process::{Command, Output},
};

use serde_json::{Value, json};

const FIRST: &str = r#"[White "Lund,M"] [Black "Ek, Bo"] 1. e4 e5 2. Sf3 1-0
[White "Ek, Bo"] [Black "Lund,H"] 1. e4 e5 2. Ke3 0-1
[White "Ek, Bo"] [Black "Maria Lund"] 1.d4 {[%clk 0:03:00]} (1.c4) d5 *"#;
const SECOND: &str = r#"[White "Lund, Maria"] [Black "Bo Ek"] 1. e4 e5 2. Nf3 1-0"#;

fn games(contents: &[&str], flags: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_copychess"));
    command.current_dir(&folder).arg("games");
    for (index, content) in contents.iter().enumerate() {
        let name = format!("{index}.pgn");
        fs::write(folder.path().join(&name), content).unwrap();
        command.arg(name);
    }
    command.args(flags).output().unwrap()
}

#[test]
fn json_counts_games_and_players_and_explains_each_skip() {
    let output = games(&[FIRST, SECOND], &["--json"]);
    assert!(output.status.success());
    let expected = json!({
        "games": 2,
        "plies": 5,
        "players": [
            { "name": "Ek, Bo", "spellings": ["Ek, Bo"], "games": 2, "fideId": null, "site": null },
            { "name": "Maria Lund", "spellings": ["Maria Lund", "Lund,M"], "games": 2, "fideId": null, "site": null },
        ],
        "skipped": [
            { "file": "0.pgn", "game": 1, "reason": "game 2: move 2, Ke3, is illegal" },
            { "file": "1.pgn", "game": 0, "reason": "game 1: it is a duplicate of an earlier game" },
        ],
        "notes": [],
    });
    assert_eq!(
        serde_json::from_slice::<Value>(&output.stdout).unwrap(),
        expected
    );
}

#[test]
fn pgn_is_clean_and_skips_go_to_standard_error() {
    let output = games(&[FIRST], &["--pgn"]);
    let text = String::from_utf8(output.stdout).unwrap();
    let moves: Vec<_> = text.lines().filter(|line| line.starts_with('1')).collect();
    assert_eq!(
        moves,
        ["1. e4 e5 2. Nf3 1-0", "1. d4 {[%clk 0:03:00]} 1... d5 *"]
    );
    assert_eq!(
        output.stderr,
        b"0.pgn: skipped game 2: move 2, Ke3, is illegal\n"
    );
}

#[test]
fn the_summary_for_people_names_the_merged_spellings() {
    let text = String::from_utf8(games(&[FIRST], &[]).stdout).unwrap();
    assert!(
        text.contains("Skipped: 1") && text.contains("2  Maria Lund (also Lund,M)"),
        "{text}"
    );
}

#[test]
fn finding_no_games_is_a_failure_that_names_the_cause() {
    for (contents, flags, cause) in [
        (&["Dear club,"][..], &[][..], "0.pgn: there is no PGN"),
        (&["1. e5 *"], &["--json"], "move 1, e5, is illegal"),
        (&["%PDF-1.4"], &[], "0.pgn: this is a PDF document"),
        (
            &[FIRST],
            &["absent.pgn"],
            "absent.pgn: the file cannot be opened",
        ),
    ] {
        let output = games(contents, flags);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && output.stdout.is_empty());
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_note_on_a_kept_game_is_shown_and_listed() {
    let output = games(&[r#"[Date "01/02/2024"] 1. e4 *"#], &["--json"]);
    let note = "game 1: its date, 01/02/2024, is ambiguous: write it as year.month.day";
    let summary: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        summary["notes"],
        json!([{ "file": "0.pgn", "game": 0, "note": note }])
    );
    assert_eq!(output.stderr, format!("0.pgn: kept {note}\n").as_bytes());
}

#[test]
fn clean_pgn_has_the_notes_of_a_later_copy() {
    let folder = crate::folder::Folder::new();
    let game = |white, note| {
        format!(
            "[White \"{white}\"] [Black \"Ek, Bo\"] [Date \"2024.03.09\"] 1. e4 {note} e5 *\n\n"
        )
    };
    folder.write(
        "two.pgn",
        [
            game("Lund,M", ""),
            game("Lund,H", ""),
            game("Lund, Maria", "{ Sound. }"),
        ]
        .concat(),
    );
    let lines = folder.lines("games two.pgn --pgn", "");
    let kept: Vec<_> = lines
        .iter()
        .filter(|line| line.starts_with("[White ") || line.starts_with("1."))
        .collect();
    assert_eq!(
        kept,
        [
            "[White \"Lund, Maria\"]",
            "1. e4 {Sound.} 1... e5 *",
            "[White \"Lund,H\"]",
            "1. e4 e5 *"
        ]
    );
}

#[test]
fn variations_are_printed_when_asked_for_and_copies_unite() {
    let files = [
        "[Event \"Plan\"] {Why.} 1. e4 {Best.} (1. d4 d5) {Then} e5 *",
        "[Event \"Plan\"] 1. e4 (1. d4 Nf6 2. Ke3) e5 *",
    ];
    let whole = games(&files, &["--pgn", "--variations"]);
    let tree = "\n{Why.} 1. e4 {Best.} (1. d4 d5 (1... Nf6)) {Then} 1... e5 *\n\n";
    assert!(String::from_utf8(whole.stdout).unwrap().ends_with(tree));
    let note = "1.pgn: kept game 1: a variation is cut short, as its move 2, Ke3, is illegal";
    assert!(String::from_utf8(whole.stderr).unwrap().contains(note));
    let flat = String::from_utf8(games(&files, &["--pgn"]).stdout).unwrap();
    assert!(
        flat.ends_with("\n1. e4 {Best. Then} 1... e5 *\n\n"),
        "{flat}"
    );
    assert!(!games(&files, &["--variations"]).status.success());
}

#[test]
fn the_longer_of_two_copies_is_counted_and_printed() {
    let start = r#"[White "Ek, Bo"] [Black "Lund,M"] [Date "9.3.2024"] [Round "1"]
        1. d4 d5 2. Nf3 Nf6 3. e3 e6 4. Bd3 c5 5. c3 Nc6"#;
    let (shorter, longer) = (
        format!("{start} {{Calm.}} 1-0"),
        format!("{start} 6. O-O 1-0"),
    );
    for files in [[&*shorter, &longer], [&longer, &shorter]] {
        let summary: Value = serde_json::from_slice(&games(&files, &["--json"]).stdout).unwrap();
        assert_eq!(
            (&summary["games"], &summary["plies"]),
            (&json!(1), &json!(11))
        );
        let text = String::from_utf8(games(&files, &["--pgn"]).stdout).unwrap();
        assert!(
            text.contains("2024.03.09") && text.contains("Nc6 {Calm.} 6. O-O 1-0"),
            "{text}"
        );
    }
}

#[test]
fn a_command_that_uses_a_cut_game_says_so() {
    let folder = crate::folder::Folder::new();
    folder.write("cut.pgn", "1. d4 d5 2. Nf3 Nf6 3. Nd2 *");
    let output = folder.run("explore cut.pgn", "");
    let note = "cut.pgn: kept game 1: it is cut short, as its move 3, Nd2, is ambiguous";
    assert!(output.status.success() && output.stderr.starts_with(note.as_bytes()));
}
