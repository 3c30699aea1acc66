//! What tells one position from another.

use shakmaty::{Chess, EnPassantMode, Position, zobrist::Zobrist64};

/// A Zobrist hash of the pieces, the turn, the castling rights and a legal en passant capture.
/// It is stored, so it must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PositionKey(pub u64);

impl PositionKey {
    #[inline]
    pub fn of(position: &Chess) -> Self {
        Self(position.zobrist_hash::<Zobrist64>(EnPassantMode::Legal).0)
    }
}

/// The same bits, as SQLite holds them.
impl From<PositionKey> for i64 {
    fn from(key: PositionKey) -> Self {
        key.0.cast_signed()
    }
}
