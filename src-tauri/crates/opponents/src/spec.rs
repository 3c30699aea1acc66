//! The one description of an opponent, for the window, the command and the store.

use std::path::PathBuf;

use copychess_games::RatingPool;
use copychess_imitation::{Imitator, Maia};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    EngineProgram, EngineSettings, Legend, Personality, Player, engine::EnginePlayer,
    player::MoveSelector,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct RivalId(pub u32);

/// An opponent in the app, where a rival is a row of the store.
pub type OpponentId = OpponentSpec<RivalId>;

/// The library groups games by this type's JSON, so its names and their order must not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[ts(rename = "OpponentId", concrete(Model = RivalId))]
pub enum OpponentSpec<Model> {
    Generic {
        rating: u16,
        /// None for Lichess blitz.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[ts(optional)]
        pool: Option<RatingPool>,
    },
    // `Model` is how the host finds a model: by its row in the app, by its path in the command.
    Rival {
        id: Model,
    },
    Legend {
        legend: Legend,
    },
    Personality {
        personality: Personality,
    },
    Engine(EngineSettings),
}

/// What a host may add to an opponent other than a rival.
#[derive(Clone, Default)]
pub struct Equipment {
    /// Maia-1 networks, to blend into the policy.
    pub priors: Vec<Maia>,
    /// The UCI engine behind the engine opponent, in place of the built-in one or Stockfish.
    pub engine: Option<PathBuf>,
}

impl<Model> OpponentSpec<Model> {
    /// A typical player of a rating on the common scale.
    pub const fn generic(rating: u16) -> Self {
        Self::Generic { rating, pool: None }
    }

    /// Whether its rating is a claim about its strength, and not only a setting.
    pub fn is_rated(&self) -> bool {
        matches!(self, Self::Generic { .. } | Self::Rival { .. })
    }

    /// The same opponent for policies and reports, which need no other program started.
    pub fn in_process(mut self) -> Self {
        if let Self::Engine(settings) = &mut self {
            settings.program = EngineProgram::BuiltIn;
        }
        self
    }

    /// Makes the opponent ready to move. Only the host knows how to `load` a rival.
    pub fn player<E>(
        &self,
        Equipment { priors, engine }: Equipment,
        load: impl FnOnce(&Model) -> Result<Player, E>,
    ) -> Result<Player, E> {
        let generic = |rating| Imitator::generic(rating).with_priors(priors.clone());
        Ok(match *self {
            Self::Generic { rating, pool: None } => Player::typical_with(rating, generic(rating)),
            Self::Generic {
                rating,
                pool: Some(pool),
            } => {
                let rating = pool.rating(rating);
                let imitator = Imitator::typical(rating).with_priors(priors);
                Player::new(&format!("Typical {rating}"), rating.common(), imitator, &[])
            }
            Self::Rival { ref id } => load(id)?,
            Self::Legend { legend } => {
                let model = legend.model();
                let imitator = Imitator::of(&model, None).with_priors(priors);
                Player::new(legend.name(), model.rating(), imitator, model.games())
            }
            Self::Personality { personality } => {
                let instinct = generic(personality.taste()).by_pattern();
                Player::new(personality.name(), personality.rating(), instinct, &[])
                    .with_selector(MoveSelector::Personality(personality))
            }
            Self::Engine(settings) => {
                let (engine, rating) = (EnginePlayer::new(settings, engine), settings.rating());
                Player::new(&engine.name(), rating, generic(rating), &[])
                    .with_selector(MoveSelector::Engine(Box::new(engine)))
            }
        })
    }
}
