//! The flags that say whom to imitate.

use std::path::{Path, PathBuf};

use anyhow::Result;
use copychess_imitation::{Imitator, Maia, MaiaId, PlayerModel};
use copychess_opponents::{Equipment, OpponentSpec, Player};

use crate::{input, training::train_model};

#[derive(clap::Args)]
pub struct Who {
    /// A player's model, from `copychess train`
    #[arg(long)]
    pub model: Option<PathBuf>,
    /// A folder of Maia-1 files, to blend in as a prior
    #[arg(long, value_name = "DIR")]
    pub maia: Option<PathBuf>,
}

impl Who {
    /// `otherwise` is who plays when no model is named.
    pub fn imitator(&self, otherwise: impl FnOnce() -> Imitator) -> Result<Imitator> {
        let maia = self.maia.as_deref();
        match &self.model {
            Some(path) => Ok(copied(path, maia)?.1),
            None => Ok(otherwise().with_priors(priors(maia)?)),
        }
    }
}

/// `maia` is a folder of priors, and `engine` the program behind an engine opponent.
pub fn player(
    who: &OpponentSpec<PathBuf>,
    maia: Option<&Path>,
    engine: Option<&Path>,
) -> Result<Player> {
    // A model loads the one prior that it needs, and can do without it.
    let is_model = matches!(who, OpponentSpec::Rival { .. });
    let equipment = Equipment {
        priors: priors(maia.filter(|_| !is_model))?,
        engine: engine.map(Path::to_owned),
    };
    who.player(equipment, |path| {
        let (model, imitator) = copied(path, maia)?;
        Ok(Player::new(
            model.player(),
            model.rating(),
            imitator,
            model.games(),
        ))
    })
}

fn priors(maia: Option<&Path>) -> Result<Vec<Maia>> {
    Ok(maia.map(Maia::load_all).transpose()?.unwrap_or_default())
}

/// A model file, and its policy.
pub fn copied(path: &Path, maia: Option<&Path>) -> Result<(PlayerModel, Imitator)> {
    let mut model = input::model(path)?;
    // Taken first, as training again without the prior forgets it.
    let tuned_with = model.prior();
    if model.needs_retraining() {
        eprintln!(
            "This model is from another version of CopyChess, so it is trained again now. `copychess retrain` keeps the result."
        );
        model = train_model(model.player().into(), model.games().to_vec(), maia)?;
    }
    let id = model.prior().unwrap_or(MaiaId::nearest(model.rating()));
    let prior = match (maia.map(|folder| Maia::load(folder, id)), model.prior()) {
        (Some(Ok(prior)), _) => Some(prior),
        (Some(Err(error)), None) => return Err(error.into()),
        (Some(Err(error)), Some(_)) => {
            eprintln!("{error}; playing without the prior.");
            None
        }
        (None, _) => {
            if tuned_with.is_some() {
                eprintln!(
                    "This model was tuned with {}; without --maia it plays a little less like its player.",
                    id.file_name()
                );
            }
            None
        }
    };
    let imitator = Imitator::of(&model, prior);
    Ok((model, imitator))
}
