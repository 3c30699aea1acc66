//! PGN in and out.
//!
//! Reading is a pipeline: `source` undoes compression, `encoding` gives UTF-8, `lexer` makes
//! tokens, `split` gathers one game's tokens, `replay` checks its main line and `variations`
//! the rest, `cut` saves what it can of one with a bad move, `window` slides them along a stream,
//! and `reader` keeps the count and the limits.

mod comment;
mod cut;
mod encoding;
mod error;
mod file_names;
mod heading;
mod lexer;
pub(crate) mod limits;
mod mend;
mod notation;
mod note;
mod plain_move;
mod quote;
mod reader;
mod readings;
mod replay;
mod result;
mod seven_zip_members;
mod source;
mod split;
mod symbols;
mod tag;
mod text;
mod variations;
mod window;
mod write;
mod zip_members;

pub use cut::CutGames;
pub(crate) use cut::Unread;
pub(crate) use error::excerpt;
pub use error::{ReadError, SkipReason};
pub use file_names::files_in_folder;
pub use mend::{BadMove, Repair};
pub use note::Note;
pub use reader::{Entry, FromPgn, GameReader, ReadPlace, read_bytes, read_file, read_path};
pub(crate) use replay::FromMoves;
pub use replay::position_of;
pub use write::ToPgn;
