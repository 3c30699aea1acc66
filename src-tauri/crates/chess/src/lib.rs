//! Chess itself: a game and its variations, sides, position keys, static exchange, move
//! patterns and openings.

mod ending;
mod game;
mod key;
mod side;
mod tags;

pub use ending::BoardEnding;
pub use game::{Annotation, Eval, Game, Ply};
pub use key::PositionKey;
pub use side::{BothSides, Side};
pub use tags::{MAX_TAG_BYTES, Tags, is_blank};
