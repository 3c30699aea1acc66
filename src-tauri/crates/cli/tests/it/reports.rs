use std::{
    fs::{self, File},
    process::Command,
};

use serde_json::{Value, json};

/// A game that is skipped, then six in which Bo walks into the same mate.
fn games() -> String {
    let mates = ["a3 a6", "a3 b6", "a4 a6", "a4 b6", "h3 a6", "h3 b6"].map(|waiting| {
        format!("[White \"Ada\"]\n[Black \"Bo\"]\n[Result \"1-0\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qf3 Ng8 5. {waiting} 6. Qxf7# 1-0\n\n")
    });
    format!("[White \"Ada\"]\n\n1. e5 *\n\n{}", mates.concat())
}

/// Runs each line in turn with `input` as both `input.txt` and standard input.
/// Gives the last one's success, output and errors.
fn run(input: &str, lines: &[&str]) -> (bool, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("input.txt");
    fs::write(&file, input).unwrap();
    let outputs: Vec<_> = (lines.iter())
        .map(|line| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_copychess"));
            command.args(line.split(' ')).current_dir(&folder);
            command.stdin(File::open(&file).unwrap()).output().unwrap()
        })
        .collect();
    let last = outputs.last().unwrap();
    let [out, errors] =
        [&last.stdout, &last.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
    (last.status.success(), out, errors)
}

