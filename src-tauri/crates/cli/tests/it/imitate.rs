use copychess_chess::Game;
use copychess_games::prelude::*;
use serde_json::Value;
use shakmaty::uci::UciMove;

use crate::folder::Folder;

#[test]
fn a_trained_model_predicts_and_scores_its_players_opening() {
    let folder = Folder::new();
    let card = &folder.json("train games.pgn games.pgn --player maria_lund -o m --json")[0];
    assert_eq!(
        (&card["games"], &card["likeness"]["leansOnBase"]),
        (&16.into(), &true.into())
    );

    let b4 = |flags: &str| {
        folder.json(&format!("predict games.pgn{flags}"))[0]["moves"]["b2b4"]
            .as_f64()
            .unwrap()
    };
    assert!(b4(" --model m") > 0.7 && b4("") < 0.1);
    let loss = |flags: &str| {
        folder.json(&format!("score games.pgn --json --player Lund,M{flags}"))[0]["log_loss"]
            .as_f64()
            .unwrap()
    };
    assert!(loss(" --model m") < loss(""));
    let first_move = loss(" --model m --to-ply 1");
    assert!(first_move < loss(" --to-ply 1") - 2.0, "{first_move}");

    folder.json("retrain m -o again --json");
    assert!(folder.read("again") == folder.read("m"));
}

#[test]
fn a_model_without_a_card_plays_and_is_finished_by_retraining() {
    let folder = Folder::new();
    let draft = &folder.json("train games.pgn --player maria_lund -o draft --no-card --json")[0];
    assert!(draft["likeness"].is_null());
    let odds = &folder.json("predict games.pgn --model draft")[0]["moves"];
    assert!(odds["b2b4"].as_f64().unwrap() > 0.7, "{odds}");

    folder.json("retrain draft -o finished --json");
    folder.json("train games.pgn --player maria_lund -o whole --json");
    assert!(folder.read("finished") == folder.read("whole"));
}

#[test]
fn the_book_is_explored_without_a_file() {
    let folder = Folder::new();
    let start = &folder.json("explore --book --json")[0];
    let [first, second] = [0, 1].map(|place| &start["moves"][place]);
    assert_eq!(
        (&first["move"], &second["move"]),
        (&"e2e4".into(), &"d2d4".into())
    );
    assert!(
        (0.52..0.56).contains(&first["score"].as_f64().unwrap()),
        "{first}"
    );
    assert!(start["games"].as_u64() > Some(800_000));

    let ending = "explore --book --json --fen 8/8/8/4k3/8/8/4P3/4K3_w_-_-_0_1";
    assert_eq!(folder.json(ending)[0]["games"], 0);
    for refused in [
        "explore",
        "explore --book games.pgn",
        "explore --book --since 2020",
    ] {
        assert!(!folder.run(refused, "").status.success(), "{refused}");
    }
}

#[test]
fn filters_and_beaten_by_choose_the_games() {
    let folder = Folder::new();
    let games = |flags: &str| {
        folder.json(&format!("train games.pgn -o m --json {flags}"))[0]["games"].clone()
    };
    assert_eq!(games("--player Maria_Lund --speed bullet"), 6);
    assert_eq!(games("--player Bo_Ek --beaten-by"), 10);
}

#[test]
fn bad_input_is_named_and_leaves_the_old_model_alone() {
    let folder = Folder::new();
    folder.write("m", "CCHSMODL, the old model");
    folder.write("empty.pgn", "");
    assert!(
        folder
            .error("train empty.pgn --player X -o m")
            .contains("empty.pgn: no games")
    );
    assert!(folder.error("predict empty.pgn").contains("no games"));
    assert!(
        folder
            .error("train games.pgn --player Maria_Lundd -o m")
            .contains("Lund, Maria")
    );
    assert!(
        folder
            .error("train games.pgn --player Bo_Ek --speed rapid -o m")
            .contains("no game with a move by the player")
    );
    assert!(
        folder
            .error("train games.pgn --player Bo_Ek --maia nowhere -o m")
            .contains("is not in nowhere")
    );
    assert!(
        folder
            .error("predict games.pgn --model games.pgn")
            .contains("not a CopyChess model")
    );
    assert_eq!(folder.read("m"), b"CCHSMODL, the old model");

    folder.json("train games.pgn --player Bo_Ek -o m --json");
    folder.write("m", &folder.read("m")[..200]);
    assert!(folder.error("uci --model m").contains("damaged"));
}

