//! The opponents that need no training, as the interface lists them.

use copychess_engine::find_stockfish;
use copychess_opponents::{ENGINE_LEVELS, EngineSettings, Legend, Personality};
use serde::Serialize;
use ts_rs::TS;

use super::{ChosenEngine, OpponentId};
use crate::{Result, opponents::Opponents};

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct OpponentCatalogue {
    pub legends: Vec<ListedOpponent>,
    pub personalities: Vec<ListedOpponent>,
    /// The built-in engine's rating at each level, from level 1.
    pub engine_ratings: Vec<u16>,
    pub has_stockfish: bool,
    pub chosen_engine: Option<ChosenEngine>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ListedOpponent {
    pub id: OpponentId,
    pub name: String,
    pub about: String,
}

impl Opponents {
    pub fn opponent_catalogue(&self) -> Result<OpponentCatalogue> {
        self.session.ensure_open()?;
        let legends = Legend::ALL.map(|legend| ListedOpponent {
            id: OpponentId::Legend { legend },
            name: legend.name().into(),
            about: legend.about().into(),
        });
        let personalities = Personality::ALL.map(|personality| ListedOpponent {
            id: OpponentId::Personality { personality },
            name: personality.name().into(),
            about: personality.about().into(),
        });
        let at_level = |level| EngineSettings {
            level,
            ..EngineSettings::default()
        };
        Ok(OpponentCatalogue {
            legends: legends.into(),
            personalities: personalities.into(),
            engine_ratings: ENGINE_LEVELS
                .map(|level| at_level(level).rating())
                .collect(),
            has_stockfish: find_stockfish().is_some(),
            chosen_engine: self.chosen_engine(),
        })
    }
}
