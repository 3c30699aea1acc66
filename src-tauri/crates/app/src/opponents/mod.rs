//! Who can be played: a typical player of any rating, each rival whose model is finished,
//! and the opponents that come with the app.

mod catalogue;
mod chosen_engine;

use std::{
    path::PathBuf,
    sync::{Arc, Mutex},
};

use copychess_games::{Rating, RatingPool, RatingScale};
use copychess_imitation::{GENERIC_RATINGS, Imitator, PlayerModel};
use copychess_opponents::{ENGINE_LEVELS, EngineSettings, Equipment, Player};
pub use copychess_opponents::{EngineProgram, OpponentId, RivalId};
use serde::Serialize;
use ts_rs::TS;

pub use self::{
    catalogue::{ListedOpponent, OpponentCatalogue},
    chosen_engine::ChosenEngine,
};
use crate::{
    Error, Result, lock,
    store::rivals::{self, RivalRow},
};
use crate::{Session, rivals::Rivals};

/// Everyone who can be played.
#[derive(Clone)]
pub struct Opponents {
    session: Session,
    rivals: Rivals,
    last_recalled: Arc<Mutex<Option<Recalled>>>,
}

/// An opponent, with a rival's revision and name.
type Recalled = (Option<(u32, String)>, Opponent);

impl Opponents {
    pub(crate) fn new(session: &Session, rivals: &Rivals) -> Self {
        Self {
            session: session.clone(),
            rivals: rivals.clone(),
            last_recalled: Arc::default(),
        }
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct OpponentSummary {
    pub id: OpponentId,
    pub name: String,
    pub rating: Rating,
    /// How many games the model learned from.
    pub games: u32,
}

/// An opponent, loaded and ready to move. It outlives a retraining or a deletion.
#[derive(Clone)]
pub struct Opponent {
    pub id: OpponentId,
    pub name: String,
    pub rating: u16,
    pub imitator: Arc<Imitator>,
    pub player: Arc<Player>,
    /// A rival's or a legend's model, which holds their games.
    pub model: Option<Arc<PlayerModel>>,
}

impl Opponent {
    /// On the scale that its player's games are on.
    pub fn own_rating(&self) -> Rating {
        match (self.id, &self.model) {
            (_, Some(model)) => model.own_rating(),
            (
                OpponentId::Generic {
                    rating,
                    pool: Some(pool),
                },
                _,
            ) => pool.rating(rating),
            _ => RatingPool::COMMON.rating(self.rating),
        }
    }
}

impl Opponents {
    /// The rivals that have a finished model, by name.
    pub fn opponents(&self) -> Result<Vec<OpponentSummary>> {
        let summary = |rival: RivalRow| {
            let (id, model) = (OpponentId::Rival { id: rival.id }, rival.model?);
            Some(OpponentSummary {
                id,
                name: rival.name,
                rating: model.own_rating(),
                games: model.games,
            })
        };
        Ok(self
            .session
            .store()
            .read(rivals::all)?
            .into_iter()
            .filter_map(summary)
            .collect())
    }

    /// Loads an opponent. This takes a moment, so keep the result for the whole game.
    pub fn opponent(&self, id: OpponentId) -> Result<Opponent> {
        let (mut equipment, mut model) = (Equipment::default(), None);
        match id {
            OpponentId::Generic { rating, pool } => check_rating(rating, pool)?,
            OpponentId::Legend { legend } => model = Some(legend.model()),
            OpponentId::Engine(settings) => equipment.engine = self.engine_program(settings)?,
            OpponentId::Rival { .. } | OpponentId::Personality { .. } => {}
        }
        let player = id.player(equipment, |&rival| -> Result<Player> {
            let (name, loaded) = self.rivals.model(rival)?;
            let model = model.insert(loaded);
            let imitator = Imitator::of(
                model,
                model.prior().and_then(|id| self.rivals.load_prior(id)),
            );
            Ok(Player::new(&name, model.rating(), imitator, model.games()))
        })?;
        Ok(Opponent {
            id,
            name: player.name().into(),
            rating: player.rating(),
            imitator: player.imitator().clone(),
            player: Arc::new(player),
            model: model.map(Arc::new),
        })
    }

    /// As [`Self::opponent`], but stepping through a game with one opponent loads it once.
    pub(crate) fn recalled(&self, id: OpponentId) -> Result<Opponent> {
        let revision = match id {
            OpponentId::Rival { id } => {
                let rival = self.session.store().read(|db| rivals::get(db, id))?;
                rival.model.map(|model| (model.card.revision, rival.name))
            }
            _ => None,
        };
        let mut last = lock(&self.last_recalled);
        match &*last {
            Some((then, known)) if (known.id, then) == (id, &revision) => Ok(known.clone()),
            _ => Ok(last.insert((revision, self.opponent(id)?)).1.clone()),
        }
    }

    pub(crate) fn model(&self, id: RivalId) -> Result<PlayerModel> {
        Ok(self.rivals.model(id)?.1)
    }

    fn engine_program(&self, settings: EngineSettings) -> Result<Option<PathBuf>> {
        if !ENGINE_LEVELS.contains(&settings.level) {
            return Err(Error::invalid(format!(
                "Choose an engine level from {} to {}.",
                ENGINE_LEVELS.start(),
                ENGINE_LEVELS.end()
            )));
        }
        let none_chosen = || Error::not_found("No UCI engine is chosen in Settings.");
        Ok(match settings.program {
            EngineProgram::Chosen => Some(self.chosen_engine().ok_or_else(none_chosen)?.path),
            EngineProgram::BuiltIn | EngineProgram::Stockfish => None,
        })
    }
}

/// That of a typical player.
pub(crate) fn check_rating(rating: u16, pool: Option<RatingPool>) -> Result<()> {
    let ratings = match pool.map(|pool| pool.scale) {
        Some(RatingScale::Fide) => 1000..=2700,
        _ => GENERIC_RATINGS,
    };
    if !ratings.contains(&rating) {
        return Err(Error::invalid(format!(
            "Choose a rating from {} to {}.",
            ratings.start(),
            ratings.end()
        )));
    }
    Ok(())
}
