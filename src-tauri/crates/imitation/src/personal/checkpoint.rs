//! The state of a training run once it has been tried on the held-back games.

use copychess_games::{PlayerGame, prelude::*};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::likeness::Likeness;
use crate::{
    MaiaId, embedded,
    network::packing::Packed,
    sealed::{self, Checksum, Magic},
};

const MAGIC: Magic = *b"CCHSSTEP";
const FORMAT: u32 = 2;

#[derive(Serialize, Deserialize)]
pub struct Checkpoint {
    run: Checksum,
    /// Known once the round without the held-back games is over.
    pub validation: Option<Validation>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Validation {
    /// The change that the older games made to the base, if it helped on the held-back ones.
    pub tuning: Option<Packed>,
    pub likeness: Likeness,
}

impl Checkpoint {
    /// Takes up `saved` if it is whole and of this very run, and else starts afresh.
    pub fn resume(saved: Option<&[u8]>, games: &[PlayerGame], prior: Option<MaiaId>) -> Self {
        let mut hasher = Sha256::new_with_prefix(embedded::base_fingerprint());
        hasher.update(prior.map_or(0, MaiaId::rating).to_le_bytes());
        for PlayerGame { game, side } in games {
            hasher.update((game.moves_digest() ^ *side as u64).to_le_bytes());
        }
        let run = hasher.finalize().into();
        let saved = match saved.map(|bytes| sealed::unseal(&MAGIC, FORMAT, bytes)) {
            Some(Ok((FORMAT, payload))) => sealed::decode::<Self>(payload),
            _ => None,
        };
        saved.filter(|saved| saved.run == run).unwrap_or(Self {
            run,
            validation: None,
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        sealed::seal(&MAGIC, FORMAT, self)
    }
}
