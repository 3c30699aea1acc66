//! The style of those who beat a player, and the player's score against each kind of opponent.

use std::{collections::HashMap, fmt};

use copychess_games::{Alias, PlayerGame, prelude::*};
use rayon::prelude::*;
use serde::Serialize;
use ts_rs::TS;

use super::{
    axes::AXES,
    placing::{AxisPlace, Placed, Reading},
};
use crate::{
    ResultsRecord,
    notation::{counted, listed},
    results::{expected_points, points_of, worst_beyond_chance},
};

/// More of one opponent's games than this add little.
pub const GAMES_OF_AN_OPPONENT: usize = 40;
/// The share of shuffled results that may give a finding here.
const FALSE_ALARMS: f32 = 0.02;
/// A score is shown if there are so many games against each kind.
const SHOWN_FROM: usize = 4;

/// An opponent's games, against anyone, as far as they are known.
pub type GamesOf<'a, E> = &'a (dyn Fn(&Alias) -> Result<Vec<PlayerGame>, E> + Sync);

#[derive(Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct BeatenBy {
    pub players: usize,
    /// All their games that were measured.
    pub games: usize,
    /// In the order of the axes; missing where their games cannot tell.
    pub places: Vec<Option<AxisPlace>>,
    pub portrait: String,
    pub kinds: Vec<ScoreAgainstKind>,
    /// Which differences are more than chance.
    pub verdict: String,
}

#[derive(Clone, Serialize, TS)]
pub struct ScoreAgainstKind {
    /// "Against hypermodern players".
    pub label: String,
    pub record: ResultsRecord,
    /// In points.
    pub expected: f32,
    /// Whether it is worse than chance explains.
    pub significant: bool,
}

struct Opponent {
    /// The places of the player's games against them.
    met: Vec<usize>,
    games: usize,
    readings: [Option<Reading>; AXES.len()],
}

fn other_side(own: &PlayerGame) -> PlayerGame {
    PlayerGame {
        game: own.game.clone(),
        side: !own.side,
    }
}

impl Opponent {
    /// `against` are their games against the player, and `others` the rest of theirs. `usual` is
    /// how all the player's opponents play against them.
    fn new(met: Vec<usize>, against: &[&Placed], others: &[Placed], usual: &[f32]) -> Self {
        let reading = |index: usize| {
            // A game must not explain its own result, nor show the player's style as the opponent's.
            let fair = against
                .iter()
                .filter(|_| !AXES[index].follows_result)
                .map(|it| Reading {
                    value: it.readings[index].value - usual[index],
                    ..it.readings[index]
                });
            Reading::pooled(others.iter().map(|it| it.readings[index]).chain(fair))
        };
        Self {
            met,
            games: against.len() + others.len(),
            readings: std::array::from_fn(reading),
        }
    }
}

fn opponents<E: Send>(
    games: &[&PlayerGame],
    rating: u16,
    games_of: GamesOf<'_, E>,
) -> Result<Vec<Opponent>, E> {
    let (mut places, mut met) = (HashMap::new(), Vec::<Vec<usize>>::new());
    for (place, own) in games.iter().enumerate() {
        // Each opponent without a name is another person.
        let who = own.game.alias(!own.side).ok_or(place);
        let index = *places.entry(who).or_insert(met.len());
        met.resize(met.len().max(index + 1), Vec::new());
        met[index].push(place);
    }
    let placed: Vec<_> = (games.par_iter())
        .map(|own| Placed::of(&other_side(own), rating))
        .collect();
    let usual = Vec::from_iter((0..AXES.len()).map(|index| {
        Reading::pooled(placed.iter().flatten().map(|it| it.readings[index]))
            .map_or(0.0, |it| it.standing().estimate)
    }));
    let opponent = |met: Vec<usize>| {
        let first = games[met[0]];
        let theirs = (first.game.alias(!first.side)).map_or(Ok(Vec::new()), |it| games_of(&it))?;
        let is_other = |it: &&PlayerGame| {
            !met.iter()
                .any(|&place| games[place].game.is_copy_of(&it.game))
        };
        let others = Vec::from_iter(
            (theirs.iter().filter(is_other)).filter_map(|it| Placed::of(it, rating)),
        );
        let against = Vec::from_iter(met.iter().flat_map(|&place| &placed[place]));
        Ok(Opponent::new(met, &against, &others, &usual))
    };
    met.into_par_iter().map(opponent).collect()
}

