//! The opponents who need no training, and their names.

use std::{path::PathBuf, str::FromStr};

use copychess_imitation::{Imitator, Prior};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    ENGINE_LEVELS, EngineSettings, Legend, Personality, Player, PlayingStyle, SearchSettings,
    engine::EnginePlayer, player::MoveSelector,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "BuiltInOpponent")]
pub enum BuiltIn {
    Legend(Legend),
    Personality(Personality),
    Engine(EngineSettings),
}

/// What a host may add to a built-in opponent.
#[derive(Clone, Default)]
pub struct Equipment {
    /// Maia-1 networks, to blend into the policy.
    pub priors: Vec<Prior>,
    /// The UCI engine behind the engine opponent, in place of the built-in one or Stockfish.
    pub engine: Option<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
pub enum UnknownOpponent {
    #[error("there is no opponent called \"{0}\"; the names are {names}", names = names())]
    Name(String),
    #[error(
        "\"{0}\" is not an engine setting; use a level from {low} to {high}, human, aggressive, balanced or defensive",
        low = ENGINE_LEVELS.start(), high = ENGINE_LEVELS.end()
    )]
    Setting(String),
}

fn names() -> String {
    let legends = Legend::ALL.map(Legend::key);
    let personalities = Personality::ALL.map(Personality::key);
    [&legends[..], &personalities, &["engine", "stockfish"]]
        .concat()
        .join(", ")
}

impl BuiltIn {
    pub fn player(self, Equipment { priors, engine }: Equipment) -> Player {
        let like_a_person = |name: &str, rating| {
            let imitator = Imitator::generic(rating).with_priors(priors.clone());
            Player::new(name, rating, imitator, &[])
        };
        match self {
            Self::Legend(legend) => {
                let model = legend.model();
                let imitator = Imitator::of(&model, None).with_priors(priors);
                // Some played before there were ratings.
                let rating = model.rating().max(SearchSettings::MASTERY);
                Player::new(legend.name(), rating, imitator, model.games())
            }
            Self::Personality(personality) => {
                like_a_person(personality.name(), personality.rating())
                    .with_selector(MoveSelector::Personality(personality))
            }
            Self::Engine(settings) => {
                let engine = EnginePlayer::new(settings, engine);
                like_a_person(&engine.name(), settings.rating())
                    .with_selector(MoveSelector::Engine(Box::new(engine)))
            }
        }
    }
}

/// Lower-case letters and digits only, so that `Steady Eddie` is `steady-eddie`.
fn squeezed(name: &str) -> String {
    let letters = name.chars().filter(|letter| letter.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

/// Reads a legend's or a personality's name, or `engine` or `stockfish` with
/// settings after colons, such as `engine:5:human:aggressive`.
impl FromStr for BuiltIn {
    type Err = UnknownOpponent;

    fn from_str(text: &str) -> Result<Self, UnknownOpponent> {
        let mut parts = text.split(':').map(squeezed);
        if let Some(first @ ("engine" | "stockfish")) = parts.next().as_deref() {
            return engine_settings(first == "stockfish", parts).map(Self::Engine);
        }
        let wanted = squeezed(text);
        let is = |key, name| squeezed(key) == wanted || squeezed(name) == wanted;
        let legend = Legend::ALL.into_iter().find(|it| is(it.key(), it.name()));
        let personality = Personality::ALL
            .into_iter()
            .find(|it| is(it.key(), it.name()));
        (legend.map(Self::Legend))
            .or(personality.map(Self::Personality))
            .ok_or_else(|| UnknownOpponent::Name(text.into()))
    }
}

fn engine_settings(
    stockfish: bool,
    words: impl Iterator<Item = String>,
) -> Result<EngineSettings, UnknownOpponent> {
    let mut settings = EngineSettings {
        stockfish,
        ..EngineSettings::default()
    };
    for word in words {
        match (word.as_str(), word.parse()) {
            ("human", _) => settings.human = true,
            ("aggressive", _) => settings.style = PlayingStyle::Aggressive,
            ("balanced", _) => settings.style = PlayingStyle::Balanced,
            ("defensive", _) => settings.style = PlayingStyle::Defensive,
            (_, Ok(level)) if ENGINE_LEVELS.contains(&level) => settings.level = level,
            _ => return Err(UnknownOpponent::Setting(word)),
        }
    }
    Ok(settings)
}
