//! A player's single traits, among players of their rating.

use std::{cmp::Reverse, collections::HashSet};

use serde::Serialize;
use ts_rs::TS;

use super::{
    TraitReading,
    catalogue::{TRAITS, TraitInfo},
    norms::FieldNorms,
    profile::ENOUGH_GAMES,
    sample::Sample,
    tally::Tally,
};
use crate::{Diagram, notation::title};

/// Until a sample has earned this weight, a trait says more of chance than of the player.
const ENOUGH_WEIGHT: f32 = 0.4;
const MAX_STANDING_OUT: usize = 5;
const EXAMPLES: usize = 3;

#[derive(Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ProfileTrait {
    pub about: TraitInfo,
    pub reading: TraitReading,
    /// The mean at this rating, as people read it.
    pub typical: String,
    /// Drawn toward 50, the more so the smaller the sample.
    pub percentile: u8,
    /// Whether the sample is too small to tell this player from others.
    pub too_early: bool,
    /// The percentiles between which it lies, nine times in ten.
    pub interval: (u8, u8),
    /// Its split-half correlation among players.
    pub stability: f32,
    /// If not, it says little about a player, and is not listed.
    pub stable: bool,
    /// How many players the percentile and the stability rest on.
    pub peers: usize,
    pub examples: Vec<Diagram>,
}

impl ProfileTrait {
    pub(super) fn is_measured(&self) -> bool {
        self.stable && !self.too_early
    }

    pub(super) fn of(
        sample: &Sample<'_>,
        norms: &FieldNorms,
        index: usize,
        total: Tally,
        rating: u16,
    ) -> Option<Self> {
        let (known, norm) = (&TRAITS[index], norms.of(index)?);
        let standing = norm.standing(total, rating)?;
        Some(Self {
            about: *known,
            reading: TraitReading::of(known, total)?,
            typical: known.format(norm.typical(rating)),
            percentile: standing.percentile(),
            too_early: standing.weight < ENOUGH_WEIGHT || sample.games.len() < ENOUGH_GAMES,
            interval: standing.interval(),
            stability: norm.stability,
            stable: norm.is_stable(),
            peers: norm.players,
            examples: examples(sample, index),
        })
    }
}

/// The moves that show a trait most, the newest among equals.
fn examples(sample: &Sample<'_>, index: usize) -> Vec<Diagram> {
    let mut peaks: Vec<_> = sample
        .by_game(index)
        .zip(sample.games)
        .filter_map(|(tally, own)| Some((tally.peak?, &own.game)))
        .collect();
    peaks.sort_by(|a, b| a.0.0.total_cmp(&b.0.0));
    let diagrams = peaks.into_iter().rev().filter_map(|((_, ply), game)| {
        game.positions()
            .nth(ply)
            .map(|(position, played)| Diagram::new(&position, played.mv, title(game)))
    });
    diagrams.take(EXAMPLES).collect()
}

/// The stable traits that are clearly unusual, one from each group.
pub(super) fn standing_out(traits: &[ProfileTrait]) -> Vec<&ProfileTrait> {
    // How far the whole interval lies from the middle.
    let clearness =
        |row: &ProfileTrait| (i32::from(row.interval.0) - 50).max(50 - i32::from(row.interval.1));
    let mut clear: Vec<_> = traits
        .iter()
        .filter(|row| row.is_measured() && clearness(row) >= 10)
        .collect();
    clear.sort_by_key(|row| Reverse(clearness(row)));
    let mut groups = HashSet::new();
    clear.retain(|row| groups.insert(row.about.group));
    clear.truncate(MAX_STANDING_OUT);
    clear
}