/// The games against the opponents who lean to each pole of each axis, with the name of their kind.
fn kinds(opponents: &[Opponent]) -> Vec<(&'static str, Vec<usize>)> {
    let of_axis = |index: usize| {
        let poles = [0, 1].map(|pole| {
            let leans = |it: &&Opponent| {
                it.readings[index].is_some_and(|it| usize::from(it.value > 0.0) == pole)
            };
            let met = opponents.iter().filter(leans).flat_map(|it| &it.met);
            (AXES[index].kinds[pole], Vec::from_iter(met.copied()))
        });
        (poles.iter().all(|(_, met)| met.len() >= SHOWN_FROM)).then_some(poles)
    };
    (0..AXES.len()).filter_map(of_axis).flatten().collect()
}

fn portrait(places: &[Option<AxisPlace>]) -> String {
    let habits = places.iter().zip(&AXES).filter_map(|(place, axis)| {
        let place = place.filter(|it| it.is_marked() && it.clearness() >= 5)?;
        Some(axis.habits[place.pole()])
    });
    match Vec::from_iter(habits) {
        habits if habits.is_empty() => {
            "Taken together, they lean no clear way: they are a usual mix of players.".into()
        }
        habits => format!("Taken together, they tend to {}.", listed(habits)),
    }
}

impl BeatenBy {
    /// None if nobody has beaten the player. Games against copies are left out. `rating` stands in
    /// for any that is missing.
    pub fn of<E: Send>(
        games: &[PlayerGame],
        rating: u16,
        games_of: GamesOf<'_, E>,
    ) -> Result<Option<Self>, E> {
        let is_real = |own: &&PlayerGame| points_of(own).is_some() && !own.game.is_from_app();
        let games = Vec::from_iter(games.iter().filter(is_real));
        let points = Vec::from_iter(games.iter().filter_map(|own| points_of(own)));
        let expected = Vec::from_iter(games.iter().map(|own| expected_points(own)));
        if !points.contains(&0.0) {
            return Ok(None);
        }

        let opponents = opponents(&games, rating, games_of)?;
        let has_won = |it: &&Opponent| it.met.iter().any(|&place| points[place] == 0.0);
        let winners = Vec::from_iter(opponents.iter().filter(has_won));
        let places = Vec::from_iter((0..AXES.len()).map(|index| {
            let members = winners.iter().filter_map(|it| it.readings[index]);
            Reading::pooled(members.map(Reading::of_member)).map(|it| AxisPlace::of(Some(it)))
        }));

        let kinds = kinds(&opponents);
        let groups = Vec::from_iter(kinds.iter().map(|(_, met)| &met[..]));
        let worst = worst_beyond_chance(&groups, &points, &expected, FALSE_ALARMS);
        let score = |(index, (kind, met)): (usize, &(&str, Vec<usize>))| ScoreAgainstKind {
            label: format!("Against {kind}"),
            record: met.iter().map(|&place| points[place]).collect(),
            expected: met.iter().map(|&place| expected[place]).sum(),
            significant: worst == Some(index),
        };
        Ok(Some(Self {
            players: winners.len(),
            games: winners.iter().map(|it| it.games).sum(),
            portrait: portrait(&places),
            places,
            verdict: match worst {
                Some(index) => format!(
                    "The score against {} is worse than in the other games, by more than chance explains. The other differences may be chance.",
                    kinds[index].0
                ),
                None if kinds.is_empty() => {
                    "There are too few games to compare the scores against kinds of player.".into()
                }
                None => {
                    "No kind of player scores better than the others by more than chance explains."
                        .into()
                }
            },
            kinds: kinds.iter().enumerate().map(score).collect(),
        }))
    }
}

impl fmt::Display for BeatenBy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (players, games) = (counted(self.players, "player"), counted(self.games, "game"));
        writeln!(f, "Those who won ({players}, from {games} of theirs)")?;
        writeln!(f, "{}", self.portrait)?;
        for (place, axis) in self.places.iter().zip(&AXES) {
            place.map_or(Ok(()), |place| writeln!(f, "{}", axis.line(place)))?;
        }
        for kind in &self.kinds {
            writeln!(f, "  {}: {}", kind.label, kind.record.beside(kind.expected))?;
        }
        writeln!(f, "{}", self.verdict)
    }
}
