//! Why a player loses: what their results and the reviews of their games add up to.

mod causes;
mod digest;
mod endings;
mod lessons;
mod periods;
mod scores;
mod text;

use copychess_games::{PlayerGame, prelude::*};
use serde::Serialize;
use ts_rs::TS;

pub(crate) use self::periods::ratio;
pub use self::{
    digest::{Digest, Mistake},
    periods::TrendDirection,
};
use self::{
    endings::EndingScore,
    lessons::{Lesson, TacticCount},
    periods::{PeriodComparison, Trends},
    scores::ScoreRow,
};
use crate::{
    Cancelled, OnProgress,
    notation::{numbered, title},
    style::was_played,
};

/// The rating points that a point is worth to most FIDE players.
const K_FACTOR: f32 = 20.0;
/// With fewer games behind it, nothing is a finding or advice.
const MIN_GAMES: usize = 3;
/// With so many real games, those played in the app are left out.
const ENOUGH_REAL_GAMES: usize = 10;

#[derive(Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Diagnosis {
    pub counted: usize,
    /// How many of those games the engine has been through.
    pub reviewed: usize,
    /// The costliest first. One game may count in several.
    pub findings: Vec<Finding>,
    pub scores: Vec<ScoreRow>,
    pub losses: Vec<GameMention>,
    pub tactics: Vec<TacticCount>,
    /// A sentence or two.
    pub clock: String,
    pub periods: Option<PeriodComparison>,
    pub trends: Trends,
    /// The costliest first.
    pub work_on: Vec<Lesson>,
    /// The costliest first.
    pub endings: Vec<EndingScore>,
}

#[derive(Clone, Serialize, TS)]
pub struct Finding {
    pub cause: FindingCause,
    pub title: String,
    pub text: String,
    /// "7 of 21 lost games".
    pub sample: String,
    /// In rating points.
    pub cost: f32,
    pub games: Vec<GameMention>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum FindingCause {
    Results,
    Opening,
    DecidingMove,
    Conversion,
    Tactic,
    Clock,
}

/// A game, or one move in it.
#[derive(Clone, Serialize, TS)]
pub struct GameMention {
    /// Its place among the games that were given.
    pub game: usize,
    /// With the result.
    pub title: String,
    pub ply: Option<usize>,
    /// It begins with the move, if there is one.
    pub note: String,
}

struct Case<'a> {
    index: usize,
    own: &'a PlayerGame,
    digest: Option<&'a Digest>,
}

impl Case<'_> {
    fn mention(&self, ply: Option<usize>, note: String) -> GameMention {
        let game = &self.own.game;
        let played = ply.and_then(|ply| game.positions().nth(ply));
        GameMention {
            game: self.index,
            title: format!("{}, {}", title(game), game.outcome()),
            ply,
            note: played.map_or_else(String::new, |(position, ply)| {
                numbered(&position, &[ply.mv]) + " "
            }) + &note,
        }
    }
}

impl Diagnosis {
    /// For games that have no reviews. `games` are oldest first.
    pub fn with_newest_reviewed(
        games: &[PlayerGame],
        newest: usize,
        on_progress: OnProgress<'_>,
    ) -> Result<Self, Cancelled> {
        let older = games.len().saturating_sub(newest);
        let mut digests = vec![None; older];
        digests.extend(
            Digest::of_each(&games[older..], on_progress)?
                .into_iter()
                .map(Some),
        );
        Ok(Self::of(games, &digests))
    }

    /// `games` are oldest first, and `digests` has a place for each.
    pub fn of(games: &[PlayerGame], digests: &[Option<Digest>]) -> Self {
        let case = |(index, (own, digest))| Case {
            index,
            own,
            digest: Option::as_ref(digest),
        };
        let mut cases: Vec<_> = games
            .iter()
            .zip(digests)
            .enumerate()
            .map(case)
            .filter(|case| was_played(case.own))
            .collect();
        let is_real = |case: &Case<'_>| !case.own.game.is_from_app();
        if cases.iter().filter(|case| is_real(case)).count() >= ENOUGH_REAL_GAMES {
            cases.retain(is_real);
        }
        let reviewed: Vec<_> = cases.iter().filter(|case| case.digest.is_some()).collect();
        let (scores, by_results) = scores::scores(&cases);
        let mut findings: Vec<_> = by_results
            .into_iter()
            .chain(causes::causes(&reviewed))
            .collect();
        findings.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        let tactics = lessons::count_tactics(&reviewed);
        let endings = endings::endings(&reviewed);
        Self {
            counted: cases.len(),
            reviewed: reviewed.len(),
            findings,
            scores,
            losses: causes::losses(&cases),
            clock: causes::describe_clock(causes::by_clock(&reviewed)),
            periods: PeriodComparison::of(&cases),
            trends: Trends::of(&reviewed),
            work_on: lessons::lessons(&reviewed, &tactics, &endings),
            endings,
            tactics,
        }
    }
}
