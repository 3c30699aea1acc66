//! The flags that say whom to imitate.

use std::path::PathBuf;

use anyhow::Result;
use copychess_imitation::{Imitator, Prior, PriorId};

use crate::{input, training::train_model};

#[derive(clap::Args)]
pub struct Who {
    /// A player's model, from `copychess train`
    #[arg(long)]
    model: Option<PathBuf>,
    /// A folder of Maia-1 files, to blend in as a prior
    #[arg(long, value_name = "DIR")]
    maia: Option<PathBuf>,
}

impl Who {
    /// `otherwise` is who plays when no model is named.
    pub fn imitator(&self, otherwise: impl FnOnce() -> Imitator) -> Result<Imitator> {
        let maia = self.maia.as_deref();
        let Some(path) = &self.model else {
            let priors = maia.map(Prior::load_all).transpose()?;
            return Ok(otherwise().with_priors(priors.unwrap_or_default()));
        };
        let mut model = input::model(path)?;
        if model.needs_retraining() {
            eprintln!(
                "This model is from another base network, so it is trained again now. `copychess retrain` keeps the result."
            );
            model = train_model(model.player().into(), model.games().to_vec(), maia)?;
        }
        let id = model.prior().unwrap_or(PriorId::nearest(model.rating()));
        let prior = match (maia.map(|folder| Prior::load(folder, id)), model.prior()) {
            (Some(Ok(prior)), _) => Some(prior),
            (Some(Err(error)), None) => return Err(error.into()),
            (Some(Err(error)), Some(_)) => {
                eprintln!("{error}; playing without the prior.");
                None
            }
            (None, tuned_with) => {
                if tuned_with.is_some() {
                    eprintln!(
                        "This model was tuned with {}; without --maia it plays a little less like its player.",
                        id.file_name()
                    );
                }
                None
            }
        };
        Ok(Imitator::of(&model, prior))
    }
}