#[test]
fn predict_counts_skipped_games_keeps_duplicates_and_castles_with_the_king() {
    let folder = Folder::new();
    let castles = "[FEN \"4k3/8/8/8/8/8/8/4K2R w K - 0 9\"]\n\n9. O-O Kd7 *\n\n";
    folder.write(
        "some.pgn",
        format!("[White \"A\"]\n\n1. e5 *\n\n{castles}{castles}"),
    );
    let lines = folder.json("predict some.pgn");
    let places: Vec<_> = lines
        .iter()
        .map(|line| format!("{}.{}", line["game"], line["ply"]))
        .collect();
    assert_eq!(places, ["1.0", "1.1", "2.0", "2.1"]);
    let moves = lines[0]["moves"].as_object().unwrap();
    assert!(moves.len() == 15 && moves.contains_key("e1g1"));
    assert!((moves.values().filter_map(Value::as_f64).sum::<f64>() - 1.0).abs() < 1e-4);
}

#[test]
fn uci_answers_legally_repeatably_and_survives_nonsense() {
    let folder = Folder::new();
    let session = "uci\nsetoption name go value quit\nisready\nposition startpos moves e2e5\ngo nodes 1\n\
        position fen 7k/5Q2/6K1/8/8/8/8/8 b - - 0 1\ngo nodes 1\nxyzzy\n\
        position startpos moves e2e4 e7e5\ngo infinite\nisready\nstop\ngo wtime -5 btime 1000\nquit\n";
    let answers = |line, session: &str| {
        let mut lines = folder.lines(line, session);
        lines.retain(|line| !line.starts_with("option ") && !line.starts_with("info depth"));
        lines
    };
    let lines = answers("uci --rating 1200 --seed 3", session);
    assert_eq!(lines, answers("uci --rating 1200 --seed 3", session));
    let expected = [
        "uciok",
        "info string go was not set: there is no such option",
        "readyok",
        "info string e2e5 is not a legal move at ply 0",
        "bestmove 0000",
        "bestmove 0000",
        "readyok",
    ];
    assert_eq!(lines[2..9], expected);
    let position = Game::from_pgn("1. e4 e5").unwrap().final_position();
    assert_eq!(lines.len(), 11);
    for line in &lines[9..] {
        assert!(
            line.strip_prefix("bestmove ")
                .unwrap()
                .parse::<UciMove>()
                .unwrap()
                .to_move(&position)
                .is_ok()
        );
    }

    let mut openings = answers("uci --seed 1", &"go nodes 1\n".repeat(30));
    openings.sort();
    openings.dedup();
    assert!(openings.len() > 1);
}

#[cfg(unix)]
#[test]
fn training_reads_a_pipe_names_the_rating_scale_and_tells_of_doubtful_dates() {
    let folder = Folder::new();
    let games = String::from_utf8(folder.read("games.pgn")).unwrap();
    let games = games
        .replacen("????.??.??", "01/02/2024", 2)
        .replace("????.??.??\"]", "2024.05.01\"]\n[WhiteElo \"2240\"]");
    let output = folder.run(
        "train /dev/stdin --player Lund --since 2024-02 -o model",
        &games,
    );
    let [card, progress] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(
        card.starts_with("Lund: 14 games, rated about 2240 FIDE"),
        "{card}{progress}"
    );
    assert!(
        progress.contains("2 games were left out, as the date is ambiguous"),
        "{progress}"
    );
}

#[test]
fn a_rating_that_the_games_do_not_give_is_called_an_estimate() {
    let folder = Folder::new();
    let game = |round| {
        format!(
            "[Round \"{round}\"]\n[White \"Ek\"]\n[BlackElo \"1900\"]\n\n1. h4 e5 2. a{} 1/2-1/2\n\n",
            3 + round % 2
        )
    };
    folder.write("ek.pgn", String::from_iter((1..=6).map(game)));
    let card = &folder.lines("train ek.pgn --player Ek -o model", "")[0];
    assert!(
        card.contains("about 18") && card.contains("FIDE (an estimate"),
        "{card}"
    );
    let card = &folder.json("retrain model -o model --json")[0];
    assert_eq!(card["rating_estimated"], true);
}
