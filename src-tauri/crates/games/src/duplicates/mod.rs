//! Telling a game that has been seen before, though two sources tag it differently.

mod shorter;
mod signature;

use std::iter;

use copychess_chess::{Game, Ply};
use rustc_hash::FxHashMap;
use shakmaty::{Chess, EnPassantMode, Square, fen::Epd};

pub use self::shorter::MAX_BEGUN_ALIKE;
use self::{
    shorter::KEY_PLIES,
    signature::{NameSketch, Signature},
};
use crate::{PlayerGame, prelude::*};

/// Of games with the same moves, so many are compared loosely; the rest must be tagged alike.
pub const MAX_COMPARED: u64 = 32;

/// Remembers about 100 bytes for each game, and one for each ply.
#[derive(Clone, Debug, Default)]
pub struct Duplicates {
    seen: Vec<Seen>,
    /// Places in `seen`: by the whole game's moves, and the newest of each beginning.
    by_moves: FxHashMap<u64, u32>,
    by_beginning: FxHashMap<u64, u32>,
    /// The [`sketch`] of each game that has a beginning, one after another.
    sketches: Vec<u8>,
    games: u32,
}

#[derive(Clone, Debug)]
struct Seen {
    signature: Signature,
    /// Its place among the new games.
    index: u32,
    /// The one before it with the same beginning, or its own place.
    earlier: u32,
    sketch_at: usize,
    plies: u32,
    has_longer_copy: bool,
}

/// The game that a duplicate repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FirstCopy {
    /// Its place among the new games so far.
    pub index: usize,
    /// How many plies the duplicate has past the end of every earlier copy.
    pub added_plies: usize,
}

impl Duplicates {
    /// None for a new game.
    pub fn first_copy(&mut self, game: &Game) -> Option<FirstCopy> {
        let (moves, signature) = (game.moves_digest(), Signature::of(game));
        let copy_of = |seen: &Seen, added_plies| FirstCopy {
            index: seen.index as usize,
            added_plies,
        };
        let slots = (0..MAX_COMPARED).map(|slot| moves.wrapping_add(slot << 32));
        let mut vacant = None;
        for key in slots.chain(iter::once_with(|| signature.key(moves))) {
            match self.by_moves.get(&key).map(|&at| &self.seen[at as usize]) {
                Some(seen) if seen.signature.fits(&signature) => return Some(copy_of(seen, 0)),
                Some(_) => {}
                None => {
                    vacant = Some(key);
                    break;
                }
            }
        }

        let (beginning, mut first) = (shorter::beginning_key(game, &signature), None);
        if let Some(at) = beginning.and_then(|key| self.of_other_length(key, game, &signature)) {
            let other = &mut self.seen[at];
            let added_plies = game.plies.len().saturating_sub(other.plies as usize);
            first = Some(copy_of(other, added_plies));
            if added_plies == 0 {
                return first;
            }
            other.has_longer_copy = true;
        }
        let at = self.seen.len() as u32;
        self.by_moves.extend(vacant.map(|key| (key, at)));
        let earlier = beginning.and_then(|key| self.by_beginning.insert(key, at));
        self.seen.push(Seen {
            signature,
            index: first.map_or(self.games, |first| first.index as u32),
            earlier: earlier.unwrap_or(at),
            sketch_at: self.sketches.len(),
            plies: game.plies.len() as u32,
            has_longer_copy: false,
        });
        if beginning.is_some() {
            self.sketches.extend(sketch(game));
        }
        self.games += u32::from(first.is_none());
        first
    }

