//! The job that downloads a rival's games, trains its model with checkpoints, and stores it.

use std::{
    ops::ControlFlow,
    thread::available_parallelism,
    time::{Duration, Instant},
};

use copychess_games::Doubts;
use copychess_imitation::{
    PriorId, Progress, TrainError, Training, Watcher, train, typical_rating,
};

use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::{Recipe, Rivals, games, models, name_and_recipe, plan::enough_games};
use crate::{
    Error, ErrorKind, Result, RivalId,
    queue::{Job, JobStatus, Pace, Task},
    store,
};

const REPORT_EVERY: Duration = Duration::from_millis(200);

#[derive(Serialize, Deserialize)]
pub(crate) struct Train(pub RivalId);

impl Task for Train {
    const KIND: &'static str = "train";
    const OUTCOMES: Option<[&'static str; 2]> = Some(["is ready to play", "could not be trained"]);
    type Part = Rivals;

    fn title(&self, db: &Connection) -> Result<String> {
        Ok(name_and_recipe(db, self.0)?.0)
    }

    fn rival(&self) -> Option<RivalId> {
        Some(self.0)
    }

    fn run(&self, rivals: &Rivals, job: &Job) -> Result<()> {
        let (name, recipe) = job.save(|db| name_and_recipe(db, self.0))?;
        rivals.download(job, self.0, &recipe)?;
        train_model(rivals, job, name, self.0, &recipe)
    }

    fn abandon(&self, rivals: &Rivals, db: &Connection) -> Result<()> {
        rivals.abandon_training(db, self.0)
    }
}

impl Rivals {
    /// Models that were fitted on another version's base network or engine are retrained from their games.
    pub(crate) fn queue_outdated_models(&self) -> Result<()> {
        let trained = |db: &_| {
            store::rows(db, "SELECT rival_id FROM models", [], |row| {
                Ok(RivalId(row.get(0)?))
            })
        };
        for id in self.session.store().read(trained)? {
            if self
                .model(id)
                .is_ok_and(|(_, model)| model.needs_retraining())
            {
                self.queue.change(|db| self.queue.ensure(db, &Train(id)))?;
            }
        }
        Ok(())
    }
}

fn train_model(
    rivals: &Rivals,
    job: &Job,
    player: String,
    rival: RivalId,
    recipe: &Recipe,
) -> Result<()> {
    let mut doubts = Doubts::default();
    let mut games = rivals
        .session
        .store()
        .read(|db| games::for_training(db, rival, recipe, &mut doubts))?;
    let left_out = doubts.sentences();
    enough_games(games.len(), recipe.subject).map_err(|error| {
        Error::new(
            error.kind,
            [&[error.message], &left_out[..]].concat().join(" "),
        )
    })?;
    rivals.rate_own_games(rival, &mut games)?;

    let prior = rivals.obtain_prior(PriorId::nearest(typical_rating(&games)), || {
        job.report(JobStatus::FetchingPrior)
    });
    let (prior, prior_problem) = match job.wait_for(prior)?? {
        Ok(prior) => (prior, None),
        Err(problem) => (None, Some(problem)),
    };

    let checkpoint = job.checkpoint()?;
    // One core is left for the game being played.
    let threads = available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
    let training = Training {
        player,
        games,
        prior,
        threads,
        checkpoint,
    };
    let model = train(
        training,
        &mut Reporter {
            job,
            pace: Pace::default(),
            reported: None,
        },
    )
    .map_err(|error| match error {
        TrainError::TooFewGames { .. } => Error::sentence(ErrorKind::TooFewGames, error),
        TrainError::Cancelled => Error::cancelled(),
        _ => Error::internal(error),
    })?;

    let file = model.to_bytes();
    job.complete(|db| models::store(db, rival, &model, &file, prior_problem, left_out))
}

struct Reporter<'a> {
    job: &'a Job,
    pace: Pace,
    reported: Option<Instant>,
}

impl Watcher for Reporter<'_> {
    fn progress(&mut self, Progress { stage, fraction }: Progress) -> ControlFlow<()> {
        let now = Instant::now();
        if self.reported.is_none_or(|last| now - last >= REPORT_EVERY) {
            self.reported = Some(now);
            self.job.report(JobStatus::Training {
                stage,
                fraction,
                seconds_left: self.pace.seconds_left(now, fraction),
            });
        }
        if self.job.is_interrupted() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    fn checkpoint(&mut self, bytes: &[u8]) {
        // Training can go on without it; a disk that stays full fails the job at its end.
        let _ = self.job.save_checkpoint(bytes);
    }
}
