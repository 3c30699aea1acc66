//! All that the interface shows of the rivals and the queue.

use copychess_games::Rating;
use copychess_imitation::{Likeness, PRIOR_CREDIT};
use rusqlite::{Connection, OptionalExtension};
use serde::Serialize;
use ts_rs::TS;

use super::{PriorChoice, Recipe, SourceSummary, model_limit, models::Card, prior, sources};
use crate::{
    Result, RivalId,
    people::Me,
    queue::QueuedJob,
    rivals::Rivals,
    store::{self, records::Json},
};

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct RivalList {
    /// By name.
    pub rivals: Vec<Rival>,
    /// In the order that they run.
    pub jobs: Vec<QueuedJob>,
    pub limit: u32,
    pub prior: PriorChoice,
    pub prior_credit: String,
    pub me: Me,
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
    /// Whether it is made of the owner's own games.
    pub own: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ModelSummary {
    pub rating: Rating,
    /// The games give the player no rating.
    pub rating_estimated: bool,
    pub games: u32,
    pub likeness: Likeness,
    /// The rating of the Maia network that it was trained with.
    pub prior: Option<u16>,
    /// That network's file has gone, so the model plays without it.
    pub prior_missing: bool,
    /// Why it was trained without Maia, though that was wanted.
    pub prior_problem: Option<String>,
    /// Sentences on the games whose date or speed was too unsure for the filter.
    pub left_out: Vec<String>,
}

impl Rivals {
    pub fn list(&self) -> Result<RivalList> {
        let me = self.people.me()?;
        let query = "SELECT id, name, recipe, own FROM rivals ORDER BY name COLLATE NOCASE";
        self.session.store().read(|db| {
            let prior = prior::choice(db)?;
            let rivals = store::rows(db, query, [], |row| {
                let (id, name, Json(recipe), own) = row.try_into()?;
                let id = RivalId(id);
                Ok(Rival {
                    id,
                    name,
                    recipe,
                    sources: sources::of(db, id)?,
                    model: self.summarise_model(db, id, &prior)?,
                    own,
                })
            })?;
            let has_lichess_token = self.services.lichess_token().is_some();
            Ok(RivalList {
                rivals,
                jobs: self.queue.listing(db)?,
                limit: model_limit(db)?,
                prior,
                prior_credit: PRIOR_CREDIT.into(),
                me,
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
        Ok(
            found.map(|(rating, games, Json::<Card>(card))| ModelSummary {
                rating: card.rating(rating),
                rating_estimated: card.rating_estimated,
                games,
                likeness: card.likeness,
                prior: card.prior.map(|prior| prior.rating()),
                prior_missing: card
                    .prior
                    .is_some_and(|prior| !self.has_prior_file(choice, prior)),
                prior_problem: card.prior_problem,
                left_out: card.left_out,
            }),
        )
    }
}
