//! Model files of the formats that earlier releases wrote. Each gives its packed games too. They
//! were fitted on earlier bases, so they are trained again.

use super::{Header, Weights};
use crate::{Likeness, sealed};

/// Format 2 ends its weights with a vector of so many numbers, which added too little to keep.
const VECTOR: usize = 28;

/// Its card has no error rates.
pub(super) fn format_1(payload: &[u8]) -> Option<(Header, Vec<u8>)> {
    let (player, persona, base_fingerprint, prior, card, tuning, habits, packed) =
        sealed::decode(payload)?;
    let (games, all, opening, later, leans_on_base) = card;
    let header = Header {
        player,
        persona,
        base_fingerprint,
        prior,
        likeness: Some(Likeness {
            games,
            all,
            opening,
            later,
            leans_on_base,
            errors: None,
        }),
        weights: Weights { tuning, habits },
        given_rating: None,
    };
    Some((header, packed))
}

pub(super) fn format_2(payload: &[u8]) -> Option<(Header, Vec<u8>)> {
    let (player, persona, base_fingerprint, prior, card, weights, vector, packed) =
        sealed::decode(payload)?;
    let _: [f32; VECTOR] = vector;
    let header = Header {
        player,
        persona,
        base_fingerprint,
        prior,
        likeness: Some(card),
        weights,
        given_rating: None,
    };
    Some((header, packed))
}
