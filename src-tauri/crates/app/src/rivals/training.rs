//! The job that downloads a rival's games, and makes a model of them that can be played at once.

use copychess_games::{FilterWarnings, PlayerGame, Rating, prelude::*};
use copychess_imitation::{PlayerModel, TrainError, draft};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::{Rivals, abandon_training, models, plan::no_games};
use crate::{
    Error, Result, RivalId,
    jobs::{Job, Task},
    store::{
        self,
        rivals::{self, RivalRow},
        sources,
    },
};

/// Training takes the newest games up to this many, which bounds its memory.
pub(super) const MAX_GAMES: usize = 10_000;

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
        make_draft(rivals, job, rival)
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

fn make_draft(rivals: &Rivals, job: &Job, rival: RivalRow) -> Result<()> {
    let mut warnings = FilterWarnings::default();
    let mut games = rivals.games_to_learn(&rival, &mut warnings)?;
    let left_out = warnings.sentences();
    let given = job.save(|db| sources::given_rating(db, rival.id))?;
    if let (None, Some(rating)) = (Rating::of(&games), given.or(rivals.own_set_rating(&rival)?)) {
        for PlayerGame { game, side } in &mut games {
            game.set_rating(*side, rating);
        }
    }
    let model = match (draft(rival.name.clone(), games), given) {
        (Ok(model), _) => model,
        (Err(TrainError::NoGames), Some(rating)) => PlayerModel::typical(rival.name, rating),
        (Err(TrainError::NoGames), None) => return Err(no_games(rival.recipe.subject, &left_out)),
        (Err(error), _) => return Err(Error::internal(error)),
    };
    let file = model.to_bytes();
    job.complete(|db| {
        models::save(db, rival.id, &model, &file, left_out)?;
        rivals.improve_if_draft(db, rival.id)
    })
}
