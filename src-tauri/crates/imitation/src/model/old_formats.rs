//! Model files of the formats that earlier releases wrote. Each gives its packed games too.

use super::{Header, Weights};
use crate::{Likeness, embedded, sealed};

/// Format 2 ends its weights with a vector of so many numbers, which added too little to keep.
const VECTOR: usize = 28;
/// The fingerprint that release 0.2.0 wrote, which covered the vector's tables too, and that of the
/// same base, engine and re-ranker without them.
const WITH_VECTOR: &str = "2acc3710b503993950069613daa81a5f9a5bc3af82656e3c40237607a18f085f";
const WITHOUT_VECTOR: &str = "ab6574bb7525fd3ad99b31a4f6d27ea1e3702f850bf105e6b1b96bd8c4f33248";

/// It has no error rates. Its checksum names a base alone, so the model is trained again.
pub(super) fn format_1(payload: &[u8]) -> Option<(Header, Vec<u8>)> {
    let (player, persona, base_fingerprint, prior, card, tuning, habits, packed) =
        sealed::decode(payload)?;
    let (games, all, opening, later, leans_on_base) = card;
    let header = Header {
        player,
        persona,
        base_fingerprint,
        prior,
        likeness: Likeness {
            games,
            all,
            opening,
            later,
            leans_on_base,
            errors: None,
        },
        weights: Weights { tuning, habits },
    };
    Some((header, packed))
}

/// Its tuning and its habits hold without its vector, for as long as the base does.
pub(super) fn format_2(payload: &[u8]) -> Option<(Header, Vec<u8>)> {
    let (mut header, _, packed): (Header, [f32; VECTOR], _) = sealed::decode(payload)?;
    if sealed::hex(&header.base_fingerprint) == WITH_VECTOR
        && embedded::signature() == WITHOUT_VECTOR
    {
        header.base_fingerprint = embedded::base_fingerprint();
    }
    Some((header, packed))
}
