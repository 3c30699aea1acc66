use copychess_engine::{Tactic, tactics};

use crate::{moves, position};

fn themes(fen: &str, line: &str) -> Vec<String> {
    let start = position(fen);
    tactics(&start, None, &moves(&start, line))
        .iter()
        .flat_map(Tactic::themes)
        .collect()
}

#[test]
fn names_each_motif_and_no_other() {
    for (fen, line, expected) in [
        ("r3k3/8/8/3N4/8/8/8/4K3 w - - 0 1", "d5c7 e8d7 c7a8", "fork"),
        (
            "8/8/8/q3k3/8/8/8/1K5R w - - 0 1",
            "h1h5 e5e4 h5a5",
            "skewer",
        ),
        (
            "3q2k1/5ppp/8/8/8/3B4/8/3R2K1 w - - 0 1",
            "d3h7 g8h7 d1d8",
            "discoveredAttack",
        ),
        (
            "4k3/5p2/4q3/8/8/8/5K2/R7 w - - 0 1",
            "a1e1 e8d7 e1e6",
            "pin",
        ),
        ("4k3/8/8/3n4/8/8/8/3RK3 w - - 0 1", "d1d5", "hangingPiece"),
        (
            "4k3/8/8/8/8/1P6/b1P5/2K5 w - - 0 1",
            "c1b2 e8e7 b2a2",
            "trappedPiece",
        ),
        ("8/P7/8/8/8/8/5k2/K7 w - - 0 1", "a7a8q", "promotion"),
        (
            "r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 1",
            "e2e8 a8e8 e1e8",
            "backRankMate mate mateIn2",
        ),
        ("k7/8/1K6/8/8/8/8/7R w - - 0 1", "h1h8", "mate mateIn1"),
        // The knight forks from a square where it is simply taken.
        ("r3k3/8/1b6/3N4/8/8/8/4K3 w - - 0 1", "d5c7 b6c7 e1e2", ""),
        ("4k3/8/4p3/3n4/8/8/8/3RK3 w - - 0 1", "d1d5", ""),
    ] {
        assert_eq!(themes(fen, line).join(" "), expected, "{fen}");
    }
}

#[test]
fn a_recapture_takes_no_hanging_piece() {
    let start = position("4k3/8/5n2/3B4/8/8/8/3RK3 b - - 0 1");
    let line = moves(&start, "f6d5 d1d5");
    let after = copychess_engine::material::after(&start, line[0]);
    assert_eq!(tactics(&after, Some(line[0]), &line[1..]), []);
}
