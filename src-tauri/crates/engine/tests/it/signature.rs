use copychess_engine::{Engine, Limit, Query, budget, signature, tactics};
use sha2::{Digest, Sha256};
use shakmaty::CastlingMode;

use crate::position;

/// An opening, a middlegame, a pawn ending and a bare king. The engine plays on from each.
const STARTS: [&str; 4] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r4rk1/pp2bppp/2n1pn2/q7/2BP4/2N2N2/PP2QPPP/R2R2K1 w - - 0 1",
    "8/5pk1/6p1/1P6/8/6P1/5PK1/8 b - - 0 1",
    "8/8/8/3k4/8/8/8/R3K3 w - - 0 1",
];
const PLIES: usize = 40;

#[test]
fn the_signature_is_the_digest_of_the_engines_node_counts_and_results() {
    let mut digest = Sha256::new();
    digest.update(include_bytes!("../../src/nnue/network.bin"));
    for nodes in [budget::SKIM, budget::PROBE, budget::CHECK] {
        digest.update(nodes.to_le_bytes());
    }
    for start in STARTS.map(position) {
        let (mut engine, mut moves) = (Engine::built_in(), Vec::new());
        for ply in 0..PLIES {
            let limit = match ply % 4 {
                _ if ply == 0 => Limit::nodes(100_000),
                0 => Limit::nodes(1),
                1 => Limit::depth(4),
                2 => Limit::depth(7),
                _ => Limit::depth(9),
            };
            let query = Query::new(&start, &moves, limit).with_lines(1 + ply % 3);
            let (position, last) = (query.position(), engine.deepen(&query, |_| {}));
            let Some(best) = last.lines.first().map(|line| line.moves[0]) else {
                break;
            };
            digest.update(last.nodes.to_le_bytes());
            for line in last.lines {
                digest.update(format!("{:?}", line.score));
                for mv in &line.moves {
                    digest.update(mv.to_uci(CastlingMode::Standard).to_string());
                }
                let own = &line.moves[..(line.moves.len() - 1) | 1];
                for tactic in tactics(&position, moves.last().copied(), own) {
                    digest.update(tactic.motif.to_string());
                }
            }
            moves.push(best);
        }
    }
    let found: String = digest.finalize()[..8]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    if std::env::var_os("UPDATE_SIGNATURE").is_some() {
        let file = concat!(env!("CARGO_MANIFEST_DIR"), "/src/signature.txt");
        return std::fs::write(file, found + "\n").unwrap();
    }
    assert_eq!(
        signature(),
        found,
        "the engine's results have changed: run `make refit`"
    );
}
