//! The kinds of ending that a player reaches, and those that they lost or spoiled.

use std::collections::BTreeMap;

use serde::Serialize;
use shakmaty::{Board, Position};
use ts_rs::TS;

use super::{
    Case, Mistake,
    causes::{WINNING, WORSE},
};
use crate::{Diagram, GamePhase, notation::title, replay::Replay, results::points_of};

const MAX_SPOILED: usize = 6;

#[derive(Clone, Serialize, TS)]
pub struct EndingScore {
    /// "Rook endings".
    pub name: &'static str,
    /// The games with a mistake in such an ending.
    pub games: usize,
    pub mistakes: usize,
    /// In points: what those mistakes gave away in games that were not won.
    pub cost: f32,
    /// Where a win was let go or a fair position lost, to be played out. The newest first.
    pub spoiled: Vec<Diagram>,
}

fn kind_of(board: &Board) -> &'static str {
    let minors = board.bishops() | board.knights();
    match (board.queens().any(), board.rooks().any(), minors.any()) {
        (false, false, false) => "Pawn endings",
        (false, false, true) => "Minor-piece endings",
        (false, true, false) => "Rook endings",
        (false, true, true) => "Endings with rooks and minor pieces",
        (true, false, false) => "Queen endings",
        (true, ..) => "Endings with queens and other pieces",
    }
}

/// The position before a mistake, if the result was worse than it promised.
fn spoiled(case: &Case<'_>, replay: &Replay<'_>, mistake: &Mistake) -> Option<Diagram> {
    let (chances, points) = (
        case.chances().nth(mistake.ply.checked_sub(1)?)?,
        points_of(case.own)?,
    );
    let (is_spoiled, result) = match points {
        0.0 => (chances >= WORSE, "lost"),
        _ => (points < 1.0 && chances >= WINNING, "drawn"),
    };
    let (position, played) = (&replay.positions[mistake.ply], replay.moves[mistake.ply]);
    let plain = || Diagram::new(position, played, title(replay.game));
    let diagram = is_spoiled.then(|| mistake.drill.clone().unwrap_or_else(plain))?;
    let why = format!(
        "The winning chances were {chances:.0}% here, and the game was {result}. {}",
        diagram.why
    );
    Some(Diagram {
        why: why.trim_end().into(),
        ..diagram
    })
}

/// The costliest first.
pub(super) fn endings(cases: &[&Case<'_>]) -> Vec<EndingScore> {
    let mut kinds = BTreeMap::new();
    let has_any = |case: &&&Case<'_>| {
        case.mistakes()
            .iter()
            .any(|it| it.phase == GamePhase::Endgame)
    };
    for case in cases.iter().rev().filter(has_any) {
        let replay = Replay::new(&case.own.game);
        let kind = |it: &Mistake| {
            (it.phase == GamePhase::Endgame).then(|| kind_of(replay.positions[it.ply].board()))
        };
        let mut by_kind = BTreeMap::<_, Vec<_>>::new();
        for (name, mistake) in case
            .mistakes()
            .iter()
            .filter_map(|it| Some((kind(it)?, it)))
        {
            by_kind.entry(name).or_default().push(mistake);
        }
        for (name, mistakes) in by_kind {
            let row = kinds.entry(name).or_insert(EndingScore {
                name,
                games: 0,
                mistakes: 0,
                cost: 0.0,
                spoiled: Vec::new(),
            });
            row.games += 1;
            row.mistakes += mistakes.len();
            row.cost += case
                .toll(|it| kind(it) == Some(name))
                .map_or(0.0, |(_, cost)| cost);
            row.spoiled
                .extend(mistakes.iter().find_map(|it| spoiled(case, &replay, it)));
            row.spoiled.truncate(MAX_SPOILED);
        }
    }
    let mut rows = Vec::from_iter(kinds.into_values());
    rows.sort_by(|a, b| b.cost.total_cmp(&a.cost).then(b.mistakes.cmp(&a.mistakes)));
    rows
}
