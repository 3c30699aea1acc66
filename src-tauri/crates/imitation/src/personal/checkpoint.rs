//! What a training run has done that takes long to do again.

use copychess_games::{PlayerGame, prelude::*};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{likeness::Likeness, study::Calculations};
use crate::{
    MaiaId, embedded,
    network::packing::Packed,
    sealed::{self, Checksum, Magic},
};

const MAGIC: Magic = *b"CCHSSTEP";
const FORMAT: u32 = 3;

#[derive(Default, Serialize, Deserialize)]
pub struct Checkpoint {
    run: Checksum,
    /// The share of the run that is done.
    pub fraction: f32,
    pub calculations: Calculations,
    /// The player's and the copy's, in the held-back positions that have been judged.
    pub losses: Vec<[f32; 2]>,
    /// Known once the round without the held-back games is over.
    pub validation: Option<Validation>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Validation {
    /// The change that the older games made to the base, if it helped on the held-back ones.
    pub tuning: Option<Packed>,
    /// None if there were too few games to hold any back.
    pub likeness: Option<Likeness>,
}

impl Checkpoint {
    /// Takes up `saved` if it is whole and of this very run, and else starts afresh.
    pub fn resume(saved: Option<&[u8]>, games: &[PlayerGame], prior: Option<MaiaId>) -> Self {
        let mut hasher = Sha256::new_with_prefix(embedded::signature());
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
            ..Self::default()
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        sealed::seal(&MAGIC, FORMAT, self)
    }
}
