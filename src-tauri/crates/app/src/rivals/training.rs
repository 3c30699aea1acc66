//! The job that downloads a rival's games, trains its model with checkpoints, and stores it.

use std::{
    ops::ControlFlow,
    thread::available_parallelism,
    time::{Duration, Instant},
};

use copychess_games::{FilterWarnings, PlayerGame};
use copychess_imitation::{MaiaId, Progress, TrainError, Training, Watcher, train, typical_rating};

use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::{Rivals, abandon_training, models, plan::enough_games};
use crate::{
    Error, ErrorKind, Result, RivalId,
    jobs::{Job, JobStatus, Task},
    store::{
        self,
        rivals::{self, RivalRow},
        sources,
    },
};

/// Training takes the newest games up to this many, which bounds its memory.
const MAX_GAMES: usize = 10_000;
const REPORT_EVERY: Duration = Duration::from_millis(200);

#[derive(Serialize, Deserialize)]
pub(crate) struct Train(pub RivalId);

impl Task for Train {
    const KIND: &'static str = "train";
    const OUTCOMES: Option<[&'static str; 2]> = Some(["is ready to play", "could not be trained"]);
    type Part = Rivals;

    fn title(&self, db: &Connection) -> Result<String> {
        Ok(rivals::get(db, self.0)?.name)
    }

    fn rival(&self) -> Option<RivalId> {
        Some(self.0)
    }

    fn run(&self, rivals: &Rivals, job: &Job) -> Result<()> {
        let rival = job.save(|db| rivals::get(db, self.0))?;
        rivals.download(job, &rival)?;
        train_model(rivals, job, rival)
    }

    fn abandon(&self, _: &Rivals, db: &Connection) -> Result<()> {
        abandon_training(db, self.0)
    }
}

impl Rivals {
    /// Models that were fitted on another version's base network or engine are retrained from their games.
    pub(crate) fn queue_outdated_models(&self) -> Result<()> {
        for RivalRow { id, .. } in self.session.store().read(rivals::all)? {
            if self
                .model(id)
                .is_ok_and(|(_, model)| models::is_outdated(&model))
            {
                self.queue.change(|db| self.queue.ensure(db, &Train(id)))?;
            }
        }
        Ok(())
    }

    /// The newest games that the recipe wants, oldest first.
    fn games_to_learn(
        &self,
        rival: &RivalRow,
        warnings: &mut FilterWarnings,
    ) -> Result<Vec<PlayerGame>> {
        let old = self
            .model(rival.id)
            .ok()
            .map(|(_, model)| model)
            .filter(models::is_outdated);
        self.session.store().read(|db| {
            let (mut all, mut games) = (sources::rivals_games(db, rival)?, Vec::new());
            all.sort_by_key(|(game, _)| game.date_key);
            while let Some((summary, side)) = all.pop().filter(|_| games.len() < MAX_GAMES) {
                let game = store::library(db).main_line(summary.id)?;
                if warnings.accept(&rival.recipe.filter, &game) {
                    games.push(PlayerGame { game, side });
                }
            }
            games.reverse();
            let is_as_trained = rival
                .model
                .as_ref()
                .is_some_and(|model| model.filter == rival.recipe.filter)
                && !sources::are_pending(db, rival.id)?;
            // An update of the app must not cost a model the games that have since left the library.
            Ok(
                match old.filter(|old| is_as_trained && old.games().len() > games.len()) {
                    Some(old) => old.games().to_vec(),
                    None => games,
                },
            )
        })
    }
}

fn train_model(rivals: &Rivals, job: &Job, rival: RivalRow) -> Result<()> {
    let mut warnings = FilterWarnings::default();
    let mut games = rivals.games_to_learn(&rival, &mut warnings)?;
    let left_out = warnings.sentences();
    enough_games(games.len(), rival.recipe.subject).map_err(|error| {
        Error::new(
            error.kind,
            [&[error.message], &left_out[..]].concat().join(" "),
        )
    })?;
    rivals.rate_own_games(&rival, &mut games)?;

    let prior = rivals.obtain_prior(MaiaId::nearest(typical_rating(&games)), || {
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
        player: rival.name,
        games,
        prior,
        threads,
        checkpoint,
    };
    let reported = None;
    let model = train(training, &mut Reporter { job, reported }).map_err(|error| match error {
        TrainError::TooFewGames { .. } => Error::sentence(ErrorKind::TooFewGames, error),
        TrainError::Cancelled => Error::cancelled(),
        _ => Error::internal(error),
    })?;

    let file = model.to_bytes();
    job.complete(|db| models::save(db, rival.id, &model, &file, prior_problem, left_out))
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
