//! What a player's games say of them now: their openings, what has changed, and their form.

mod changes;

use std::cmp::Reverse;

use copychess_chess::{BothSides, Game, opening_family, opening_of, uci_of};
use copychess_games::{GameDate, PlayerGame, prelude::*};
use serde::Serialize;
use shakmaty::{Chess, Color, Move};
use ts_rs::TS;

pub(crate) use self::changes::{Change, changes};
use crate::{
    ResultsRecord,
    citation::{CitedGame, age_warning, games_with_years},
    notation::numbered,
    results::{expected_points, points_of},
};

/// What they play now is told from so many of their newest games with each colour.
const RECENT_GAMES: usize = 30;
const RECENT_YEARS: u16 = 3;
const LONGEST_LINE: usize = 12;
const FORM_GAMES: usize = 10;
const GAMES_CITED: usize = 5;

#[derive(Clone, Serialize, TS)]
pub struct Dossier {
    /// By the colour that the player has; none without games.
    pub sides: BothSides<Option<SideDossier>>,
    pub form: Option<String>,
    pub newest: Vec<CitedGame>,
}

#[derive(Clone, Serialize, TS)]
pub struct SideDossier {
    /// Which games the openings are of.
    pub basis: String,
    /// The commonest first.
    pub openings: Vec<UsualOpening>,
    pub changes: Vec<Change>,
}

#[derive(Clone, Serialize, TS)]
pub struct UsualOpening {
    pub name: &'static str,
    /// What most of its games begin with.
    pub moves: Vec<String>,
    pub text: String,
    pub games: usize,
    pub record: ResultsRecord,
}

/// Those from the usual start in which the player had `side`.
pub(crate) fn games_as(games: &[PlayerGame], side: Color) -> Vec<&PlayerGame> {
    let is_wanted = |own: &&PlayerGame| {
        own.side == side
            && !own.game.plies.is_empty()
            && own.game.start == Chess::new()
            && own.game.given_plies() == 0
    };
    games.iter().filter(is_wanted).collect()
}

/// The moves that half of `games` or more begin with.
fn common_line(mut games: Vec<&Game>) -> Vec<Move> {
    let (mut line, fewest) = (Vec::new(), games.len().div_ceil(2).max(games.len().min(2)));
    while line.len() < LONGEST_LINE {
        let next = |game: &Game| game.plies.get(line.len()).map(|ply| ply.mv);
        let count = |mv: &Move| games.iter().filter(|game| next(game) == Some(*mv)).count();
        let commonest = games.iter().filter_map(|game| next(game)).max_by_key(count);
        // An opening is not told by its first move alone.
        let Some(mv) = commonest.filter(|mv| line.len() < 4 || count(mv) >= fewest) else {
            break;
        };
        games.retain(|game| next(game) == Some(mv));
        line.push(mv);
    }
    line
}

impl SideDossier {
    fn of(games: &[PlayerGame], side: Color, today: GameDate) -> Option<Self> {
        let all = games_as(games, side);
        let last = all.last()?.game.date();
        let mut recent = all[all.len().saturating_sub(RECENT_GAMES)..].to_vec();
        recent.retain(|own| {
            own.game
                .date()
                .zip(last)
                .is_none_or(|(date, last)| date.year + RECENT_YEARS >= last.year)
        });
        let mut families = Vec::<(&str, Vec<&PlayerGame>)>::new();
        for &own in recent.iter().rev() {
            let name = opening_of(&own.game).map_or("Other openings", |it| opening_family(it.name));
            match families.iter_mut().find(|(known, _)| *known == name) {
                Some((_, games)) => games.push(own),
                None => families.push((name, vec![own])),
            }
        }
        families.sort_by_key(|(_, games)| Reverse(games.len()));
        let usual = |(name, games): (_, Vec<&PlayerGame>)| {
            let line = common_line(games.iter().rev().map(|own| &own.game).collect());
            UsualOpening {
                name,
                text: numbered(&Chess::new(), &line),
                moves: line.into_iter().map(uci_of).collect(),
                games: games.len(),
                record: games.into_iter().filter_map(points_of).collect(),
            }
        };
        let which = if recent.len() < all.len() {
            "their newest"
        } else {
            "their"
        };
        let basis = games_with_years(recent.iter().map(|own| &own.game));
        Some(Self {
            basis: format!("From {which} {basis}.{}", age_warning(last, today)),
            openings: families.into_iter().map(usual).collect(),
            changes: changes(&all),
        })
    }
}

fn form(games: &[PlayerGame], today: GameDate) -> Option<String> {
    let finished = Vec::from_iter(
        games
            .iter()
            .rev()
            .filter(|own| points_of(own).is_some())
            .take(FORM_GAMES),
    );
    let record: ResultsRecord = finished.iter().filter_map(|own| points_of(own)).collect();
    let is_rated = |own: &&PlayerGame| {
        Color::ALL
            .iter()
            .all(|&side| own.game.rating(side).is_some())
    };
    let expected: f32 = finished.iter().map(|own| expected_points(own)).sum();
    let beside = finished
        .iter()
        .all(is_rated)
        .then(|| format!(", where the ratings expect {expected:.1}"));
    let (which, age) = (
        games_with_years(finished.iter().map(|own| &own.game)),
        age_warning(finished.first()?.game.date(), today),
    );
    Some(format!(
        "In their last {which} they scored {} ({record}){}.{age}",
        record.points(),
        beside.unwrap_or_default()
    ))
}

impl Dossier {
    /// `games` are oldest first.
    pub fn of(games: &[PlayerGame], today: GameDate) -> Self {
        Self {
            sides: BothSides::new(|side| SideDossier::of(games, side, today)),
            form: form(games, today),
            newest: games
                .iter()
                .rev()
                .take(GAMES_CITED)
                .map(|own| CitedGame::theirs(&own.game))
                .collect(),
        }
    }
}
