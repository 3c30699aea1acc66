//! Bounds on input, far above real use, that keep time and memory in check.

pub const MIB: usize = 1 << 20;

/// One file, after decompression.
pub const MAX_FILE_BYTES: u64 = 16 << 30;
pub const MAX_GAMES: usize = 20_000_000;
/// A file is given up after this much in a row that holds no readable game.
pub const MAX_BARREN_BYTES: u64 = 64 << 20;
/// One game's text, with its comments and variations.
pub const MAX_GAME_BYTES: usize = 2 * MIB;
/// The seventy-five-move rule ends every game before this.
pub const MAX_PLIES: usize = 20_000;
pub const MAX_VARIATION_DEPTH: usize = 255;
pub const MAX_TAGS: usize = 255;
pub const MAX_TAG_BYTES: usize = 4096;
/// A `.pgn.gz` inside a `.zip` is two layers.
pub const MAX_COMPRESSION_LAYERS: usize = 3;
