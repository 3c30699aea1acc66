//! Whether things are getting better: this period beside the last, and each kind of mistake over time.

use std::collections::BTreeMap;

use copychess_games::prelude::*;
use serde::Serialize;
use ts_rs::TS;

use super::{Case, Mistake};
use crate::{
    ResultsRecord,
    results::{expected_points, points_of},
};

/// A period has so many games.
const LENGTHS: (usize, usize) = (10, 50);
/// The standard errors by which a score, and a rate of mistakes, must change to be called changed.
const CLEAR_SCORE: f32 = 2.7;
const CLEAR_RATE: f32 = 2.4;
const MAX_STRETCHES: usize = 6;
const MAX_KINDS: usize = 6;
const MIN_MISTAKES: usize = 3;

#[derive(Clone, Serialize, TS)]
pub struct Period {
    /// "2024-01-06 to 2024-09-14"; empty if the games have no dates.
    pub dates: String,
    pub games: usize,
    pub record: ResultsRecord,
    /// In points.
    pub expected: f32,
    /// In a hundred moves; missing until some are reviewed.
    pub mistakes: Option<f32>,
}

#[derive(Clone, Serialize, TS)]
pub struct PeriodComparison {
    pub last: Period,
    pub this: Period,
    pub verdict: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum TrendDirection {
    Rarer,
    Commoner,
    Unclear,
}

#[derive(Clone, Default, Serialize, TS)]
pub struct Trends {
    /// The dates of each stretch of games, oldest first.
    pub stretches: Vec<String>,
    pub kinds: Vec<Trend>,
}

#[derive(Clone, Serialize, TS)]
pub struct Trend {
    pub kind: String,
    pub count: usize,
    /// In a hundred moves, for each stretch.
    pub rates: Vec<f32>,
    /// The newer half of the games beside the older.
    pub direction: TrendDirection,
}

impl Mistake {
    pub fn kind(&self) -> String {
        match self.tactic {
            Some((role, motif)) => format!("{motif} {}", role.name()),
            None => format!("other mistakes in the {}", self.phase.name()),
        }
    }
}

fn dates(cases: &[&Case<'_>]) -> String {
    let known = || {
        cases
            .iter()
            .filter_map(|case| Some(case.own.game.date()?.without_time()))
    };
    (known().min().zip(known().max()))
        .map_or_else(String::new, |(first, last)| format!("{first} to {last}"))
}

/// For each reviewed game, its mistakes of a kind and its moves.
fn tallies(cases: &[&Case<'_>], kind: Option<&str>) -> Vec<(f32, f32)> {
    let tally = |case: &&Case<'_>| {
        let of_kind = case
            .mistakes()
            .iter()
            .filter(|mistake| kind.is_none_or(|kind| mistake.kind() == kind));
        (of_kind.count() as f32, case.judged_plies().count() as f32)
    };
    cases
        .iter()
        .map(tally)
        .filter(|&(_, moves)| moves > 0.0)
        .collect()
}

/// The ratio of the sums, and its variance. Games are the unit, as a game's mistakes come together.
pub(crate) fn ratio(games: &[(f32, f32)]) -> Option<(f32, f32)> {
    let (sum, occasions) = games
        .iter()
        .fold((0.0, 0.0), |all, game| (all.0 + game.0, all.1 + game.1));
    let mean = (occasions > 0.0).then(|| sum / occasions)?;
    let squares: f32 = games
        .iter()
        .map(|(sum, occasions)| (sum - mean * occasions).powi(2))
        .sum();
    Some((mean, squares / (occasions * occasions)))
}

/// In standard errors.
fn rise(earlier: &[(f32, f32)], later: &[(f32, f32)]) -> f32 {
    let both = ratio(earlier)
        .zip(ratio(later))
        .filter(|_| earlier.len().min(later.len()) >= LENGTHS.0);
    both.map_or(0.0, |(earlier, later)| {
        (later.0 - earlier.0) / (earlier.1 + later.1).sqrt().max(1e-4)
    })
}

fn direction(earlier: &[&Case<'_>], later: &[&Case<'_>], kind: Option<&str>) -> TrendDirection {
    match rise(&tallies(earlier, kind), &tallies(later, kind)) {
        CLEAR_RATE.. => TrendDirection::Commoner,
        rise if rise <= -CLEAR_RATE => TrendDirection::Rarer,
        _ => TrendDirection::Unclear,
    }
}

impl PeriodComparison {
    pub(super) fn of(cases: &[Case<'_>]) -> Option<Self> {
        let finished: Vec<_> = cases
            .iter()
            .filter(|case| points_of(case.own).is_some())
            .collect();
        let length =
            Some((finished.len() / 2).min(LENGTHS.1)).filter(|&length| length >= LENGTHS.0)?;
        let (last, this) = finished[finished.len() - 2 * length..].split_at(length);
        let period = |cases: &[&Case<'_>]| Period {
            dates: dates(cases),
            games: cases.len(),
            record: cases
                .iter()
                .filter_map(|case| points_of(case.own))
                .collect(),
            expected: cases.iter().map(|case| expected_points(case.own)).sum(),
            mistakes: ratio(&tallies(cases, None)).map(|(rate, _)| 100.0 * rate),
        };
        let change = |with_ratings: f32| {
            let surplus = |case: &&Case<'_>| {
                Some((
                    points_of(case.own)? - with_ratings * expected_points(case.own),
                    1.0,
                ))
            };
            let [last, this] =
                [last, this].map(|cases| cases.iter().filter_map(surplus).collect::<Vec<_>>());
            rise(&last, &this)
        };
        // A change in the opposition alone moves one of the two, and not both.
        let score = match (change(1.0), change(0.0)) {
            (CLEAR_SCORE.., 2.0..) => "The score has clearly risen.",
            (rated, plain) if rated <= -CLEAR_SCORE && plain <= -2.0 => {
                "The score has clearly fallen."
            }
            _ => "The change in score is within what chance gives.",
        };
        let mistakes = match direction(last, this, None) {
            TrendDirection::Rarer => " Mistakes have become rarer.",
            TrendDirection::Commoner => " Mistakes have become commoner.",
            TrendDirection::Unclear => "",
        };
        Some(Self {
            last: period(last),
            this: period(this),
            verdict: [score, mistakes].concat(),
        })
    }
}

impl Trends {
    /// `cases` are all reviewed.
    pub(super) fn of(cases: &[&Case<'_>]) -> Self {
        let count = (cases.len() / LENGTHS.0).min(MAX_STRETCHES);
        if count < 2 {
            return Self::default();
        }
        let stretches: Vec<_> = (0..count)
            .map(|at| &cases[at * cases.len() / count..(at + 1) * cases.len() / count])
            .collect();
        let mut counts = BTreeMap::<_, usize>::new();
        for mistake in cases.iter().flat_map(|case| case.mistakes()) {
            *counts.entry(mistake.kind()).or_default() += 1;
        }
        let mut counts: Vec<_> = counts
            .into_iter()
            .filter(|&(_, count)| count >= MIN_MISTAKES)
            .collect();
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let (older, newer) = cases.split_at(cases.len() / 2);
        let trend = |(kind, count): (String, usize)| Trend {
            rates: (stretches.iter())
                .map(|cases| {
                    ratio(&tallies(cases, Some(&kind))).map_or(0.0, |(rate, _)| 100.0 * rate)
                })
                .collect(),
            direction: direction(older, newer, Some(&kind)),
            kind,
            count,
        };
        Self {
            kinds: counts.into_iter().take(MAX_KINDS).map(trend).collect(),
            stretches: stretches.iter().map(|cases| dates(cases)).collect(),
        }
    }
}
