//! The optional Maia prior: whether an account wants it, and where its files are.

use std::path::PathBuf;

use copychess_imitation::{GENERIC_RATINGS, MAIA_URL, Maia, MaiaId, download_maia};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Error, Result, rivals::Rivals, store::records};

const KEY: &str = "prior";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum PriorChoice {
    /// Not offered yet. Nothing is downloaded until it is accepted.
    #[default]
    Undecided,
    Download,
    Folder {
        path: PathBuf,
    },
    Without,
}

impl Rivals {
    pub fn choose_prior(&self, choice: PriorChoice) -> Result<()> {
        if let PriorChoice::Folder { path } = &choice
            && !GENERIC_RATINGS
                .step_by(100)
                .any(|rating| Maia::load(path, MaiaId::nearest(rating)).is_ok())
        {
            let example = MaiaId::nearest(1500).file_name();
            return Err(Error::invalid(format!(
                "That folder has no usable Maia file, such as {example}."
            )));
        }
        self.queue.change(|db| records::save(db, KEY, &choice))
    }

    /// The prior, if its file is at hand.
    pub(crate) fn load_prior(&self, id: MaiaId) -> Option<Maia> {
        let choice = self.session.store().read(choice).ok()?;
        self.prior_folders(&choice)
            .find_map(|folder| Maia::load(&folder, id).ok())
    }

    pub(super) fn has_prior_file(&self, choice: &PriorChoice, id: MaiaId) -> bool {
        self.prior_folders(choice)
            .any(|folder| folder.join(id.file_name()).is_file())
    }

    /// The prior to train with, downloaded if need be; none if it is not wanted.
    /// The inner error says why a wanted one could not be had.
    pub(crate) async fn obtain_prior(
        &self,
        id: MaiaId,
        on_download: impl FnOnce(),
    ) -> Result<Result<Option<Maia>, String>> {
        let folder = match self.session.store().read(choice)? {
            PriorChoice::Undecided | PriorChoice::Without => return Ok(Ok(None)),
            PriorChoice::Folder { path } => path,
            PriorChoice::Download => {
                let (folder, url) = (
                    self.downloaded_priors(),
                    self.session
                        .config()
                        .maia_url
                        .as_deref()
                        .unwrap_or(MAIA_URL),
                );
                if let Ok(prior) = Maia::load(&folder, id) {
                    return Ok(Ok(Some(prior)));
                }
                on_download();
                let pause = self.session.config().patience.retry;
                if let Err(error) = download_maia(url, id, &folder, pause).await {
                    return Ok(Err(error.to_string()));
                }
                folder
            }
        };
        Ok(Maia::load(&folder, id)
            .map(Some)
            .map_err(|error| error.to_string()))
    }

    fn prior_folders(&self, choice: &PriorChoice) -> impl Iterator<Item = PathBuf> {
        let chosen = if let PriorChoice::Folder { path } = choice {
            Some(path.clone())
        } else {
            None
        };
        chosen.into_iter().chain([self.downloaded_priors()])
    }

    /// Shared by all accounts, as the files are public.
    fn downloaded_priors(&self) -> PathBuf {
        self.session.config().data_folder.join("maia")
    }
}

pub(super) fn choice(db: &Connection) -> Result<PriorChoice> {
    Ok(records::load(db, KEY)?.unwrap_or_default())
}