    /// The place in `seen` of a shorter or longer copy.
    fn of_other_length(&self, beginning: u64, game: &Game, signature: &Signature) -> Option<usize> {
        let newest = self.by_beginning.get(&beginning).map(|&at| at as usize);
        let earlier = |&at: &usize| Some(self.seen[at].earlier as usize).filter(|&next| next < at);
        let mut begun_alike = iter::successors(newest, earlier).take(MAX_BEGUN_ALIKE as usize);
        begun_alike.find(|&at| {
            let (seen, plies) = (&self.seen[at], self.seen[at].plies as usize);
            let moves = &self.sketches[seen.sketch_at..][..plies - KEY_PLIES];
            !seen.has_longer_copy
                && sketch(game)
                    .zip(moves)
                    .all(|(ours, &theirs)| ours == theirs)
                && shorter::are_one((signature, game.plies.len()), (&seen.signature, plies))
        })
    }

    /// Adds a game to `games`, which holds the new ones so far, or merges it into its first copy.
    /// False for a duplicate.
    pub fn collect(&mut self, games: &mut Vec<PlayerGame>, played: PlayerGame) -> bool {
        let first = self.first_copy(&played.game);
        match first {
            Some(first) => drop(games[first.index].game.merge(&played.game)),
            None => games.push(played),
        }
        first.is_none()
    }
}

/// A byte for each ply past the beginning: where it goes, and a little of where it comes from.
fn sketch(game: &Game) -> impl Iterator<Item = u8> {
    let byte = |ply: &Ply| {
        let from = ply.mv.from().map_or(0, u8::from) + ply.mv.promotion().map_or(0, u8::from);
        u8::from(ply.mv.to()) | (from % 3) << 6
    };
    game.plies[KEY_PLIES..].iter().map(byte)
}

/// A hash of the start and the first `plies` moves.
fn digest(game: &Game, plies: usize) -> u64 {
    let start = if game.start == Chess::default() {
        String::new()
    } else {
        Epd::from_position(&game.start, EnPassantMode::Legal).to_string()
    };
    game.plies[..plies]
        .iter()
        .fold(fnv(start.bytes()), |hash, ply| {
            // As in UCI, castling is the king's move of two squares.
            let to = match ply.mv.castling_side() {
                Some(side) => Square::from_coords(side.king_to_file(), ply.mv.to().rank()),
                None => ply.mv.to(),
            };
            let from = ply.mv.from().map_or(0, u8::from);
            let bytes = [from, to.into(), ply.mv.promotion().map_or(0, u8::from)];
            bytes.into_iter().fold(hash, fnv_step)
        })
}

#[easy_ext::ext(GameIdentity)]
pub impl Game {
    /// A hash of the start and the moves alone. It is stored, so it must never change.
    fn moves_digest(&self) -> u64 {
        digest(self, self.plies.len())
    }

    /// Equal for copies that are tagged alike. [`is_copy_of`](Self::is_copy_of) finds the others.
    fn duplicate_key(&self) -> u64 {
        Signature::of(self).key(self.moves_digest())
    }

    /// The same moves, and nothing in the players, date, round or result that disagrees.
    fn is_copy_of(&self, other: &Self) -> bool {
        self.moves_digest() == other.moves_digest()
            && Signature::of(self).fits(&Signature::of(other))
    }

    /// Equal for copies of different lengths, and for other games that began alike on that day.
    fn beginning_key(&self) -> Option<u64> {
        shorter::beginning_key(self, &Signature::of(self))
    }

    /// Whether the two are one game, whose last moves one of them lacks.
    fn differs_only_in_length(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(Signature::of);
        let key = shorter::beginning_key(self, &ours);
        key.is_some()
            && key == shorter::beginning_key(other, &theirs)
            && self.begins_like(other)
            && shorter::are_one((&ours, self.plies.len()), (&theirs, other.plies.len()))
    }

    /// Whether the moves of the shorter of the two begin the longer.
    fn begins_like(&self, other: &Self) -> bool {
        let mut plies = self.plies.iter().zip(&other.plies);
        plies.all(|(ours, theirs)| ours.mv == theirs.mv)
    }
}

fn fnv(bytes: impl Iterator<Item = u8>) -> u64 {
    bytes.fold(0xcbf2_9ce4_8422_2325, fnv_step)
}

fn fnv_step(hash: u64, byte: u8) -> u64 {
    (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
}
