//! Who plays: a model file, a built-in opponent or a rating.

use std::{
    path::{Path, PathBuf},
    str::FromStr,
};

use anyhow::Result;
use copychess_imitation::{GENERIC_RATINGS, Imitator};
use copychess_opponents::{BuiltIn, Equipment, Player, UnknownOpponent};

use crate::who::{copied, priors};

#[derive(Clone)]
pub enum Contestant {
    Model(PathBuf),
    BuiltIn(BuiltIn),
    Rating(u16),
}

pub fn rating(text: &str) -> Result<u16, String> {
    let (lowest, highest) = GENERIC_RATINGS.into_inner();
    let rating = text.parse().ok().filter(|it| GENERIC_RATINGS.contains(it));
    rating.ok_or_else(|| format!("a rating is a whole number from {lowest} to {highest}"))
}

/// A rating or a name wins over a file of that name, which `./` still reaches.
impl FromStr for Contestant {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.parse::<i64>().is_ok() {
            return rating(text).map(Self::Rating);
        }
        let path = Path::new(text);
        let is_path = path.components().count() > 1 || path.extension().is_some();
        match text.parse() {
            _ if is_path => Ok(Self::Model(path.into())),
            Ok(built_in) => Ok(Self::BuiltIn(built_in)),
            Err(_) if path.exists() => Ok(Self::Model(path.into())),
            Err(error @ UnknownOpponent::Name(_)) => {
                Err(format!("there is no such file, and {error}"))
            }
            Err(error) => Err(error.to_string()),
        }
    }
}

impl Contestant {
    pub fn player(&self, maia: Option<&Path>, engine: Option<&Path>) -> Result<Player> {
        Ok(match self {
            Self::Model(path) => {
                let (model, imitator) = copied(path, maia)?;
                Player::copy(model.player(), model.rating(), imitator, model.games())
            }
            Self::BuiltIn(built_in) => built_in.player(Equipment {
                priors: priors(maia)?,
                engine: engine.map(Path::to_owned),
            }),
            &Self::Rating(rating) => {
                Player::typical_with(rating, Imitator::generic(rating).with_priors(priors(maia)?))
            }
        })
    }
}
