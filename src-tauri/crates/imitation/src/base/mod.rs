//! The base network: what players of each rating play, learned from many games.

mod corpus;
mod training;

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

pub use self::training::{BaseReport, BaseTraining, train_base};
use crate::{
    embedded, features,
    network::{Network, packing::Packed},
    sealed::{self, Checksum, Magic},
};

const MAGIC: Magic = *b"CCHSBASE";
const FORMAT: u32 = 1;
const WEIGHT_STEP: f32 = 1.0 / 1024.0;

#[derive(Debug, thiserror::Error)]
pub enum BaseError {
    #[error("this is not a base network, or it is damaged")]
    Damaged,
    #[error("this base network was trained on version {0} of the features, and this build has version {v}", v = features::VERSION)]
    OtherFeatures(u32),
    #[error("{}: {cause}", path.display())]
    Unreadable {
        path: std::path::PathBuf,
        cause: Box<dyn std::error::Error + Send + Sync>,
    },
    #[error("no games were found to train on")]
    NoGames,
    #[error("training diverged; start again from the last weights with a lower rate")]
    Diverged,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    features: u32,
    positions_seen: u64,
    weights: Packed,
}

#[derive(Clone)]
pub struct Base {
    pub(crate) network: Arc<Network>,
    positions_seen: u64,
}

impl Base {
    /// The network that is built into this program.
    pub fn embedded() -> &'static Self {
        static BASE: LazyLock<Base> =
            LazyLock::new(|| Base::from_bytes(embedded::BASE).expect("the embedded network loads"));
        &BASE
    }

    /// Names the embedded network, without loading it.
    pub(crate) fn embedded_id() -> Checksum {
        *sealed::parts(&MAGIC, embedded::BASE)
            .expect("the embedded network has a header")
            .1
    }

    /// The SHA-256 of the embedded network in hexadecimal, without loading it. Whatever is fitted
    /// on its policy is stale once this differs.
    pub fn embedded_checksum() -> String {
        sealed::hex(&Self::embedded_id())
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BaseError> {
        let contents = match sealed::unseal(&MAGIC, FORMAT, bytes) {
            Ok((1, payload)) => sealed::decode(payload),
            _ => None,
        };
        let contents: Contents = contents.ok_or(BaseError::Damaged)?;
        if contents.features != features::VERSION {
            return Err(BaseError::OtherFeatures(contents.features));
        }
        let network = contents
            .weights
            .weights()
            .and_then(|weights| Network::from_weights(&weights));
        Ok(Self {
            network: Arc::new(network.ok_or(BaseError::Damaged)?),
            positions_seen: contents.positions_seen,
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let contents = Contents {
            features: features::VERSION,
            positions_seen: self.positions_seen,
            weights: Packed::new(self.network.weights(), WEIGHT_STEP),
        };
        sealed::seal(&MAGIC, FORMAT, &contents)
    }

    /// The number of positions that it has been trained on, repeats counted.
    pub fn positions_seen(&self) -> u64 {
        self.positions_seen
    }
}
