//! The state of a training run between two passes.

use copychess_games::{PlayerGame, prelude::*};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::likeness::Likeness;
use crate::{
    Base, PriorId,
    network::packing::Packed,
    sealed::{self, Checksum, Magic},
};

const MAGIC: Magic = *b"CCHSSTEP";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Checkpoint {
    run: Checksum,
    /// Passes made in the present round, and the change that they made to the base.
    pub passes: usize,
    pub tuning: Option<Packed>,
    /// Known once the round without the held-back games is over.
    pub validation: Option<Validation>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Validation {
    pub useful_passes: usize,
    pub likeness: Likeness,
}

impl Checkpoint {
    /// Takes up `saved` if it is whole and of this very run, and else starts afresh.
    pub fn resume(saved: Option<&[u8]>, games: &[PlayerGame], prior: Option<PriorId>) -> Self {
        let mut hasher = Sha256::new_with_prefix(Base::embedded_id());
        hasher.update(prior.map_or(0, PriorId::rating).to_le_bytes());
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
            passes: 0,
            tuning: None,
            validation: None,
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        sealed::seal(&MAGIC, FORMAT, self)
    }
}
