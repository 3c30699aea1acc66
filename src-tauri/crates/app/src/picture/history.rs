//! How deep the picture has held, and so how long the next exercise is.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Kind;

const FIRST_PLIES: u32 = 4;
const FEWEST_PLIES: u32 = 2;
const MOST_PLIES: u32 = 40;
const DAYS_CHARTED: usize = 60;

/// Stored as JSON: a new field needs a default.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct History {
    /// The length of the next exercise of each kind.
    plies: BTreeMap<Kind, u32>,
    /// By date, the most plies after which an answer of each kind was right.
    days: BTreeMap<String, BTreeMap<Kind, u32>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(rename = "PictureDay")]
pub struct Day {
    pub date: String,
    /// In whole moves, for the kinds that were tried.
    pub held: BTreeMap<Kind, f32>,
}

impl History {
    pub fn plies(&self, kind: Kind) -> u32 {
        *self.plies.get(&kind).unwrap_or(&FIRST_PLIES)
    }

    /// One ply more after a success and two fewer after a failure settle where two tries in three succeed.
    pub fn record(&mut self, date: String, kind: Kind, depth: u32, passed: bool) {
        let plies = self.plies(kind);
        let next = if passed {
            plies + 1
        } else {
            plies.saturating_sub(2)
        };
        self.plies
            .insert(kind, next.clamp(FEWEST_PLIES, MOST_PLIES));
        let held = self.days.entry(date).or_default().entry(kind).or_default();
        *held = (*held).max(if passed { depth } else { 0 });
    }

    /// The latest days, oldest first.
    pub fn days(&self) -> Vec<Day> {
        let latest = self
            .days
            .iter()
            .skip(self.days.len().saturating_sub(DAYS_CHARTED));
        let day = |(date, held): (&String, &BTreeMap<Kind, u32>)| Day {
            date: date.clone(),
            held: held
                .iter()
                .map(|(&kind, &plies)| (kind, plies as f32 / 2.0))
                .collect(),
        };
        latest.map(day).collect()
    }
}
