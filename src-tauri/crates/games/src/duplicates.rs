//! Telling a game that has been seen before, though two sources tag it differently.

use std::collections::hash_map::Entry;

use copychess_chess::Game;
use rustc_hash::FxHashMap;
use shakmaty::{Chess, Color, EnPassantMode, Square, fen::Epd};

use crate::{GameDate, PlayerGame, plain_words, prelude::*};

/// Shorter games are played again and again, move for move.
const SHORT_GAME_PLIES: usize = 20;
/// Of games with the same moves, so many are compared loosely; the rest must be tagged alike.
pub const MOST_COMPARED: u64 = 32;

/// Remembers about 60 bytes for each game.
#[derive(Clone, Debug, Default)]
pub struct Duplicates(FxHashMap<u64, (Signature, u32)>);

/// What a game's tags say of who played it, and when. Zero is unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Signature {
    names: [NameSketch; 2],
    year: u16,
    month: u8,
    day: u8,
    time: u32,
    /// The round, and the board or game within it.
    round: [u16; 2],
    result: u8,
    /// The event and site, where little else tells two games apart.
    place: u32,
}

/// A name in any word order, with or without its given names spelt out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct NameSketch {
    words: u8,
    initials: u32,
    longest_words: [u16; 2],
}

impl Duplicates {
    /// For a duplicate, the place of its first copy among the new games so far.
    pub fn first_copy(&mut self, game: &Game) -> Option<usize> {
        let (moves, signature) = (game.moves_digest(), Signature::of(game));
        let new = (signature, self.0.len() as u32);
        let slots = (0..MOST_COMPARED).map(|slot| moves.wrapping_add(slot << 32));
        for key in slots.chain(std::iter::once_with(|| signature.key(moves))) {
            match self.0.entry(key) {
                Entry::Occupied(seen) if seen.get().0.fits(&signature) => {
                    return Some(seen.get().1 as usize);
                }
                Entry::Occupied(_) => {}
                Entry::Vacant(slot) => {
                    slot.insert(new);
                    break;
                }
            }
        }
        None
    }

    /// Adds a game to `games`, which holds the new ones so far, or merges it into its first copy.
    /// False for a duplicate.
    pub fn collect(&mut self, games: &mut Vec<PlayerGame>, played: PlayerGame) -> bool {
        let first = self.first_copy(&played.game);
        match first {
            Some(first) => drop(games[first].game.merge(&played.game)),
            None => games.push(played),
        }
        first.is_none()
    }
}

