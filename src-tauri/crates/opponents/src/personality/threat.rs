//! Seeing the other side's threat, so as to overlook it.

use copychess_engine::{Engine, PvLine, Query, Score, budget, material::exchange};
use shakmaty::{Move, Position};

/// In centipawns: most of a piece.
const DECISIVE: i32 = 300;

/// If the other side threatens mate or a decisive win of material, the moves that do not stop it.
/// None also when every move does, as in check, and when there is a win to be had instead.
pub fn moves_that_ignore(query: &Query<'_>) -> Option<Vec<Move>> {
    let position = query.position();
    let passed = position.clone().swap_turn().ok()?;
    let (mut engine, query) = (Engine::built_in(), query.with_nodes(budget::PROBE));
    let theirs = Query {
        start: &passed,
        moves: &[],
        only: &[],
        ..query
    };
    let threat = engine.analyse(&theirs).pop()?;
    let lines = engine.analyse(&query.with_nodes(budget::CHECK).with_lines(usize::MAX));
    let best = lines.first()?;
    let wins = exchange(&position, best.moves[0]) >= 3;
    if wins || matches!(best.score, Score::Mates(_)) {
        return None;
    }
    let loses = |score: Score| match threat.score {
        Score::Mates(_) => matches!(score, Score::Mated(_)),
        _ => best.score.clamped() - score.clamped() >= DECISIVE,
    };
    // A move that loses in some other way, or stalemates, is no oversight of this threat.
    let comes_true =
        |line: &&PvLine| loses(line.score) && line.moves.get(1) == Some(&threat.moves[0]);
    let ignoring: Vec<_> = lines
        .iter()
        .filter(comes_true)
        .map(|line| line.moves[0])
        .collect();
    (loses(-threat.score) && !ignoring.is_empty()).then_some(ignoring)
}
