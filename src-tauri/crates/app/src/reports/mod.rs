//! The coach's reports on an account's games and rivals.

mod game;
mod jobs;
mod player;

use std::fmt::Display;

pub use copychess_coach::{GameStyle, Profile, ReviewedMove, Scouting};
use serde::Serialize;
use ts_rs::TS;

pub use self::{
    game::{GameToReport, ReviewReport, grade_move},
    jobs::{ReportJob, ReportProgress},
};

/// A report, and the same as text to copy.
#[derive(Clone, Serialize, TS)]
pub struct Report<T> {
    pub data: T,
    pub text: String,
}

impl<T: Display> From<T> for Report<T> {
    fn from(data: T) -> Self {
        Self {
            text: data.to_string(),
            data,
        }
    }
}
