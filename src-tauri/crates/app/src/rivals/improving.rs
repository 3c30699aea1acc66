//! The chore that tunes a rival who can already be played, and measures its likeness.

use std::{
    ops::ControlFlow,
    thread::available_parallelism,
    time::{Duration, Instant},
};

use copychess_imitation::{MaiaId, Progress, TrainError, Training, Watcher, train};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::{Rivals, models};
use crate::{
    Error, Result, RivalId,
    jobs::{Job, JobStatus, Priority, Task},
    store::rivals,
};

const REPORT_EVERY: Duration = Duration::from_millis(200);

/// It learns from the stored model's games, whatever has become of the sources since.
#[derive(Serialize, Deserialize)]
pub(crate) struct Improve(pub RivalId);

impl Rivals {
    pub(super) fn improve_if_draft(&self, db: &Connection, id: RivalId) -> Result<()> {
        match rivals::get(db, id)?.model {
            Some(model) if model.games > 0 && model.card.likeness.is_none() => {
                self.queue.enqueue_first(db, &Improve(id))
            }
            _ => self.queue.remove(db, &Improve(id)),
        }
    }
}

impl Task for Improve {
    const KIND: &'static str = "improve";
    const PRIORITY: Priority = Priority::Chore;
    type Part = Rivals;

    fn title(&self, db: &Connection) -> Result<String> {
        Ok(rivals::get(db, self.0)?.name)
    }

    fn rival(&self) -> Option<RivalId> {
        Some(self.0)
    }

    fn run(&self, rivals: &Rivals, job: &Job) -> Result<()> {
        let (player, draft) = rivals.model(self.0)?;
        let prior = rivals.obtain_prior(MaiaId::nearest(draft.rating()), || {
            job.report(JobStatus::FetchingPrior)
        });
        let (prior, prior_problem) = match job.wait_for(prior)?? {
            Ok(prior) => (prior, None),
            Err(problem) => (None, Some(problem)),
        };
        let training = Training {
            player,
            games: draft.games().to_vec(),
            prior,
            // One core is left for the game being played.
            threads: available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1)),
            checkpoint: job.checkpoint()?,
        };
        let reported = None;
        let model =
            train(training, &mut Reporter { job, reported }).map_err(|error| match error {
                TrainError::Cancelled => Error::cancelled(),
                _ => Error::internal(error),
            })?;
        let file = model.to_bytes();
        job.complete(|db| models::save_improved(db, self.0, &model, &file, prior_problem))
    }
}

struct Reporter<'a> {
    job: &'a Job,
    reported: Option<Instant>,
}

impl Watcher for Reporter<'_> {
    fn progress(&mut self, Progress { stage, fraction }: Progress) -> ControlFlow<()> {
        if self.reported.is_none_or(|at| at.elapsed() >= REPORT_EVERY) {
            self.reported = Some(Instant::now());
            self.job.report(JobStatus::Training { stage, fraction });
        }
        self.job.go_on()
    }

    fn checkpoint(&mut self, bytes: &[u8]) {
        // Training can go on without it; a disk that stays full fails the job at its end.
        let _ = self.job.save_checkpoint(bytes);
    }
}
