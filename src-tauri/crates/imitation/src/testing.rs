//! Fixtures that this crate's unit tests share.

use shakmaty::{CastlingMode, Chess, fen::Fen};

pub fn position(fen: &str) -> Chess {
    fen.parse::<Fen>()
        .unwrap()
        .into_position(CastlingMode::Standard)
        .unwrap()
}
