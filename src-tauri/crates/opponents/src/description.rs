//! How an opponent is named in requests and in storage.

use copychess_opponents::{Legend, Personality, PlayingStyle};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct RivalId(pub u32);

/// The library groups games by this type's JSON, so its names and their order must not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum OpponentId {
    Generic {
        rating: u16,
    },
    Rival {
        id: RivalId,
    },
    Legend {
        legend: Legend,
    },
    Personality {
        personality: Personality,
    },
    Engine {
        program: EngineProgram,
        level: u8,
        /// Draws among the best four moves, as a person might.
        human: bool,
        style: PlayingStyle,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum EngineProgram {
    BuiltIn,
    Stockfish,
    /// The UCI engine that the account has chosen.
    Chosen,
}

impl OpponentId {
    /// Whether its rating is a claim about its strength, and not only a setting.
    pub(crate) fn is_rated(self) -> bool {
        matches!(self, Self::Generic { .. } | Self::Rival { .. })
    }

    /// The same opponent for odds and reports, which need no other program started.
    pub(crate) fn in_process(mut self) -> Self {
        if let Self::Engine { program, .. } = &mut self {
            *program = EngineProgram::BuiltIn;
        }
        self
    }
}
