//! The optional prior: a Maia-1 network, whose policy is blended with ours.
//!
//! The rest of the crate knows only [`Maia::log_probs`], so that another public
//! network could take its place.

mod download;
mod file;
mod planes;
mod resnet;
#[cfg(test)]
pub(crate) mod tests;
mod winograd;

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use copychess_chess::Game;
use copychess_files::plain_cause;
use flate2::read::GzDecoder;
use prost::Message;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use shakmaty::Move;

pub use self::download::{MAIA_URL, download_maia};
use self::{
    planes::{History, move_index},
    resnet::{MOVE_PLANES, ResNet},
};
use crate::softmax::log_softmax;

pub const MAIA_CREDIT: &str =
    "Maia-1, by the Computational Social Science Lab of the University of Toronto (GPL-3.0)";

const LOWEST: u16 = 1100;
const HIGHEST: u16 = 1900;
const MAX_FILE_BYTES: usize = 8 << 20;
/// Boards in one pass: few enough to stay in a core's cache.
const BATCH: usize = 12;

/// SHA-256, from the lowest rating up.
const CHECKSUMS: [&str; 9] = [
    "e1cf1cd0c96b8a4fa6a275f4b9fd54ed1ffebf9fe44641b9fceded310e9619c4",
    "ead4ba953f233ae732999ebc1e2b675378148527ebcfad2f0acbc5e4c224d98e",
    "36195f87bf4761834baa0bf87472b18509a7261a9d7d6f1a8443261369a733f2",
    "d5353ea6766356dad2d28920c6692f37a5f30963767f1a3105d33b4d0af011e8",
    "35ab6f20421d59e1df3b17c5a5016947af4c6761368ef84044a9a9c7619a9a00",
    "d2c9e5948581acf4b9fc0b1e720c5dc0fe64ce80cfc4a239d3f8a42e1176c876",
    "d277eacd792d340a30abb464dc65127254e65cac57abca17facc469889b96478",
    "0031ad7c4256b1fd09fbebd28418d644d68b26cd2a45df4967ccf5c7ec9c4965",
    "e2f565f42d7cd9f122557e6dc4eb84e5bbaedceda1d404dc485d3611c7c97a12",
];

#[derive(Debug, thiserror::Error)]
pub enum MaiaError {
    #[error("{name} is not in {}", folder.display())]
    Missing { name: String, folder: PathBuf },
    #[error("{name} is damaged, or is not the file that Maia's authors published")]
    Damaged { name: String },
    #[error("{}: {}", path.display(), plain_cause(cause))]
    File { path: PathBuf, cause: io::Error },
}

/// One of the nine Maia-1 networks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "u16", into = "u16")]
pub struct MaiaId(u16);

impl MaiaId {
    /// `rating` is on the common scale.
    pub fn nearest(rating: u16) -> Self {
        Self((rating.clamp(LOWEST, HIGHEST) + 50) / 100 * 100)
    }

    pub fn rating(self) -> u16 {
        self.0
    }

    pub fn file_name(self) -> String {
        format!("maia-{}.pb.gz", self.0)
    }

    fn checksum(self) -> &'static str {
        CHECKSUMS[usize::from((self.0 - LOWEST) / 100)]
    }
}

impl From<u16> for MaiaId {
    fn from(rating: u16) -> Self {
        Self::nearest(rating)
    }
}

impl From<MaiaId> for u16 {
    fn from(id: MaiaId) -> Self {
        id.0
    }
}

#[derive(Clone)]
pub struct Maia {
    id: MaiaId,
    network: Arc<ResNet>,
}

impl Maia {
    pub fn load(folder: &Path, id: MaiaId) -> Result<Self, MaiaError> {
        let name = id.file_name();
        let path = folder.join(&name);
        let mut bytes = Vec::new();
        let read = File::open(&path)
            .and_then(|file| file.take(MAX_FILE_BYTES as u64).read_to_end(&mut bytes));
        read.map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => MaiaError::Missing {
                name: name.clone(),
                folder: folder.into(),
            },
            _ => MaiaError::File { path, cause },
        })?;
        verify(&name, &bytes, id.checksum())?;
        Self::parse(id, &bytes).ok_or(MaiaError::Damaged { name })
    }

    /// Every network that `folder` has; an error if that is none.
    pub fn load_all(folder: &Path) -> Result<Vec<Self>, MaiaError> {
        let loaded = (LOWEST..=HIGHEST)
            .step_by(100)
            .map(|rating| Self::load(folder, MaiaId(rating)));
        let present = loaded.filter(|prior| !matches!(prior, Err(MaiaError::Missing { .. })));
        let priors = present.collect::<Result<Vec<_>, _>>()?;
        if priors.is_empty() {
            let name = "a Maia-1 file such as maia-1500.pb.gz".into();
            return Err(MaiaError::Missing {
                name,
                folder: folder.into(),
            });
        }
        Ok(priors)
    }

    fn parse(id: MaiaId, bytes: &[u8]) -> Option<Self> {
        let mut plain = Vec::new();
        GzDecoder::new(bytes)
            .take(MAX_FILE_BYTES as u64)
            .read_to_end(&mut plain)
            .ok()?;
        let network = ResNet::new(&file::Net::decode(&*plain).ok()?.weights)?;
        Some(Self {
            id,
            network: Arc::new(network),
        })
    }

    pub fn id(&self) -> MaiaId {
        self.id
    }

    /// The one of `priors` for a player of `rating`.
    pub(crate) fn nearest(priors: &[Self], rating: u16) -> Option<&Self> {
        let wanted = MaiaId::nearest(rating).rating();
        priors
            .iter()
            .min_by_key(|prior| prior.id.rating().abs_diff(wanted))
    }

    /// For each of some plies of `game` with all its legal moves, the log-probabilities of those moves.
    pub fn log_probs(&self, game: &Game, plies: &[(usize, &[Move])]) -> Vec<Vec<f32>> {
        let history = History::of(game);
        let mut all = Vec::with_capacity(plies.len());
        for batch in plies.chunks(BATCH) {
            let planes: Vec<_> = batch.iter().map(|&(ply, _)| history.planes(ply)).collect();
            let scores = self.network.scores(planes.as_flattened().as_flattened());
            all.extend(batch.iter().zip(scores.chunks(64 * MOVE_PLANES)).map(
                |(&(ply, moves), scores)| {
                    log_softmax(
                        moves
                            .iter()
                            .map(|&mv| scores[move_index(history.mover(ply), mv)])
                            .collect(),
                    )
                },
            ));
        }
        all
    }
}

fn verify(name: &str, bytes: &[u8], checksum: &str) -> Result<(), MaiaError> {
    if crate::sealed::hex(&Sha256::digest(bytes).into()) == checksum {
        Ok(())
    } else {
        Err(MaiaError::Damaged { name: name.into() })
    }
}
