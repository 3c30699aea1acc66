//! What is new in a player's openings: a move in one position, or a set-up in many.

use std::collections::{BTreeMap, HashSet};

use copychess_chess::{PositionKey, uci_of};
use copychess_games::{GameDate, PlayerGame, prelude::*};
use serde::Serialize;
use shakmaty::{Chess, Move, Position, Role, san::San};
use ts_rs::TS;

use crate::{CitedGame, notation::numbered};

const PLIES: usize = 14;
const MIN_GAMES: usize = 3;
/// Set by hand. A change is told only if chance alone would give it less often than this.
const SIGNIFICANT: f64 = 0.01;
/// A set-up is looked for among fewer moves than a position's move is, so it needs less.
const SIGNIFICANT_SET_UP: f64 = 0.02;
/// Only so many of the newest games are compared.
const MAX_GAMES: usize = 300;
const SHOWN: usize = 2;
const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

#[derive(Clone, Serialize, TS)]
pub struct Change {
    pub text: String,
    /// Up to the new move, in the newest game that has it.
    pub moves: Vec<String>,
    /// The newest first.
    pub games: Vec<CitedGame>,
    /// The position in which it is played, unless it is a set-up.
    #[serde(skip)]
    pub(crate) position: Option<PositionKey>,
}

/// A game's place, and the ply at which it has the move, if it does.
type Trial = (usize, Option<usize>);

/// The chance that so many of the `had` hits, or more, fall among the last `late` of `all` games.
fn fisher(all: usize, had: usize, late: usize, late_hits: usize) -> f64 {
    let ways = |n: usize, k: usize| {
        (0..k)
            .map(|i| n.saturating_sub(i) as f64 / (i + 1) as f64)
            .product::<f64>()
    };
    (late_hits..=had.min(late))
        .map(|hits| ways(had, hits) * ways(all - had, late - hits))
        .sum::<f64>()
        / ways(all, late)
}

/// The start of a year or, for games of one or two years, of a month.
fn periods(dates: &[GameDate]) -> Vec<GameDate> {
    let is_long = dates
        .first()
        .zip(dates.last())
        .is_some_and(|(first, last)| last.year > first.year + 1);
    let period = |date: &GameDate| GameDate {
        month: date.month.filter(|_| !is_long),
        day: None,
        time: None,
        ..*date
    };
    dates.iter().map(period).collect()
}

fn hits(trials: &[Trial]) -> usize {
    trials.iter().filter(|(_, ply)| ply.is_some()).count()
}

/// The clearest place at which the move became commoner, and its chance. It must be in one of the last
/// `lately` games.
fn best_split(trials: &[Trial], periods: &[GameDate], lately: usize) -> Option<(f64, usize)> {
    let starts_a_period = |&at: &usize| periods[trials[at].0] != periods[trials[at - 1].0];
    let splits = (MIN_GAMES.max(trials.len() / 3)..trials.len())
        .filter(starts_a_period)
        .filter_map(|at| {
            let (late, late_hits) = (trials.len() - at, hits(&trials[at..]));
            let is_in_use = hits(&trials[trials.len().saturating_sub(lately)..]) > 0;
            (late_hits >= MIN_GAMES && 5 * late_hits >= 2 * late && is_in_use)
                .then(|| (fisher(trials.len(), hits(trials), late, late_hits), at))
        });
    splits.min_by(|a, b| a.0.total_cmp(&b.0))
}

/// `games` are of one colour, oldest first. No two changes rest mostly on the same games.
pub(crate) fn changes(games: &[&PlayerGame]) -> Vec<Change> {
    let dated = games[games.len().saturating_sub(MAX_GAMES)..]
        .iter()
        .filter_map(|&own| Some((own, own.game.date()?)));
    let (games, dates): (Vec<_>, Vec<_>) = dated.unzip();
    let periods = periods(&dates);
    // Each game's move by position, and by itself if it shapes the opening.
    let mut choices = BTreeMap::<Option<PositionKey>, Vec<(usize, usize, Move)>>::new();
    for (index, own) in games.iter().enumerate() {
        for (ply, (position, played)) in own.game.positions().take(PLIES).enumerate() {
            let shapes =
                matches!(played.mv.role(), Role::Pawn | Role::Bishop) && !played.mv.is_capture();
            let keys = [Some(PositionKey::of(&position))]
                .into_iter()
                .chain(shapes.then_some(None));
            for key in keys.filter(|_| position.turn() == own.side) {
                choices
                    .entry(key)
                    .or_default()
                    .push((index, ply, played.mv));
            }
        }
    }
    let mut found = Vec::new();
    for (&position, played) in &choices {
        let mut reached = Vec::from_iter(played.iter().map(|it| it.0));
        reached.dedup();
        if position.is_none() {
            reached = (0..games.len()).collect();
        }
        let mut tried = HashSet::new();
        for &(.., mv) in played.iter().filter(|it| tried.insert(it.2)) {
            let plies =
                BTreeMap::from_iter(played.iter().filter(|it| it.2 == mv).map(|it| (it.0, it.1)));
            let trials = Vec::from_iter(
                reached
                    .iter()
                    .map(|&index| (index, plies.get(&index).copied())),
            );
            let (needed, lately) = if position.is_some() {
                (SIGNIFICANT, 2)
            } else {
                (SIGNIFICANT_SET_UP, 4)
            };
            if let Some((chance, at)) =
                best_split(&trials, &periods, lately).filter(|it| it.0 < needed)
            {
                found.push((chance, position, trials, at));
            }
        }
    }
    // Of equally clear ones, a position says more than a set-up.
    found.sort_by(|a, b| a.0.total_cmp(&b.0).then(b.1.is_some().cmp(&a.1.is_some())));
    let (mut told, mut shown) = (HashSet::new(), Vec::new());
    for (_, position, trials, at) in found {
        let (before, since) = trials.split_at(at);
        let with_it = Vec::from_iter(
            since
                .iter()
                .rev()
                .filter_map(|&(index, ply)| Some((index, ply?))),
        );
        if shown.len() == SHOWN
            || 2 * with_it.iter().filter(|it| told.contains(&it.0)).count() > with_it.len()
        {
            continue;
        }
        told.extend(with_it.iter().map(|it| it.0));
        let line = games[with_it[0].0].game.beginning(with_it[0].1 + 1);
        let (moves, (before_it, last)) = (
            line.moves(),
            line.positions()
                .last()
                .map(|(at, ply)| (at, ply.mv))
                .expect("it has the move"),
        );
        let what = match (position, &moves[..moves.len() - 1]) {
            (None, _) => format!(
                "an early {}{}",
                before_it.turn().fold_wb("", "..."),
                San::from_move(&before_it, last)
            ),
            (_, []) => numbered(&before_it, &[last]),
            (_, earlier) => format!(
                "{} after {}",
                numbered(&before_it, &[last]),
                numbered(&Chess::new(), earlier)
            ),
        };
        let GameDate { year, month, .. } = periods[since[0].0];
        let month = month
            .map(|month| format!("{} ", MONTHS[usize::from(month) - 1]))
            .unwrap_or_default();
        shown.push(Change {
            text: format!(
                "Since {month}{year} they have played {what} in {} of {} games, and before that in {} of {}.",
                hits(since), since.len(), hits(before), before.len()
            ),
            moves: moves.into_iter().map(uci_of).collect(),
            games: with_it.iter().take(super::GAMES_CITED).map(|it| CitedGame::theirs(&games[it.0].game)).collect(),
            position,
        });
    }
    shown
}
