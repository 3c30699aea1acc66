//! The job that reviews games ahead of time.

use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::{GameRef, Reports, game::Depth};
use crate::{
    Error, ErrorKind, Result,
    jobs::{Job, JobStatus, Task},
    library::GameId,
};

/// Some hours of work on a phone.
const MAX_GAMES: usize = 1000;

/// Newest first. The stored reviews are its progress.
#[derive(Serialize, Deserialize)]
pub(crate) struct Analyse(Vec<GameId>);

impl Reports {
    /// Queues the review of some games, which are oldest first, so that each opens at once.
    pub fn queue_reviews(&self, mut games: Vec<GameId>) -> Result<()> {
        if !(1..=MAX_GAMES).contains(&games.len()) {
            return Err(Error::invalid(format!(
                "Choose from 1 to {MAX_GAMES} games to review."
            )));
        }
        games.reverse();
        self.queue
            .change(|db| self.queue.enqueue(db, &Analyse(games)))
    }
}

impl Task for Analyse {
    const KIND: &'static str = "analyse";
    const OUTCOMES: Option<[&'static str; 2]> = Some(["is finished", "could not be finished"]);
    type Part = Reports;

    fn title(&self, _: &Connection) -> Result<String> {
        Ok(match self.0.len() {
            1 => "The review of 1 game".into(),
            games => format!("The review of {games} games"),
        })
    }

    fn run(&self, reports: &Reports, job: &Job) -> Result<()> {
        let games = self.0.len() as u32;
        let go_on = |_: f32, _: &[_]| job.go_on();
        for (done, &id) in (0..).zip(&self.0) {
            job.report(JobStatus::Working { done, games });
            match reports.review(GameRef::Library { id }, Depth::Usual, &go_on) {
                // Deleted since it was queued.
                Err(error) if error.kind == ErrorKind::NotFound => {}
                outcome => drop(outcome?),
            }
        }
        job.complete(|_| Ok(()))
    }
}
