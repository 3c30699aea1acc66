//! What a player might work on, with positions from their own games.

use std::{cmp::Reverse, collections::BTreeMap};

use copychess_engine::Motif;
use serde::Serialize;
use ts_rs::TS;

use super::{Case, K_FACTOR, MIN_GAMES, Mistake, endings::EndingScore};
use crate::{Diagram, GamePhase, TacticRole, notation::counted};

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
    /// In rating points.
    pub cost: f32,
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

/// None unless the mistakes that it `covers` come up in several games.
fn lesson(cases: &[&Case<'_>], title: String, covers: &dyn Fn(&Mistake) -> bool) -> Option<Lesson> {
    let costs = Vec::from_iter(cases.iter().filter_map(|case| Some(case.toll(covers)?.1)));
    let all = || cases.iter().flat_map(|case| case.mistakes());
    // Errors in one game are often the same error, a move apart.
    let of_game = |case: &&Case<'_>| {
        let covered = case.mistakes().iter().filter(|mistake| covers(mistake));
        covered.filter_map(|mistake| mistake.drill.clone()).next()
    };
    (costs.len() >= MIN_GAMES).then(|| Lesson {
        title,
        reason: format!(
            "This accounts for {} of the {}, in {} of {}.",
            all().filter(|mistake| covers(mistake)).count(),
            counted(all().count(), "mistake"),
            costs.len(),
            counted(cases.len(), "reviewed game"),
        ),
        cost: K_FACTOR * costs.iter().sum::<f32>(),
        drills: cases
            .iter()
            .rev()
            .filter_map(of_game)
            .take(DRILLS)
            .collect(),
    })
}

/// The phases and tactics that cost most.
pub(super) fn lessons(
    cases: &[&Case<'_>],
    tactics: &[TacticCount],
    endings: &[EndingScore],
) -> Vec<Lesson> {
    let of_tactics = tactics
        .iter()
        .filter_map(|&TacticCount { motif, role, .. }| {
            let verb = if role == TacticRole::Missed {
                "Spot"
            } else {
                "Guard against"
            };
            lesson(cases, format!("{verb} the {motif}"), &|mistake| {
                mistake.tactic == Some((role, motif))
            })
        });
    let of_phases = GamePhase::ALL.into_iter().filter_map(|phase| {
        let title = format!("Tighten up the {}", phase.name());
        let mut lesson = lesson(cases, title, &|mistake| mistake.phase == phase)?;
        if phase == GamePhase::Endgame
            && let Some(worst) = endings.first().filter(|it| it.games > 1)
        {
            lesson.reason += &format!(
                " {} cost most, with {}.",
                worst.name,
                counted(worst.mistakes, "mistake")
            );
        }
        Some(lesson)
    });
    let mut lessons = Vec::from_iter(of_tactics.chain(of_phases));
    lessons.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    lessons.truncate(LESSONS);
    lessons
}
