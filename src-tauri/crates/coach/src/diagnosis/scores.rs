//! A player's score against Elo's expectation, by colour and opening.

use std::collections::BTreeMap;

use copychess_chess::{opening_family, opening_of, side_name};
use serde::Serialize;
use shakmaty::{Chess, Color};
use ts_rs::TS;

use super::{Case, Finding, FindingCause, K_FACTOR};
use crate::{
    ResultsRecord,
    notation::{counted, numbered},
    results::{expected_points, points_of, worst_beyond_chance},
};

/// A group is shown from so many games.
const SHOWN_FROM: usize = 4;
const MAX_SHOWN: usize = 14;
/// The share of shuffles that may have a group as bad, in a report that names one.
const FALSE_ALARMS: f32 = 0.03;

#[derive(Clone, Serialize, TS)]
pub struct ScoreRow {
    /// "As Black against 1. e4".
    pub label: String,
    pub record: ResultsRecord,
    /// In points.
    pub expected: f32,
    /// The games' mean winning chances out of the opening, where they are reviewed.
    pub opening: Option<f32>,
    /// Whether it is worse than chance explains.
    pub significant: bool,
}

struct Finished<'a> {
    case: &'a Case<'a>,
    points: f32,
    expected: f32,
}

/// Colour first, then first moves, then names.
fn groups(games: &[Finished<'_>]) -> Vec<(String, Vec<usize>)> {
    let mut groups = BTreeMap::<_, Vec<usize>>::new();
    for (place, Finished { case, .. }) in games.iter().enumerate() {
        let (game, side) = (&case.own.game, case.own.side);
        let mut labels = vec![(0, String::new())];
        if game.start == Chess::new() && game.given_plies() == 0 && game.plies.len() >= 2 {
            let [first, both] = [1, 2].map(|plies| numbered(&game.start, &game.moves()[..plies]));
            labels.push((1, format!(" {} {first}", side.fold_wb("with", "against"))));
            if side == Color::Black && first != "1. e4" {
                labels.push((1, " against all but 1. e4".into()));
            }
            labels.push((2, format!(" after {both}")));
            let family = opening_of(game).map(|opening| opening_family(opening.name));
            labels.extend(family.map(|family| (3, format!(" in the {family}"))));
        }
        for (breadth, label) in labels {
            groups
                .entry((
                    side.is_black(),
                    breadth,
                    format!("As {}{label}", side_name(side)),
                ))
                .or_default()
                .push(place);
        }
    }
    let mut distinct: Vec<(String, Vec<usize>)> = Vec::new();
    for ((.., label), members) in groups {
        if members.len() >= SHOWN_FROM && distinct.iter().all(|(_, other)| *other != members) {
            distinct.push((label, members));
        }
    }
    distinct
}

/// The table, and the one group that does worse than chance explains, if there is one.
pub(super) fn scores(cases: &[Case<'_>]) -> (Vec<ScoreRow>, Option<Finding>) {
    let finished = cases.iter().filter_map(|case| {
        Some(Finished {
            case,
            points: points_of(case.own)?,
            expected: expected_points(case.own),
        })
    });
    let games: Vec<_> = finished.collect();
    let groups = groups(&games);
    let (points, expected): (Vec<_>, Vec<_>) =
        games.iter().map(|it| (it.points, it.expected)).unzip();
    let members = Vec::from_iter(groups.iter().map(|(_, members)| &members[..]));
    let culprit = worst_beyond_chance(&members, &points, &expected, FALSE_ALARMS);

    let row = |label: &str, members: &[usize], significant| {
        let members = || members.iter().map(|&place| &games[place]);
        let openings: Vec<_> = members()
            .filter_map(|game| game.case.out_of_opening())
            .collect();
        ScoreRow {
            label: label.to_owned(),
            record: members().map(|game| game.points).collect(),
            expected: members().map(|game| game.expected).sum(),
            opening: (!openings.is_empty()).then(|| {
                openings.iter().map(|&(_, chances)| chances).sum::<f32>() / openings.len() as f32
            }),
            significant,
        }
    };
    let finding = culprit.and_then(|index| {
        let (label, members) = &groups[index];
        let others: Vec<_> = (0..games.len()).filter(|place| !members.contains(place)).collect();
        let (inside, outside) = (row(label, members, true), row("", &others, false));
        let lost = inside.expected - inside.record.points();
        let dropped = members.iter().map(|&place| &games[place]).filter(|game| game.points < game.expected);
        (lost > 0.0).then(|| Finding {
            cause: FindingCause::Results,
            title: format!("{label}, the results are poor"),
            text: format!(
                "The score is {}: {} points where the ratings expect {:.1}. In all other games it is {}: {} where they expect {:.1}. Chance is unlikely to explain that.",
                inside.record, inside.record.points(), inside.expected, outside.record, outside.record.points(), outside.expected
            ),
            sample: format!("{} of {}", members.len(), counted(games.len(), "game")),
            cost: K_FACTOR * lost,
            games: dropped.rev().map(|game| game.case.mention(None, String::new())).collect(),
        })
    });
    let mut sizes: Vec<_> = groups.iter().map(|(_, members)| members.len()).collect();
    sizes.sort_unstable_by(|a, b| b.cmp(a));
    let fewest = sizes.get(MAX_SHOWN).map_or(0, |size| size + 1);
    let shown = groups
        .iter()
        .enumerate()
        .filter(|&(index, (_, members))| members.len() >= fewest || Some(index) == culprit);
    (
        shown
            .map(|(index, (label, members))| {
                row(label, members, Some(index) == culprit && finding.is_some())
            })
            .collect(),
        finding,
    )
}
