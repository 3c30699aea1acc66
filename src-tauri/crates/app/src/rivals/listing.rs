//! All that the interface shows of the rivals and the queue.

use copychess_games::Handle;
use copychess_imitation::{Likeness, PRIOR_CREDIT};
use rusqlite::{Connection, OptionalExtension};
use serde::Serialize;
use ts_rs::TS;

use super::{PriorChoice, Recipe, SourceSummary, model_limit, models::Card, prior, sources};
use crate::{
    Account, Result, RivalId,
    queue::{self, JobStatus},
    store::{self, records::Json},
};

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct RivalList {
    /// Those with a job first, in the queue's order; then the others by name.
    pub rivals: Vec<Rival>,
    pub limit: u32,
    pub prior: PriorChoice,
    pub prior_credit: String,
    pub linked: Vec<Handle>,
    pub has_lichess_token: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Rival {
    pub id: RivalId,
    pub name: String,
    pub recipe: Recipe,
    pub sources: Vec<SourceSummary>,
    /// Set once a model is finished, and kept while the next one trains.
    pub model: Option<ModelSummary>,
    pub job: Option<JobStatus>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ModelSummary {
    pub rating: u16,
    pub games: u32,
    pub likeness: Likeness,
    /// The rating of the Maia network that it was trained with.
    pub prior: Option<u16>,
    /// That network's file has gone, so the model plays without it.
    pub prior_missing: bool,
    /// Why it was trained without Maia, though that was wanted.
    pub prior_problem: Option<String>,
}

impl Account {
    pub fn rivals(&self) -> Result<RivalList> {
        let linked = self.linked_usernames()?;
        let query = "SELECT id, name, recipe, position IS NOT NULL, failure FROM rivals LEFT JOIN jobs ON rival_id = id
                     ORDER BY position NULLS LAST, name COLLATE NOCASE";
        self.store().read(|db| {
            let prior = prior::choice(db)?;
            let rivals = store::rows(db, query, [], |row| {
                let (id, name, Json(recipe), queued, failure) = row.try_into()?;
                let (id, failure) = (RivalId(id), Option::map(failure, |Json(failure)| failure));
                let job = bool::then(queued, || queue::status(self, id, failure));
                Ok(Rival {
                    id,
                    name,
                    recipe,
                    sources: sources::of(db, id)?,
                    model: self.summarise_model(db, id, &prior)?,
                    job,
                })
            })?;
            let has_lichess_token = self.lichess_token().is_some();
            Ok(RivalList {
                rivals,
                limit: model_limit(db)?,
                prior,
                prior_credit: PRIOR_CREDIT.into(),
                linked,
                has_lichess_token,
            })
        })
    }

    fn summarise_model(
        &self,
        db: &Connection,
        id: RivalId,
        choice: &PriorChoice,
    ) -> Result<Option<ModelSummary>> {
        let query = "SELECT rating, games, card FROM models WHERE rival_id = ?";
        let found = db
            .query_row(query, [id.0], |row| row.try_into())
            .optional()?;
        Ok(found.map(
            |(
                rating,
                games,
                Json(Card {
                    likeness,
                    prior,
                    prior_problem,
                }),
            )| ModelSummary {
                rating,
                games,
                likeness,
                prior: prior.map(|prior| prior.rating()),
                prior_missing: prior.is_some_and(|prior| !self.has_prior_file(choice, prior)),
                prior_problem,
            },
        ))
    }
}
