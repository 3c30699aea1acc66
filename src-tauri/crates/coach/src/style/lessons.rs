//! What a player might work on.

use std::{cmp::Reverse, collections::BTreeMap};

use copychess_engine::Motif;
use serde::Serialize;
use ts_rs::TS;

use super::{contrast::Contrast, drills::Topic, sample::Sample};
use crate::{Diagram, Phase, TacticRole, notation::counted};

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

pub(super) fn count_tactics(sample: &Sample<'_>) -> Vec<TacticCount> {
    let mut counts = BTreeMap::new();
    for tactic in sample.mistakes.iter().filter_map(|mistake| mistake.tactic) {
        *counts.entry(tactic).or_default() += 1;
    }
    let counts = counts
        .into_iter()
        .map(|((role, motif), count)| TacticCount {
            motif,
            name: Motif::to_string(&motif),
            role,
            count,
        });
    let mut counts: Vec<_> = counts.collect();
    counts.sort_by_key(|tactic| Reverse(tactic.count));
    counts
}

/// Candidates in order of merit: the commonest tactic, the winners' habits, more tactics, the worst phase.
pub(super) fn lessons(
    sample: &Sample<'_>,
    tactics: &[TacticCount],
    contrast: Option<&Contrast>,
) -> Vec<(Topic, Lesson)> {
    let lesson = |title, reason| Lesson {
        title,
        reason,
        drills: Vec::new(),
    };
    let games = counted(sample.searched_games, "game");
    let habits = contrast
        .iter()
        .flat_map(|contrast| &contrast.differences)
        .filter_map(|difference| {
            let title = format!("{}: {}", difference.about.name, difference.habit);
            let reason = format!(
                "Those who won score {} on this, against {}.",
                difference.winners.text, difference.player.text
            );
            Some((difference.topic()?, lesson(title, reason)))
        });
    let mut tactics = tactics.iter().take(3).map(|tactic| {
        let verb = if tactic.role == TacticRole::Missed {
            "Spot"
        } else {
            "Guard against"
        };
        let reason = format!(
            "It was {} {} in {games}.",
            tactic.role.name(),
            counted(tactic.count, "time")
        );
        (
            Topic::Tactic(tactic.role, tactic.motif),
            lesson(format!("{verb} the {}", tactic.name), reason),
        )
    });
    let errors_in = |phase| {
        sample
            .mistakes
            .iter()
            .filter(|mistake| mistake.phase == phase)
            .count()
    };
    let phase = Phase::ALL
        .into_iter()
        .max_by_key(|&phase| errors_in(phase))
        .map(|phase| {
            let reason = format!(
                "It had {} of the {} in {games}.",
                errors_in(phase),
                counted(sample.mistakes.len(), "mistake")
            );
            (
                Topic::Phase(phase),
                lesson(format!("Tighten up the {}", phase.name()), reason),
            )
        });
    let commonest = tactics.next();
    commonest
        .into_iter()
        .chain(habits.take(4))
        .chain(tactics)
        .chain(phase)
        .collect()
}
