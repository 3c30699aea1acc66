//! Telling a game that has been seen before. The hashes are stored, so they must never change.

use rustc_hash::FxHashSet;
use shakmaty::{CastlingMode, Chess, Color, EnPassantMode, fen::Epd};

use crate::{Game, players::name::Name};

const SHORT_GAME_PLIES: usize = 20;

/// Remembers eight bytes for each game.
#[derive(Clone, Debug, Default)]
pub struct Duplicates(FxHashSet<u64>);

impl Duplicates {
    /// True the first time that a game is offered.
    pub fn is_new(&mut self, game: &Game) -> bool {
        self.0.insert(game.duplicate_key())
    }
}

impl Game {
    /// A hash of the start and the moves alone.
    pub fn moves_digest(&self) -> u64 {
        let start = if self.start == Chess::default() {
            String::new()
        } else {
            Epd::from_position(&self.start, EnPassantMode::Legal).to_string()
        };
        let moves = self.plies.iter().flat_map(|ply| {
            let uci = ply.mv.to_uci(CastlingMode::Standard);
            [
                uci.from().map_or(0, u8::from),
                uci.to().map_or(0, u8::from),
                ply.mv.promotion().map_or(0, u8::from),
            ]
        });
        fnv(start.bytes().chain(moves))
    }

    /// Equal for games that share their moves, players (however spelt), result, date, time of day
    /// and round; and, if they are very short or anonymous, their event and site.
    pub fn duplicate_key(&self) -> u64 {
        let [black, white] = [Color::Black, Color::White].map(|side| {
            let (surname, initial) = Name::parse(self.player(side)).family();
            format!("{surname},{}", initial.unwrap_or_default())
        });
        let date = self.date().map(|date| date.to_string()).unwrap_or_default();
        let round = self.tags.known("Round").filter(|round| *round != "-");
        // Databases spell events differently, so the event counts only where little else does.
        let is_sparse = self.plies.len() < SHORT_GAME_PLIES
            || Color::ALL.iter().any(|&side| self.player(side) == "?");
        let [event, site] = ["Event", "Site"].map(|tag| {
            self.tags
                .known(tag)
                .filter(|_| is_sparse)
                .unwrap_or_default()
        });
        let facts = [
            event,
            site,
            &white,
            &black,
            self.outcome().as_str(),
            &date,
            round.unwrap_or_default(),
        ];
        let facts = facts.iter().flat_map(|fact| fact.bytes().chain([b'\n']));
        fnv(facts.chain(self.moves_digest().to_le_bytes()))
    }
}

fn fnv(bytes: impl Iterator<Item = u8>) -> u64 {
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}
