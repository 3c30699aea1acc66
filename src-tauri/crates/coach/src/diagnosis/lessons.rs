//! What a player might work on, with positions from their own games.

use std::{cmp::Reverse, collections::BTreeMap};

use copychess_engine::Motif;
use serde::Serialize;
use ts_rs::TS;

use super::{Case, Mistake};
use crate::{
    Diagram, GamePhase, TacticRole,
    notation::{counted, how_often},
};

const LESSONS: usize = 3;
const DRILLS: usize = 3;

#[derive(Clone, Serialize, TS)]
pub struct TacticCount {
    pub motif: Motif,
    pub name: String,
    pub role: TacticRole,
    pub count: usize,
}

/// A thing to work on.
#[derive(Clone, Serialize, TS)]
pub struct Lesson {
    pub title: String,
    pub reason: String,
    pub drills: Vec<Diagram>,
}

/// The commonest first.
pub(super) fn count_tactics(cases: &[&Case<'_>]) -> Vec<TacticCount> {
    let mut counts = BTreeMap::new();
    for tactic in cases
        .iter()
        .flat_map(|case| case.mistakes())
        .filter_map(|mistake| mistake.tactic)
    {
        *counts.entry(tactic).or_default() += 1;
    }
    let count = |((role, motif), count): ((TacticRole, Motif), usize)| TacticCount {
        motif,
        name: motif.to_string(),
        role,
        count,
    };
    let mut counts: Vec<_> = counts.into_iter().map(count).collect();
    counts.sort_by_key(|tactic| Reverse(tactic.count));
    counts
}

/// The two commonest tactics, and then the phases with most other mistakes.
pub(super) fn lessons(cases: &[&Case<'_>], tactics: &[TacticCount]) -> Vec<Lesson> {
    let games = counted(cases.len(), "game");
    let lesson = |title, reason, covers: &dyn Fn(&Mistake) -> bool| {
        // Errors in one game are often the same error, a move apart.
        let of_game = |case: &&Case<'_>| {
            case.mistakes()
                .iter()
                .filter(|mistake| covers(mistake))
                .find_map(|mistake| mistake.drill.clone())
        };
        let drills: Vec<_> = cases
            .iter()
            .rev()
            .filter_map(of_game)
            .take(DRILLS)
            .collect();
        (!drills.is_empty()).then_some(Lesson {
            title,
            reason,
            drills,
        })
    };
    let of_tactics = tactics.iter().filter_map(
        |&TacticCount {
             motif, role, count, ..
         }| {
            let verb = if role == TacticRole::Missed {
                "Spot"
            } else {
                "Guard against"
            };
            let reason = format!("It was {} {} in {games}.", role.name(), how_often(count));
            lesson(format!("{verb} the {motif}"), reason, &|mistake| {
                mistake.tactic == Some((role, motif))
            })
        },
    );
    let mistakes = || cases.iter().flat_map(|case| case.mistakes());
    let mut phases = GamePhase::ALL.map(|phase| {
        (
            mistakes().filter(|mistake| mistake.phase == phase).count(),
            phase,
        )
    });
    phases.sort_by_key(|&(count, _)| Reverse(count));
    let of_phases = phases.into_iter().filter_map(|(count, phase)| {
        let reason = format!(
            "It had {count} of the {} in {games}.",
            counted(mistakes().count(), "mistake")
        );
        lesson(
            format!("Tighten up the {}", phase.name()),
            reason,
            &|mistake| mistake.phase == phase && mistake.tactic.is_none(),
        )
    });
    of_tactics
        .take(LESSONS - 1)
        .chain(of_phases)
        .take(LESSONS)
        .collect()
}
