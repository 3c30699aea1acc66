//! Who can be played: a typical player of any rating, and each rival whose model is finished.

use std::sync::Arc;

use copychess_imitation::{GENERIC_RATINGS, Imitator, PlayerModel};
use copychess_opponents::Player;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Account, Error, Result, store};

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
    pub player: Arc<Player>,
    /// A rival's model, which holds their games.
    pub model: Option<Arc<PlayerModel>>,
}

impl Opponent {
    fn of(player: Player, model: Option<PlayerModel>) -> Self {
        Self {
            name: player.name().into(),
            rating: player.rating(),
            imitator: player.imitator().clone(),
            player: Arc::new(player),
            model: model.map(Arc::new),
        }
    }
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
            OpponentId::Generic { rating } if GENERIC_RATINGS.contains(&rating) => {
                Ok(Opponent::of(Player::typical(rating), None))
            }
            OpponentId::Generic { .. } => Err(Error::invalid(format!(
                "Choose a rating from {} to {}.",
                GENERIC_RATINGS.start(),
                GENERIC_RATINGS.end()
            ))),
            OpponentId::Rival { id } => {
                let (name, model) = self.model(id)?;
                let prior = model.prior().and_then(|id| self.load_prior(id));
                let imitator = Imitator::of(&model, prior);
                let player = Player::copy(&name, model.rating(), imitator, model.games());
                Ok(Opponent::of(player, Some(model)))
            }
        }
    }
}
