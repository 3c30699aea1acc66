//! All that the interface shows of the rivals and the queue.

use copychess_games::Rating;
use copychess_imitation::{Likeness, MAIA_CREDIT};
use rusqlite::Connection;
use serde::Serialize;
use ts_rs::TS;

use super::{PriorChoice, RivalRecipe, RivalSource, Rivals, SourceId, model_limit, prior};
use crate::{
    Result, RivalId,
    jobs::QueuedJob,
    people::Me,
    services::SourceReport,
    store::{
        rivals::{self, ModelRow, RivalRow},
        sources,
    },
};

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct RivalList {
    /// By name.
    pub rivals: Vec<Rival>,
    /// In the order that they run.
    pub jobs: Vec<QueuedJob>,
    /// What new reference games have brought, newest first.
    pub news: Vec<String>,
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
    pub recipe: RivalRecipe,
    pub sources: Vec<SourceSummary>,
    /// Set once a model can be played, and kept while the next one trains.
    pub model: Option<ModelSummary>,
    /// Whether it is made of the owner's own games.
    pub own: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SourceSummary {
    pub id: SourceId,
    pub source: RivalSource,
    pub games: u32,
    pub report: SourceReport,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ModelSummary {
    pub rating: Rating,
    /// The games give the player no rating.
    pub rating_estimated: bool,
    pub games: u32,
    /// None until it has been measured, and with too few games for that.
    pub likeness: Option<Likeness>,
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
        self.session.store().read(|db| {
            let prior = prior::choice(db)?;
            let rivals = rivals::all(db)?
                .into_iter()
                .map(|rival| self.summarise(db, rival, &prior))
                .collect::<Result<_>>()?;
            let has_lichess_token = self.services.lichess_token().is_some();
            Ok(RivalList {
                rivals,
                jobs: self.queue.listing(db)?,
                news: crate::reference::news(db)?,
                limit: model_limit(db)?,
                prior,
                prior_credit: MAIA_CREDIT.into(),
                me,
                has_lichess_token,
            })
        })
    }

    fn summarise(&self, db: &Connection, rival: RivalRow, choice: &PriorChoice) -> Result<Rival> {
        let RivalRow {
            id,
            name,
            recipe,
            own,
            model,
        } = rival;
        let mut sources = Vec::new();
        for row in sources::of(db, id)? {
            let games = sources::games(db, &row, recipe.subject)?.len() as u32;
            sources.push(SourceSummary {
                id: row.id,
                source: row.source,
                games,
                report: row.report,
            });
        }
        let model = model.map(|model| {
            let (rating, ModelRow { games, card, .. }) = (model.own_rating(), model);
            ModelSummary {
                rating,
                rating_estimated: card.rating_estimated,
                games,
                likeness: card.likeness,
                prior: card.prior.map(|prior| prior.rating()),
                prior_missing: card
                    .prior
                    .is_some_and(|prior| !self.has_prior_file(choice, prior)),
                prior_problem: card.prior_problem,
                left_out: card.left_out,
            }
        });
        Ok(Rival {
            id,
            name,
            recipe,
            sources,
            model,
            own,
        })
    }
}
