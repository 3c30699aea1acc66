//! Not making a report twice.

use std::{
    collections::VecDeque,
    hash::{DefaultHasher, Hash, Hasher},
    sync::Mutex,
};

use crate::{Result, lock};

/// How many reports of each kind are kept in memory.
const REMEMBERED: usize = 8;

/// The last few reports of one kind, for those that are not stored.
pub(crate) struct Recent<T>(Mutex<VecDeque<(u64, T)>>);

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> Recent<T> {
    /// Makes a report, unless one was made lately from the same `inputs`.
    pub fn get_or_make(&self, inputs: impl Hash, make: impl FnOnce() -> Result<T>) -> Result<T> {
        let mut hasher = DefaultHasher::new();
        inputs.hash(&mut hasher);
        let key = hasher.finish();
        if let Some((_, report)) = lock(&self.0).iter().find(|(known, _)| *known == key) {
            return Ok(report.clone());
        }
        let report = make()?;
        let mut recent = lock(&self.0);
        recent.push_front((key, report.clone()));
        recent.truncate(REMEMBERED);
        Ok(report)
    }
}
