//! Chess itself: a game and its variations, sides, position keys, static exchange, move
//! patterns and openings.

mod ending;
mod exchange;
mod game;
mod index;
mod key;
mod line;
mod notation;
mod openings;
mod pattern;
mod policy;
mod setup;
mod side;
mod tags;
mod tree;
mod unite;
mod variation;

pub use ending::{BoardEnding, Ending};
pub use exchange::{PieceValues, least_valuable, role_at};
pub use game::{Annotation, Eval, Game, Ply};
pub use index::PositionIndex;
pub use key::PositionKey;
pub use line::{MoveLine, legal_move};
pub use notation::{fen_of, listed, side_name, uci_of};
pub use openings::{
    OpeningLine, OpeningName, in_table_spelling, is_on_named_line, named_openings, opening_at,
    opening_family, opening_of,
};
pub use pattern::{MovePattern, PieceLetters, SquarePattern, is_dash, is_move_char, split_marks};
pub use policy::{Policy, probability_of};
pub use setup::{Illegal, Inspection, inspect_position, legal_position};
pub use side::{BothSides, PlayerSide};
pub use tags::{MAX_TAG_BYTES, Tags, is_blank};
pub use tree::{Node, NodeId, Tree, TreeError};
pub use unite::MOVE_GLYPHS;
pub use variation::{MAX_VARIATION_DEPTH, Variation, after_null_move};
