use std::{fs, process::Command};

use copychess_chess::Game;
use copychess_opponents::{Equipment, Player};
use tempfile::TempDir;

use crate::{Shares, built_in, from_fen, game};

/// White can castle, check with Bb5, capture with Nxe5, and push pawns.
const RICH: &str = "rnbqkb1r/ppp2ppp/3p1n2/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 0 20";

/// The opponent called `name`, on a shell script that runs `on_go` when told to search.
fn canned(name: &str, on_go: &str) -> (Player, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let [text, program] = ["text", "engine"].map(|file| folder.path().join(file));
    let replies =
        format!("uci) echo id name Canned; echo uciok;; isready) echo readyok;; go) {on_go};;");
    let script =
        format!("#!/bin/sh\nwhile read -r word _; do case $word in {replies} esac; done\n");
    fs::write(&text, script).unwrap();
    // A file that this process has open for writing could not be run.
    let installed = Command::new("install").args([&text, &program]).status();
    assert!(installed.unwrap().success());
    let equipment = Equipment {
        engine: Some(program),
        ..Equipment::default()
    };
    (crate::equipped(name, equipment), folder)
}

/// What `name` plays when its engine lists `lines`, such as `e2e4 cp 30`, best first.
fn shares(name: &str, so_far: &Game, lines: &[&str], times: usize) -> Shares {
    let said = lines.iter().zip(1..).map(|(line, rank)| {
        let (mv, score) = line.split_once(' ').unwrap();
        format!("echo info depth 9 multipv {rank} score {score} pv {mv}; ")
    });
    let on_go = format!(
        "{}echo bestmove {}",
        String::from_iter(said),
        &lines[0][..4]
    );
    let (player, _folder) = canned(name, &on_go);
    let shares = Shares::of(&player, so_far, times);
    assert_eq!(player.problem(), None);
    shares
}

#[track_caller]
fn assert_weights(so_far: &Game, weighted: &[(&str, f64)]) {
    let lines: Vec<_> = weighted.iter().map(|&(line, _)| line).collect();
    let shares = shares("engine:human", so_far, &lines, 1500);
    let total: f64 = weighted.iter().map(|(_, weight)| weight).sum();
    for (line, weight) in weighted {
        let share = weight / total;
        let margin = 3.3 * (share * (1.0 - share) / 1500.0).sqrt();
        shares.assert_near(&line[..4], share, margin);
    }
}

#[test]
fn human_mode_weighs_four_moves_by_how_far_behind_they_are() {
    let lines = [
        ("d2d3 cp 0", 1.0),
        ("a2a3 cp -30", 0.55),
        ("h2h3 cp -60", 0.18),
        ("c2c3 cp -100", 0.05),
        ("b2b3 cp -100", 0.0),
    ];
    assert_weights(&from_fen(RICH), &lines);
    let lines = [
        ("d2d3 cp 0", 1.0),
        ("a2a3 cp -200", 0.01),
        ("h2h3 cp -201", 0.0),
        ("c2c3 mate -3", 0.0),
    ];
    assert_weights(&from_fen(RICH), &lines);
}

#[test]
fn human_mode_has_instincts_only_among_close_moves() {
    let lines = [
        ("e1g1 cp 0", 1.25),
        ("c4b5 cp -5", 1.1),
        ("d1e2 cp -10", 1.0),
    ];
    assert_weights(&from_fen(RICH), &lines);
    let lines = [
        ("d8d5 cp 0", 1.5 * 0.8),
        ("g8f6 cp 0", 1.18),
        ("g8h6 cp 0", 1.18 * 0.55),
        ("b8a6 cp -31", 0.18),
    ];
    assert_weights(&game("1. e4 d5 2. exd5"), &lines);
}

#[test]
fn a_style_promotes_its_kind_of_move_unless_it_is_far_behind() {
    for (style, lines, played) in [
        ("balanced", ["d1e2 cp 0", "f3e5 cp -1"], "d1e2"),
        ("aggressive", ["d1e2 cp 0", "f3e5 cp -24"], "f3e5"),
        ("aggressive", ["d1e2 cp 0", "f3e5 cp -26"], "d1e2"),
        ("aggressive", ["d1e2 cp 0", "c4b5 cp -29"], "c4b5"),
        ("aggressive", ["d1e2 cp 0", "h2h4 cp -4"], "h2h4"),
        ("aggressive", ["d1e2 cp 0", "c4f7 cp -54"], "c4f7"),
        ("aggressive", ["d1e2 cp 0", "c4f7 cp -81"], "d1e2"),
        ("defensive", ["f3e5 cp 0", "d1e2 cp -14"], "d1e2"),
        ("defensive", ["c4b5 cp 0", "d1e2 cp -7"], "d1e2"),
        ("defensive", ["c4f7 cp 0", "e1g1 cp -47"], "e1g1"),
        ("defensive", ["c4f7 cp 0", "e1g1 cp -49"], "c4f7"),
    ] {
        let shares = shares(&format!("engine:{style}"), &from_fen(RICH), &lines, 3);
        assert_eq!(shares.moves(), [played], "{style} {lines:?}");
    }
}

#[test]
fn a_low_level_errs_whatever_its_taste() {
    let lines = ["d2d3 cp 0", "a2a3 cp -250"];
    for (name, errs) in [
        ("engine:1:human:defensive", true),
        ("engine:10:human", false),
    ] {
        let errors = shares(name, &from_fen(RICH), &lines, 100).get("a2a3");
        assert_eq!(errors > 0.1, errs, "{name}: {errors}");
    }
}

#[test]
fn the_built_in_engine_finishes_the_game_of_one_that_dies() {
    let (player, _folder) = canned("engine", "exit 1");
    let mate = Shares::of(&player, &game("1. f3 e5 2. g4"), 2);
    assert_eq!(mate.moves(), ["d8h4"]);
    assert_eq!(
        player.problem().unwrap(),
        "The built-in engine is playing, as the engine Canned quit unexpectedly."
    );
}

/// `make test` installs it.
#[test]
fn stockfish_is_found() {
    let player = built_in("stockfish:3");
    assert!(player.name().starts_with("Stockfish"));
    let mate = Shares::of(&player, &game("1. f3 e5 2. g4"), 2);
    assert_eq!((mate.moves(), player.problem()), (vec!["d8h4"], None));
}
