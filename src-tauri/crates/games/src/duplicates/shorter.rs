//! Telling a shorter copy of a game, such as a broadcast's that lacks the last moves, from another
//! game of the same players that began alike.

use copychess_chess::Game;

use super::{NameSketch, Signature, digest, fnv};

/// The plies in a [`beginning_key`]. A shorter game is never taken for a part of another.
pub const KEY_PLIES: usize = 10;
/// Of games with one key, so many of the newest are compared.
pub const MAX_BEGUN_ALIKE: u32 = 256;
const FEW_PLIES: usize = 4;
/// So many plies are seldom played twice by the same players...
const LONG: usize = 20;
/// ...but for a draw that they both know by heart.
const LONG_DRAW: usize = 40;
const PAST_THEORY: usize = 60;

/// A hash of the first moves and the occasion. It is stored, so it must never change.
pub fn beginning_key(game: &Game, signature: &Signature) -> Option<u64> {
    let is_anonymous = signature.names.contains(&NameSketch::default());
    // A game that was played here is whole, however like another it began.
    if game.plies.len() < KEY_PLIES || is_anonymous || signature.is_from_app {
        return None;
    }
    let Signature {
        year, month, day, ..
    } = *signature;
    let undated = ["Event", "Round"].into_iter().filter(|_| day == 0);
    let address = ["Site", "Link"].into_iter().filter(|_| signature.is_online);
    let tags = undated.chain(address).flat_map(|tag| game.tags.known(tag));
    let bytes = digest(game, KEY_PLIES).to_le_bytes().into_iter();
    let bytes = bytes.chain(year.to_le_bytes()).chain([month, day]);
    Some(fnv(bytes.chain(tags.flat_map(str::bytes))))
}

/// Whether two games of one [`beginning_key`] are one, given that the moves of the shorter begin
/// the longer. Each comes with its plies. Nothing may disagree, and two signs must speak for it.
pub fn are_one(a: (&Signature, usize), b: (&Signature, usize)) -> bool {
    let ((shorter, plies), (longer, all)) = if a.1 < b.1 { (a, b) } else { (b, a) };
    let is_both = |fact: fn(&Signature) -> u32| fact(shorter) != 0 && fact(longer) != 0;
    let signs = [
        is_both(|game| game.round[0].into()) || is_both(|game| game.time),
        all - plies <= FEW_PLIES || shorter.is_cut_short || plies >= PAST_THEORY,
        plies >= if shorter.is_drawn { LONG_DRAW } else { LONG },
        shorter.day != 0 && !shorter.is_online && !shorter.is_drawn,
    ];
    plies < all && shorter.agrees(longer) && signs.into_iter().filter(|&sign| sign).count() >= 2
}
