//! Who can be played: a typical player of any rating, and each rival whose model is finished.

use std::sync::Arc;

use copychess_imitation::{GENERIC_RATINGS, Imitator, PlayerModel, Prior};
use rusqlite::OptionalExtension;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Account, Error, ErrorKind, Result, store};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct RivalId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum OpponentId {
    Generic { rating: u16 },
    Rival { id: RivalId },
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct OpponentSummary {
    pub id: OpponentId,
    pub name: String,
    pub rating: u16,
    /// How many games the model learned from.
    pub games: u32,
}

/// An opponent, loaded and ready to move. It outlives a retraining or a deletion.
#[derive(Clone)]
pub struct Opponent {
    pub name: String,
    pub rating: u16,
    pub imitator: Arc<Imitator>,
    /// A rival's model, which holds their games.
    pub model: Option<Arc<PlayerModel>>,
}

impl Account {
    /// The rivals that have a finished model, by name.
    pub fn opponents(&self) -> Result<Vec<OpponentSummary>> {
        let query = "SELECT id, name, rating, games FROM rivals JOIN models ON rival_id = id ORDER BY name COLLATE NOCASE";
        self.store().read(|db| {
            store::rows(db, query, [], |row| {
                let (id, name, rating, games) = row.try_into()?;
                Ok(OpponentSummary {
                    id: OpponentId::Rival { id: RivalId(id) },
                    name,
                    rating,
                    games,
                })
            })
        })
    }

    /// Loads an opponent. This takes a moment, so keep the result for the whole game.
    pub fn opponent(&self, id: OpponentId) -> Result<Opponent> {
        match id {
            OpponentId::Generic { rating } if GENERIC_RATINGS.contains(&rating) => Ok(Opponent {
                name: generic_name(rating),
                rating,
                imitator: Arc::new(Imitator::generic(rating)),
                model: None,
            }),
            OpponentId::Generic { .. } => Err(Error::invalid(format!(
                "Choose a rating from {} to {}.",
                GENERIC_RATINGS.start(),
                GENERIC_RATINGS.end()
            ))),
            OpponentId::Rival { id } => {
                let (name, file) = self.model_file(id)?;
                let model = PlayerModel::from_bytes(&file)
                    .map_err(|error| Error::new(ErrorKind::Damaged, error))?;
                let prior = model
                    .prior()
                    .and_then(|id| Prior::load(&self.config().data_folder.join("maia"), id).ok());
                let imitator = Arc::new(Imitator::of(&model, prior));
                Ok(Opponent {
                    name,
                    rating: model.rating(),
                    imitator,
                    model: Some(Arc::new(model)),
                })
            }
        }
    }

    /// A rival's name and finished model.
    pub(crate) fn model_file(&self, id: RivalId) -> Result<(String, Vec<u8>)> {
        let query = "SELECT name, file FROM rivals JOIN models ON rival_id = id WHERE id = ?";
        let found = self.store().read(|db| {
            Ok(db
                .query_row(query, [id.0], |row| row.try_into())
                .optional()?)
        })?;
        found.ok_or_else(|| Error::not_found("That rival has no finished model."))
    }
}

pub(crate) fn generic_name(rating: u16) -> String {
    format!("Typical {rating}")
}
