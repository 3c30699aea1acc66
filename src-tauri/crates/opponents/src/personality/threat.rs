//! Seeing the other side's threat, so as to overlook it.

use copychess_engine::{Limit, PvLine, Query, Score, analyse_afresh, evaluate};
use shakmaty::{Chess, Move, Position};

const NODES: u64 = 6_000;
/// In centipawns: about a piece.
const DECISIVE: i32 = 250;
/// A move that still loses this much has not stopped the threat.
const STILL_FELT: i32 = 200;

fn lines(position: &Chess, lines: usize) -> Vec<PvLine> {
    analyse_afresh(&Query {
        start: position,
        moves: &[],
        limit: Limit::nodes(NODES),
        lines,
    })
}

/// If the other side threatens mate or a decisive win of material, the moves that do not stop it.
/// None also when every move does, as in check.
pub fn moves_that_ignore(position: &Chess) -> Option<Vec<Move>> {
    let passed = position.clone().swap_turn().ok()?;
    let eval = evaluate(position);
    let loses = |score: Score, much: i32| match score {
        Score::Centipawns(score) => eval - score >= much,
        Score::Mates(_) => false,
        Score::Mated(_) => true,
    };
    let threat = -lines(&passed, 1).first()?.score;
    if !loses(threat, DECISIVE) {
        return None;
    }
    let comes_true = |line: &PvLine| match threat {
        Score::Mated(_) => matches!(line.score, Score::Mated(_)),
        _ => loses(line.score, STILL_FELT),
    };
    let all = lines(position, usize::MAX).into_iter();
    let ignoring: Vec<_> = all.filter(comes_true).map(|line| line.moves[0]).collect();
    (!ignoring.is_empty()).then_some(ignoring)
}
