//! How deep the picture has held, and so how long the next exercise is.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::VisualisationKind;

const FIRST_PLIES: u32 = 4;
const MIN_PLIES: u32 = 2;
const MAX_PLIES: u32 = 40;
const DAYS_CHARTED: usize = 60;

/// Stored as JSON: a new field needs a default.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct History<Kind: Ord = VisualisationKind> {
    /// The length of the next exercise of each kind.
    pub plies: BTreeMap<Kind, u32>,
    /// By date, the most plies after which an answer of each kind was right.
    pub days: BTreeMap<String, BTreeMap<Kind, u32>>,
}

impl<Kind: Ord> Default for History<Kind> {
    fn default() -> Self {
        Self {
            plies: BTreeMap::new(),
            days: BTreeMap::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct VisualisationDay {
    pub date: String,
    /// In whole moves, for the kinds that were tried.
    pub held: BTreeMap<VisualisationKind, f32>,
}

impl History {
    pub fn plies(&self, kind: VisualisationKind) -> u32 {
        *self.plies.get(&kind).unwrap_or(&FIRST_PLIES)
    }

    /// One ply more after a success and two fewer after a failure settle where two tries in three succeed.
    pub fn record(&mut self, date: String, kind: VisualisationKind, depth: u32, passed: bool) {
        let plies = self.plies(kind);
        let next = if passed {
            plies + 1
        } else {
            plies.saturating_sub(2)
        };
        self.plies.insert(kind, next.clamp(MIN_PLIES, MAX_PLIES));
        let held = self.days.entry(date).or_default().entry(kind).or_default();
        *held = (*held).max(if passed { depth } else { 0 });
    }

    /// The latest days, oldest first.
    pub fn days(&self) -> Vec<VisualisationDay> {
        let latest = self
            .days
            .iter()
            .skip(self.days.len().saturating_sub(DAYS_CHARTED));
        let day = |(date, held): (&String, &BTreeMap<VisualisationKind, u32>)| VisualisationDay {
            date: date.clone(),
            held: held
                .iter()
                .map(|(&kind, &plies)| (kind, plies as f32 / 2.0))
                .collect(),
        };
        latest.map(day).collect()
    }
}
