use std::{
    fs,
    path::Path,
    process::Command,
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use copychess_engine::{Engine, EngineError, Limit, PvLine, Query, Score};
use shakmaty::Chess;
use tempfile::TempDir;

use crate::moves;

/// A shell script that passes for an engine, and runs `on_go` when told to search.
fn canned(on_go: &str, patience: Duration) -> (Engine, TempDir) {
    scripted(&format!("go) {on_go};;"), patience)
}

/// `cases` come before the usual answers.
fn scripted(cases: &str, patience: Duration) -> (Engine, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let (text, program) = (folder.path().join("text"), folder.path().join("engine"));
    let script = format!(
        "#!/bin/sh\nwhile read -r word rest; do case $word in\n{cases}\n\
         uci) echo 'id name Canned'; echo uciok;;\nisready) echo readyok;;\nesac; done\n"
    );
    fs::write(&text, script).unwrap();
    // Another process writes the program: a file open for writing here could not be run.
    assert!(
        Command::new("install")
            .args([&text, &program])
            .status()
            .unwrap()
            .success()
    );
    (Engine::uci_with_patience(&program, patience), folder)
}

fn ask(engine: &mut Engine) -> Vec<PvLine> {
    engine.analyse(&Query::new(&Chess::new(), &[], Limit::nodes(100)).with_lines(2))
}

const AMPLE: Duration = Duration::from_secs(300);

#[test]
fn reads_the_last_exact_score_of_each_line() {
    let (mut engine, _folder) = canned(
        "echo 'info depth 1 multipv 1 score cp 5 pv d2d4'; \
         echo 'info depth 2 multipv 1 score cp 31 nodes 9 pv e2e4 e7e5 a1a8'; \
         echo 'info depth 2 multipv 2 score mate -4 pv f2f3'; \
         echo 'info depth 3 multipv 1 score cp 900 lowerbound pv h2h4'; \
         echo 'info string score cp 1 pv a2a3'; echo 'bestmove e2e4'",
        AMPLE,
    );
    let line = |score, text| PvLine {
        score,
        moves: moves(&Chess::new(), text),
    };
    assert_eq!(
        ask(&mut engine),
        [
            line(Score::Centipawns(31), "e2e4 e7e5"),
            line(Score::Mated(4), "f2f3")
        ]
    );
    assert_eq!(engine.name(), "Canned");
    assert!(engine.failure().is_none());
}

fn failure_after_take_over(mut engine: Engine) -> String {
    assert_eq!(ask(&mut engine), ask(&mut Engine::built_in()));
    assert_eq!(engine.name(), "the built-in engine");
    engine.failure().map(EngineError::to_string).unwrap()
}

#[test]
fn the_built_in_engine_takes_over_from_one_that_fails() {
    for (on_go, patience, message) in [
        ("exit 1", AMPLE, "the engine Canned quit unexpectedly"),
        (
            "echo 'bestmove a1a8'",
            AMPLE,
            "the engine Canned gave no legal move with a score",
        ),
        (":", Duration::from_millis(200), "stopped answering"),
        (
            "while echo 'info nodes 1'; do sleep 0.05; done",
            Duration::from_millis(200),
            "stopped answering",
        ),
    ] {
        let (engine, _folder) = canned(on_go, patience);
        let failure = failure_after_take_over(engine);
        assert!(failure.ends_with(message), "{failure}");
    }
}

const ANSWER: &str = "echo 'info depth 1 score cp 7 pv a2a3'; echo 'bestmove a2a3'";

#[test]
fn a_slow_engine_is_not_taken_for_a_hung_one() {
    for cases in [
        // It would take minutes over its nodes, but obeys `stop`.
        format!("stop) {ANSWER};;"),
        // It finishes its search first, and shows that it is at work.
        format!("go) for n in $(seq 12); do echo info nodes $n; sleep 0.25; done; {ANSWER};;"),
        // It loads a network.
        format!("ucinewgame) sleep 3;; go) {ANSWER};;"),
    ] {
        let (mut engine, _folder) = scripted(&cases, Duration::from_secs(2));
        let score = ask(&mut engine)[0].score;
        assert!(engine.failure().is_none(), "{cases}");
        assert_eq!(score, Score::Centipawns(7));
    }
}

#[test]
fn an_engine_that_overruns_its_time_is_stopped() {
    let (mut engine, _folder) = scripted(&format!("stop) {ANSWER};;"), AMPLE);
    let limit = Limit::time(Duration::from_millis(50));
    let lines = engine.analyse(&Query::new(&Chess::new(), &[], limit));
    assert_eq!(lines[0].score, Score::Centipawns(7));
}

#[test]
fn threads_and_hash_are_set_within_what_the_engine_declares() {
    for (declared, expected) in [
        (
            "echo option name Threads type spin default 8 min 1 max 64; \
             echo option name Hash type spin default 2048 min 32 max 4096",
            "name Threads value 1\nname Hash value 32\n",
        ),
        ("echo option name Clear Hash type button", ""),
    ] {
        let cases = format!(
            r#"uci) : > "$0.log"; {declared}; echo uciok;; setoption) echo "$rest" >> "$0.log";;"#
        );
        let (_analyst, folder) = scripted(&cases, AMPLE);
        let log = fs::read_to_string(folder.path().join("engine.log"));
        assert_eq!(log.unwrap(), expected);
    }
}

#[test]
fn the_built_in_engine_stands_in_for_one_that_is_missing() {
    let failure = failure_after_take_over(Engine::uci(Path::new("/no/such/engine")));
    assert!(
        failure.starts_with("the engine /no/such/engine could not be started"),
        "{failure}"
    );
}

/// `make test` installs it.
#[test]
fn stockfish_is_found_and_scores_several_lines() {
    let mut engine = Engine::uci_with_patience(&copychess_engine::find_stockfish().unwrap(), AMPLE);
    let start = Chess::new();
    let played = moves(&start, "f2f3 e7e5 g2g4");
    let query = Query::new(&start, &played, Limit::nodes(20_000)).with_lines(3);
    let lines = engine.analyse(&query);
    assert_eq!((lines.len(), lines[0].score), (3, Score::Mates(1)));
    assert!(
        engine.name().starts_with("Stockfish"),
        "{:?}",
        engine.failure()
    );
}

#[test]
fn another_engine_keeps_to_given_moves_tells_each_depth_and_obeys_the_flag() {
    let mut engine = Engine::uci_with_patience(&copychess_engine::find_stockfish().unwrap(), AMPLE);
    let (start, stop) = (Chess::new(), AtomicBool::new(false));
    let candidates = ["a2a4", "g2g4"].map(|uci| moves(&start, uci)[0]);
    let query = Query {
        stop: Some(&stop),
        ..Query::new(&start, &[], Limit::NONE).for_each_of(&candidates)
    };
    let mut depths = Vec::new();
    let last = engine.deepen(&query, |iteration| {
        depths.push(iteration.depth);
        stop.store(iteration.depth >= 8, Ordering::Relaxed);
    });
    assert_eq!(depths[..8], [1, 2, 3, 4, 5, 6, 7, 8]);
    assert_eq!(
        Vec::from_iter(last.lines.iter().map(|line| line.moves[0])),
        candidates
    );
    assert!(engine.failure().is_none());
}