#[easy_ext::ext(GameIdentity)]
pub impl Game {
    /// A hash of the start and the moves alone. It is stored, so it must never change.
    fn moves_digest(&self) -> u64 {
        let start = if self.start == Chess::default() {
            String::new()
        } else {
            Epd::from_position(&self.start, EnPassantMode::Legal).to_string()
        };
        self.plies.iter().fold(fnv(start.bytes()), |hash, ply| {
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

    /// Equal for copies that are tagged alike. [`is_copy_of`](Self::is_copy_of) finds the others.
    fn duplicate_key(&self) -> u64 {
        Signature::of(self).key(self.moves_digest())
    }

    /// The same moves, and nothing in the players, date, round or result that disagrees.
    fn is_copy_of(&self, other: &Self) -> bool {
        self.moves_digest() == other.moves_digest()
            && Signature::of(self).fits(&Signature::of(other))
    }
}

impl Signature {
    fn of(game: &Game) -> Self {
        let is_app = game.is_from_app();
        // The app's opponents can be renamed between two exports.
        let name = |side| match is_app && game.is_program(side) {
            true => Some(NameSketch::of("program")),
            false => game.alias(side).map(|alias| NameSketch::of(&alias.name)),
        };
        let names = [Color::White, Color::Black].map(name);
        let date = game.date();
        let part = |part: fn(GameDate) -> Option<u8>| date.and_then(part).unwrap_or(0);
        let day = part(|date| date.day);

        let is_short = game.plies.len() < SHORT_GAME_PLIES;
        let is_online = is_app || game.site().is_some();
        // Databases spell events differently, and give the round's hour in any time zone.
        let is_sparse = names.contains(&None) || is_short && (is_online || day == 0);
        let places = ["Event", "Site"]
            .iter()
            .filter_map(|tag| game.tags.known(tag));
        let time = date.and_then(|date| date.time);

        let mut round = game
            .tags
            .known("Round")
            .unwrap_or("-")
            .split('.')
            .map(|part| {
                let is_unknown = matches!(part, "-" | "?" | "");
                let named = || {
                    if is_unknown {
                        0
                    } else {
                        fnv(part.bytes()) as u16 | 1 << 15
                    }
                };
                part.parse().unwrap_or_else(|_| named())
            });
        Self {
            names: names.map(Option::unwrap_or_default),
            year: date.map_or(0, |date| date.year),
            month: part(|date| date.month),
            day,
            time: time
                .filter(|_| is_online || is_short)
                .map_or(0, |time| time + 1),
            round: [(); 2].map(|()| round.next().unwrap_or(0)),
            result: match game.outcome().as_str() {
                "*" => 0,
                result => result.bytes().next_back().unwrap_or(0),
            },
            place: if is_sparse {
                fnv(places.flat_map(str::bytes)) as u32
            } else {
                0
            },
        }
    }

    fn facts(&self) -> [u32; 7] {
        let [round, board] = self.round.map(u32::from);
        let (year, month, day) = (self.year.into(), self.month.into(), self.day.into());
        [
            year,
            month,
            day,
            self.time,
            round,
            board,
            self.result.into(),
        ]
    }

    fn fits(&self, other: &Self) -> bool {
        let mut facts = self.facts().into_iter().zip(other.facts());
        self.place == other.place
            && facts.all(|(a, b)| a == b || a == 0 || b == 0)
            && self.names.iter().zip(&other.names).all(|(a, b)| a.fits(b))
    }

    fn key(&self, moves: u64) -> u64 {
        let names = (self.names.iter()).flat_map(|name| {
            let [first, second] = name.longest_words.map(u32::from);
            [name.initials, first << 16 | second]
        });
        let numbers = self.facts().into_iter().chain(names).chain([self.place]);
        fnv(numbers
            .flat_map(u32::to_le_bytes)
            .chain(moves.to_le_bytes()))
    }
}

impl NameSketch {
    fn of(name: &str) -> Self {
        let mut words: Vec<_> = plain_words(name).collect();
        // Numbers tell "Player 1" from "Player 2", so such a name is one word.
        if name.contains(|c: char| c.is_ascii_digit()) {
            words = vec![words.concat()];
        }
        words.sort_by(|a, b| b.len().cmp(&a.len()).then(a.cmp(b)));
        let hash = |word: &String| {
            // Without its e's and doubled letters, "Mueller" is "Müller" and "Haakon" is "Håkon".
            let mut last = 0;
            let is_username = words.len() == 1;
            let letters = (word.bytes())
                .filter(|&c| is_username || c != b'e' && c != std::mem::replace(&mut last, c));
            let hash = fnv(letters);
            (hash ^ hash >> 32) as u16
        };
        let whole = |place: usize| {
            words
                .get(place)
                .filter(|word| word.len() > 3)
                .or(words.first())
        };
        Self {
            words: words.len() as u8,
            initials: (words.iter()).fold(0, |set, word| set | 1 << (word.as_bytes()[0] % 32)),
            longest_words: [0, 1].map(|place| whole(place).map_or(0, hash)),
        }
    }

    fn fits(&self, other: &Self) -> bool {
        let shared = self.initials & other.initials;
        // One may leave out a middle name.
        let has_fewer_words = |a: &Self, b: &Self| a.words < b.words && shared == a.initials;
        (self.initials == other.initials
            || has_fewer_words(self, other)
            || has_fewer_words(other, self))
            && (self.longest_words.iter()).any(|word| other.longest_words.contains(word))
    }
}

fn fnv(bytes: impl Iterator<Item = u8>) -> u64 {
    bytes.fold(0xcbf2_9ce4_8422_2325, fnv_step)
}

fn fnv_step(hash: u64, byte: u8) -> u64 {
    (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
}