fn json_lines(input: &str, lines: &[&str]) -> Vec<Value> {
    let (succeeded, out, errors) = run(input, lines);
    assert!(succeeded, "{errors}");
    out.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn review_gives_a_line_for_each_game_by_its_place_in_the_file() {
    let reviews = json_lines(&games(), &["review input.txt --json --nodes 1000"]);
    assert_eq!((reviews.len(), &reviews[0]["game"]), (6, &json!(1)));
    let blunder = &reviews[0]["moves"][5];
    assert_eq!(
        [&blunder["ply"], &blunder["grade"], &blunder["motifs"]],
        [&json!(5), &json!("blunder"), &json!(["mate", "mateIn1"])]
    );
    assert!(blunder["loss"].as_f64().unwrap() > 40.0);
    assert!(blunder["why"].as_str().unwrap().contains("Qxf7#"));
}

#[test]
fn review_goes_on_without_a_missing_engine_and_says_so_once() {
    let (succeeded, pgn, errors) = run(
        &games(),
        &["review input.txt --pgn --nodes 1000 --engine ./none"],
    );
    assert!(succeeded && pgn.matches("[Annotator ").count() == 6);
    assert_eq!(
        errors.matches("./none could not be started").count(),
        1,
        "{errors}"
    );
}

#[test]
fn motifs_answers_every_line_in_step() {
    let puzzles = "r3k2r/8/8/3N4/8/8/8/4K3 b - - 0 1,h8h7 d5f6 e8e7 f6h7\nnonsense\n4k3/8/8/8/8/8/8/4K3 w - - 0 1,e1e3 e8e7\n";
    assert_eq!(
        json_lines(puzzles, &["motifs --json"]),
        [json!(["fork"]), json!([]), json!([])]
    );
    let (succeeded, _, errors) = run("4k3/8/8/8/8/8/8/4K3 w - - 0 1,e1e3 e8e7", &["motifs"]);
    assert!(
        !succeeded && errors.contains("line 1: e1e3 is not a legal move"),
        "{errors}"
    );
}

#[test]
fn level_looks_at_the_plies_asked_for_by_either_method() {
    for line in [
        "level input.txt --json --plies 8",
        "level input.txt --json --plies 8 --method ngram",
    ] {
        let first = &json_lines(&games(), &[line])[0];
        assert_eq!([&first["game"], &first["plies"]], [1, 8]);
        // Eight plies say little, so the median stays near the middle; the odds lean low.
        let odds = |level: usize| first["odds"][level].as_f64().unwrap();
        assert!(odds(0) + odds(1) > odds(5) + odds(6), "{first}");
        assert!(first["level"].as_u64().unwrap() <= 2, "{first}");
    }
}

#[test]
fn style_measures_the_player_named_and_no_other() {
    let profile = &json_lines(&games(), &["style input.txt --player bo --json"])[0];
    assert_eq!(
        [&profile["player"], &profile["games"]],
        [&json!("Bo"), &json!(6)]
    );
    assert_eq!(
        profile["workOn"][0]["title"],
        "Guard against the forced mate"
    );
    let (succeeded, _, errors) = run(&games(), &["style input.txt --player Adam"]);
    assert!(!succeeded && errors.contains("Ada"), "{errors}");
}

#[test]
fn scout_finds_the_habit_in_a_trained_model() {
    let black = &json_lines(
        &games(),
        &[
            "train input.txt --player Bo -o bo",
            "scout --model bo --json",
        ],
    )[0]["sides"]["black"];
    let errors = black["errors"].as_array().unwrap();
    assert!(
        errors
            .iter()
            .any(|error| error["diagram"]["played"]["text"] == "3... Nf6" && error["times"] == 6),
        "{errors:?}"
    );
    assert!(!run("not a model", &["scout --model input.txt"]).0);
}

#[test]
fn a_game_without_chosen_moves_gets_no_review_and_no_level() {
    let unplayed = "[White \"Ada\"] [Result \"+/-\"] +/-\n[GivenPlies \"2\"] 1. e4 e5 *\n";
    for line in [
        "review input.txt --json --nodes 100",
        "level input.txt --json",
    ] {
        let lines = json_lines(&format!("{unplayed}[White \"Bo\"] 1. d4 d5 *"), &[line]);
        assert_eq!(Vec::from_iter(lines.iter().map(|line| &line["game"])), [2]);
        let (succeeded, out, errors) = run(unplayed, &[line]);
        assert!(!succeeded && out.is_empty());
        assert!(
            errors.contains("skipped game 1: it has no moves"),
            "{errors}"
        );
    }
}

#[test]
fn a_board_full_of_queens_gets_every_report() {
    let game = r#"[White "A"] [Black "B"] [Result "0-1"] [FEN "qqqqkqqq/qqrrbbnn/8/8/8/8/NNBBRRQQ/QQQQKQQQ w - - 0 1"]
        1. Qh2xh7 Qh8xh7 2. Qg2xg7 Qh7xg7 0-1"#;
    for command in ["review", "level", "style --player A", "predict"] {
        assert!(
            !json_lines(game, &[&format!("{command} input.txt --json")]).is_empty(),
            "{command}"
        );
    }
}

#[test]
fn explore_counts_a_players_moves_or_everyones() {
    let found = |flags: &str| {
        json_lines(
            &games(),
            &[format!("explore input.txt --json {flags}").trim_end()],
        )
        .remove(0)
    };
    let own = found("--player Bo --side black");
    assert_eq!(
        [
            &own["games"],
            &own["moves"][0]["move"],
            &own["moves"][0]["score"]
        ],
        [&json!(6), &json!("e2e4"), &json!(0.0)]
    );
    assert_eq!(found("")["moves"][0]["score"], 1.0);
    assert_eq!(found("--player Bo --side white")["games"], 0);
    assert!(
        run(&games(), &["explore input.txt --fen nonsense"])
            .2
            .contains("--fen")
    );
}

#[test]
fn prepare_follows_the_repertoire_into_the_players_games() {
    let lines = [
        "train input.txt --player Bo -o bo",
        "prepare --model bo --repertoire input.txt --side white --json",
    ];
    // The first line is a defence: few walk into the same mate a seventh time.
    let plan = &json_lines(&games(), &lines)[0]["lines"];
    let is_known = |line: &&Value| line["games"] == 1;
    let known = plan.as_array().unwrap().iter().find(is_known).unwrap();
    assert_eq!(known["moves"][7], "f6g8");
}

#[test]
fn a_review_says_who_left_the_repertoire_and_a_chapter_for_the_other_colour_is_named() {
    let folder = crate::folder::Folder::new();
    folder.write("lines.pgn", "[Event \"London\"] [Orientation \"white\"] 1. d4 d5 *\n\n[Event \"Indian\"] 1. d4 Nf6 2. c4 e6 *");
    folder.write(
        "played.pgn",
        "1. d4 d5 1-0\n\n1. d4 Nf6 2. Nf3 1-0\n\n1. c4 e6 2. d4 Nf6 3. g3 1-0",
    );
    let line = "review played.pgn --repertoire lines.pgn --side black --nodes 200 --json";
    let left = Vec::from_iter(
        folder
            .json(line)
            .iter()
            .map(|it| it["leftRepertoire"].to_string()),
    );
    assert_eq!(
        left,
        [
            r#"{"by":"me","expected":["g8f6"],"ply":1}"#,
            r#"{"by":"opponent","expected":["c2c4"],"ply":2}"#,
            "null"
        ]
    );
    assert!(
        String::from_utf8_lossy(&folder.run(line, "").stderr)
            .contains("\"London\": it is for White")
    );
}
