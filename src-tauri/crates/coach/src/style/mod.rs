//! Stylometry: where a game or a player stands on a few axes, and the single traits beneath them.

mod axes;
mod catalogue;
mod contrast;
mod course;
mod games;
mod moves;
mod norms;
mod one_game;
mod opponents;
mod placing;
mod profile;
mod sample;
mod structures;
mod tally;
mod traits;

use std::borrow::Cow;

use copychess_games::PlayerGame;
use serde::Serialize;
use ts_rs::TS;

pub(crate) use self::sample::habits_shown;
pub use self::{
    axes::{AXES, Axis},
    catalogue::{TRAITS, TraitInfo},
    contrast::Contrast,
    norms::{Field, FieldNorms, Norm, Norms},
    one_game::{ENOUGH_GAMES, GameStyle},
    opponents::{BeatenBy, GAMES_OF_AN_OPPONENT, GamesOf},
    placing::{AxisNorm, Circumstances, FittedAxis, SideCounts, dot},
    profile::{GAMES_SEARCHED, StyleProfile},
    sample::Sample,
    tally::Tally,
};

/// Older games than a player's newest this many are left out of every report.
pub const GAMES_MEASURED: usize = 500;

/// The newest [`GAMES_MEASURED`] of `games`, which are oldest first, that the player chose a move in.
pub fn recent(games: &[PlayerGame]) -> Cow<'_, [PlayerGame]> {
    let newest = &games[games.len().saturating_sub(GAMES_MEASURED)..];
    if newest.iter().all(was_played) {
        return newest.into();
    }
    let played = games.iter().rev().filter(|own| was_played(own));
    let mut played: Vec<_> = played.take(GAMES_MEASURED).cloned().collect();
    played.reverse();
    played.into()
}

/// Not a forfeit, nor a game whose moves were all given.
pub(crate) fn was_played(own: &PlayerGame) -> bool {
    own.game.plies_chosen_by(own.side).len() > 0
}

/// A trait's value, with the size of its sample.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct TraitReading {
    pub value: f32,
    /// The value as people read it.
    pub text: String,
    /// How many of the trait's occasions it is the mean of.
    pub sample: u32,
}

impl TraitReading {
    fn new(known: &TraitInfo, value: f32, sample: u32) -> Self {
        Self {
            value,
            text: known.format(value),
            sample,
        }
    }

    fn of(known: &TraitInfo, tally: Tally) -> Option<Self> {
        tally
            .mean()
            .map(|value| Self::new(known, value, tally.occasions))
    }

    /// `23% of 31 moves`.
    fn with_sample(&self, known: &TraitInfo) -> String {
        format!(
            "{} ({})",
            self.text,
            crate::notation::counted(self.sample as usize, known.occasion)
        )
    }
}
