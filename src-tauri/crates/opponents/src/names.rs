//! Reading an opponent from the command line.

use std::{
    path::{Path, PathBuf},
    str::FromStr,
};

use copychess_imitation::GENERIC_RATINGS;

use crate::{
    ENGINE_LEVELS, EngineProgram, EngineSettings, Legend, OpponentSpec, Personality, PlayingStyle,
};

#[derive(Debug, thiserror::Error)]
pub enum UnknownOpponent {
    #[error("there is no opponent called \"{0}\"; the names are {names}", names = names())]
    Name(String),
    #[error(
        "\"{0}\" is not an engine setting; use a level from {low} to {high}, human, aggressive, balanced or defensive",
        low = ENGINE_LEVELS.start(), high = ENGINE_LEVELS.end()
    )]
    Setting(String),
    #[error("there is no such file, and {0}")]
    NameOrFile(Box<Self>),
    #[error("a rating is a whole number from {} to {}", GENERIC_RATINGS.start(), GENERIC_RATINGS.end())]
    Rating,
}

fn names() -> String {
    let legends = Legend::ALL.map(Legend::key);
    let personalities = Personality::ALL.map(Personality::key);
    [&legends[..], &personalities, &["engine", "stockfish"]]
        .concat()
        .join(", ")
}

/// Lower-case letters and digits only, so that `Steady Eddie` is `steady-eddie`.
fn squeezed(name: &str) -> String {
    let letters = name.chars().filter(|letter| letter.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

impl<Model> OpponentSpec<Model> {
    /// Reads a legend's or a personality's name, or `engine` or `stockfish` with
    /// settings after colons, such as `engine:5:human:aggressive`.
    pub fn named(text: &str) -> Result<Self, UnknownOpponent> {
        let mut parts = text.split(':').map(squeezed);
        match parts.next().as_deref() {
            Some("engine") => {
                return engine_settings(EngineProgram::BuiltIn, parts).map(Self::Engine);
            }
            Some("stockfish") => {
                return engine_settings(EngineProgram::Stockfish, parts).map(Self::Engine);
            }
            _ => {}
        }
        let wanted = squeezed(text);
        let is = |key, name| squeezed(key) == wanted || squeezed(name) == wanted;
        let legend = Legend::ALL.into_iter().find(|it| is(it.key(), it.name()));
        let personality = Personality::ALL
            .into_iter()
            .find(|it| is(it.key(), it.name()));
        (legend.map(|legend| Self::Legend { legend }))
            .or(personality.map(|personality| Self::Personality { personality }))
            .ok_or_else(|| UnknownOpponent::Name(text.into()))
    }
}

/// Reads the rating of a typical player.
pub fn generic_rating(text: &str) -> Result<u16, UnknownOpponent> {
    let rating = text.parse().ok().filter(|it| GENERIC_RATINGS.contains(it));
    rating.ok_or(UnknownOpponent::Rating)
}

/// A rating or a name wins over a model file of that name, which `./` still reaches.
impl FromStr for OpponentSpec<PathBuf> {
    type Err = UnknownOpponent;

    fn from_str(text: &str) -> Result<Self, UnknownOpponent> {
        if text.parse::<i64>().is_ok() {
            return generic_rating(text).map(Self::generic);
        }
        let path = Path::new(text);
        let is_path = path.components().count() > 1 || path.extension().is_some();
        match Self::named(text) {
            _ if is_path => Ok(Self::Rival { id: path.into() }),
            Err(_) if path.exists() => Ok(Self::Rival { id: path.into() }),
            Err(name @ UnknownOpponent::Name(_)) => {
                Err(UnknownOpponent::NameOrFile(Box::new(name)))
            }
            named => named,
        }
    }
}

fn engine_settings(
    program: EngineProgram,
    words: impl Iterator<Item = String>,
) -> Result<EngineSettings, UnknownOpponent> {
    let mut settings = EngineSettings {
        program,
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
