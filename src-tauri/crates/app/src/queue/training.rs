//! A job's last step: training the model, with checkpoints, and storing it.

use std::{
    ops::ControlFlow,
    thread::available_parallelism,
    time::{Duration, Instant},
};

use copychess_games::Doubts;
use copychess_imitation::{
    PriorId, Progress, TrainError, Training, Watcher, train, typical_rating,
};

use super::{
    JobStatus,
    job::{Job, Pace},
};
use crate::{
    Error, ErrorKind, Result, RivalId,
    rivals::{Recipe, games, models, plan::enough_games},
};

const REPORT_EVERY: Duration = Duration::from_millis(200);

pub(super) fn run(job: &Job, rival: RivalId, recipe: &Recipe) -> Result<()> {
    let mut doubts = Doubts::default();
    let mut games = job
        .account
        .store()
        .read(|db| games::for_training(db, rival, recipe, &mut doubts))?;
    let left_out = doubts.sentences();
    enough_games(games.len(), recipe.subject).map_err(|error| {
        Error::new(
            error.kind,
            [&[error.message], &left_out[..]].concat().join(" "),
        )
    })?;
    job.account.rate_own_games(rival, &mut games)?;

    let prior = job
        .account
        .obtain_prior(PriorId::nearest(typical_rating(&games)), || {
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
        player: job.title.clone(),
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
        if self.job.stop.is_cancelled() {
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
