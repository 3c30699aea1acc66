//! Model files of format 1, which had no vector and no error rates.

use super::{Description, Weights};
use crate::{Likeness, personal::vector::PlayerVector, sealed};

/// Also gives the packed games. The checksum names a base alone, so the model is trained again.
pub(super) fn decode(payload: &[u8]) -> Option<(Description, Vec<u8>)> {
    let (player, persona, foundation, prior, card, tuning, habits, packed) =
        sealed::decode(payload)?;
    let (games, all, opening, later, leans_on_base) = card;
    let description = Description {
        player,
        persona,
        foundation,
        prior,
        likeness: Likeness {
            games,
            all,
            opening,
            later,
            leans_on_base,
            errors: None,
        },
        weights: Weights {
            tuning,
            habits,
            vector: PlayerVector::default(),
        },
    };
    Some((description, packed))
}
