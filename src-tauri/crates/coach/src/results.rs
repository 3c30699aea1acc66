//! Points, and what ratings lead one to expect.

use std::fmt;

use copychess_chess::Game;
use copychess_games::{PlayerGame, prelude::*};
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};
use serde::Serialize;
use shakmaty::{Color, Outcome};
use ts_rs::TS;

/// What the first move is worth, in rating points.
const FIRST_MOVE: f32 = 30.0;
/// A group of games is tested from so many, both inside it and outside.
const TESTED_FROM: usize = 8;
const SHUFFLES: usize = 1000;

/// None for a game that is not over.
pub fn points(outcome: Outcome, side: Color) -> Option<f32> {
    let winner = outcome.known()?.winner();
    Some(winner.map_or(0.5, |winner| f32::from(winner == side)))
}

pub(crate) fn points_of(own: &PlayerGame) -> Option<f32> {
    points(own.game.outcome(), own.side)
}

/// By Elo's formula. Where a rating is missing, the two are taken for equals.
pub(crate) fn expected_points(PlayerGame { game, side }: &PlayerGame) -> f32 {
    let ratings = Game::rating(game, *side).zip(game.rating(!*side));
    let lead = ratings.map_or(0.0, |(own, theirs)| f32::from(own) - f32::from(theirs));
    1.0 / (1.0 + 10_f32.powf(-(lead + side.fold_wb(FIRST_MOVE, -FIRST_MOVE)) / 400.0))
}

/// How far a group's games fall short of the others, in units that chance fills alike for any size.
fn shortfall(members: &[usize], surpluses: &[f32]) -> f32 {
    let (inside, all) = (members.len() as f32, surpluses.len() as f32);
    let (sum, total): (f32, f32) = (
        members.iter().map(|&place| surpluses[place]).sum(),
        surpluses.iter().sum(),
    );
    (total * inside / all - sum) / (inside * (all - inside) / all).sqrt()
}

/// The group of games, each given by its places, that scores worst against the expectation, unless
/// more than `false_alarms` of shuffled results have a group as bad: the worst of many always looks bad.
pub(crate) fn worst_beyond_chance(
    groups: &[&[usize]],
    points: &[f32],
    expected: &[f32],
    false_alarms: f32,
) -> Option<usize> {
    let sizes = TESTED_FROM..=points.len().saturating_sub(TESTED_FROM);
    let worst = |points: &[f32]| {
        let surpluses = Vec::from_iter(points.iter().zip(expected).map(|(got, due)| got - due));
        let tested = groups
            .iter()
            .enumerate()
            .filter(|(_, it)| sizes.contains(&it.len()));
        (tested.map(|(index, members)| (index, shortfall(members, &surpluses))))
            .max_by(|a, b| a.1.total_cmp(&b.1))
    };
    let (index, real) = worst(points)?;
    let (mut shuffled, rng) = (points.to_vec(), &mut StdRng::seed_from_u64(0));
    let as_bad = (0..SHUFFLES).filter(|_| {
        shuffled.shuffle(rng);
        worst(&shuffled).is_some_and(|(_, shortfall)| shortfall >= real)
    });
    (as_bad.count() as f32 <= false_alarms * SHUFFLES as f32).then_some(index)
}

/// Displays as `+13 =2 -6`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct ResultsRecord {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl ResultsRecord {
    pub fn games(self) -> u32 {
        self.wins + self.draws + self.losses
    }

    pub fn points(self) -> f32 {
        self.wins as f32 + self.draws as f32 / 2.0
    }

    /// `+1 =0 -2, a score of 1 where the ratings expect 1.8`.
    pub(crate) fn beside(self, expected: f32) -> String {
        format!(
            "{self}, a score of {} where the ratings expect {expected:.1}",
            self.points()
        )
    }

    /// Points a game.
    pub fn score(self) -> Option<f32> {
        (self.games() > 0).then(|| self.points() / self.games() as f32)
    }
}

/// From each game's points.
impl FromIterator<f32> for ResultsRecord {
    fn from_iter<I: IntoIterator<Item = f32>>(games: I) -> Self {
        let mut record = Self::default();
        for points in games {
            *match points {
                1.0 => &mut record.wins,
                0.0 => &mut record.losses,
                _ => &mut record.draws,
            } += 1;
        }
        record
    }
}

impl fmt::Display for ResultsRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+{} ={} -{}", self.wins, self.draws, self.losses)
    }
}
