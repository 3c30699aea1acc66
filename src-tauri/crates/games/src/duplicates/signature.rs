//! What a game's tags say of who played it and when, in a few bytes.

use copychess_chess::Game;
use shakmaty::Color;

use super::fnv;
use crate::{GameDate, plain_words, prelude::*};

/// Shorter games are played again and again, move for move.
const SHORT_GAME_PLIES: usize = 20;

/// Zero is unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signature {
    pub names: [NameSketch; 2],
    pub year: u16,
    pub month: u8,
    pub day: u8,
    pub time: u32,
    /// The round, and the board or game within it.
    pub round: [u16; 2],
    result: u8,
    /// The event and site, where little else tells two games apart.
    place: u32,
    pub is_from_app: bool,
    pub is_online: bool,
    pub is_cut_short: bool,
    /// Whether it was drawn where its moves end.
    pub is_drawn: bool,
}

/// A name in any word order, with or without its given names spelt out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NameSketch {
    words: u8,
    initials: u32,
    longest_words: [u16; 2],
}

impl Signature {
    pub fn of(game: &Game) -> Self {
        let (is_app, is_cut_short) = (game.is_from_app(), game.is_cut_short());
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
            is_from_app: is_app,
            is_online,
            is_drawn: game.outcome().as_str() == "1/2-1/2" && !is_cut_short,
            is_cut_short,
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

    pub fn fits(&self, other: &Self) -> bool {
        self.place == other.place && self.agrees(other)
    }

    /// Whether no player, date, round or result disagrees.
    pub fn agrees(&self, other: &Self) -> bool {
        let mut facts = self.facts().into_iter().zip(other.facts());
        facts.all(|(a, b)| a == b || a == 0 || b == 0)
            && self.names.iter().zip(&other.names).all(|(a, b)| a.fits(b))
    }

    pub fn key(&self, moves: u64) -> u64 {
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
    pub fn of(name: &str) -> Self {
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

    pub fn fits(&self, other: &Self) -> bool {
        let shared = self.initials & other.initials;
        // One may leave out a middle name.
        let has_fewer_words = |a: &Self, b: &Self| a.words < b.words && shared == a.initials;
        (self.initials == other.initials
            || has_fewer_words(self, other)
            || has_fewer_words(other, self))
            && (self.longest_words.iter()).any(|word| other.longest_words.contains(word))
    }
}
