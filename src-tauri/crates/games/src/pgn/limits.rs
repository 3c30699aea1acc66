//! Bounds on input, far above real use, that keep time and memory in check.

pub use copychess_chess::{MAX_TAG_BYTES, MAX_VARIATION_DEPTH};

use super::ReadError;

pub const MIB: usize = 1 << 20;

/// One file, after decompression.
pub const MAX_FILE_BYTES: u64 = 16 << 30;
/// Real games compress about fivefold, so a file that swells this much is refused early...
pub const MAX_SWELLING: u64 = 200;
/// ...unless it stays smaller than this.
pub const HARMLESS_BYTES: u64 = 128 << 20;
pub const MAX_GAMES: usize = 20_000_000;
/// A file is given up after this much in a row that cannot be read.
pub const MAX_BARREN_BYTES: u64 = 64 << 20;
pub const MAX_BARREN_GAMES: usize = 100_000;
/// One game's text, with its comments and variations.
pub const MAX_GAME_BYTES: usize = 2 * MIB;
/// One game as it was written here, which has all its move numbers, and may unite many copies.
pub const MAX_WRITTEN_BYTES: usize = 64 * MIB;
/// The seventy-five-move rule ends every game before this.
pub const MAX_PLIES: usize = 20_000;
pub const MAX_TAGS: usize = 255;
/// A `.pgn.gz` inside a `.zip` is two layers.
pub const MAX_COMPRESSION_LAYERS: usize = 3;

/// How much of its limits one file has used.
#[derive(Default)]
pub struct Budget {
    /// Unknown for a pipe.
    size_on_disk: Option<u64>,
    bytes: u64,
    games: usize,
    barren_bytes: u64,
    barren_games: usize,
}

impl Budget {
    pub fn for_file(size_on_disk: Option<u64>) -> Self {
        Self {
            size_on_disk,
            ..Self::default()
        }
    }

    pub fn spend_bytes(&mut self, length: usize) -> Result<(), ReadError> {
        self.bytes += length as u64;
        self.barren_bytes += length as u64;
        self.check()
    }

    pub fn spend_game(&mut self, readable: bool) -> Result<(), ReadError> {
        self.games += 1;
        self.barren_games += 1;
        if readable {
            (self.barren_bytes, self.barren_games) = (0, 0);
        }
        self.check()
    }

    fn check(&self) -> Result<(), ReadError> {
        let swells = |size| self.bytes > HARMLESS_BYTES && self.bytes / MAX_SWELLING > size;
        if self.bytes > MAX_FILE_BYTES || self.games > MAX_GAMES {
            Err(ReadError::TooLarge)
        } else if self.size_on_disk.is_some_and(swells) {
            Err(ReadError::Swells)
        } else if self.barren_bytes > MAX_BARREN_BYTES || self.barren_games > MAX_BARREN_GAMES {
            Err(ReadError::Barren)
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_of_good_games_ends_at_its_limit_of_bytes_or_of_games() {
        for (game_bytes, allowed) in [(MIB, 16 << 10), (100, MAX_GAMES)] {
            let mut budget = Budget::for_file(None);
            let mut spend = || budget.spend_bytes(game_bytes).and(budget.spend_game(true));
            assert!((0..allowed).all(|_| spend().is_ok()));
            assert!(matches!(spend(), Err(ReadError::TooLarge)));
        }
    }
}
