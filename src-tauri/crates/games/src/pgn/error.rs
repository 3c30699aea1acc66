//! Why a file or a game could not be read.

use std::io;

use copychess_files::plain_cause;

use super::limits::{
    MAX_BARREN_BYTES, MAX_BARREN_GAMES, MAX_COMPRESSION_LAYERS, MAX_FILE_BYTES, MAX_GAME_BYTES,
    MAX_GAMES, MAX_PLIES, MAX_SWELLING, MAX_TAG_BYTES, MAX_TAGS, MAX_VARIATION_DEPTH, MIB,
};

/// A fault of the whole file. The messages leave it to the caller to name the file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    #[error("the file cannot be opened: {}", plain_cause(.0))]
    Open(io::Error),
    #[error("the file is damaged or cut short")]
    Damaged(io::Error),
    #[error("this is {0}, not PGN; PGN can be plain or in a .zst, .gz, .bz2, .zip or .7z file")]
    NotPgn(&'static str),
    #[error("the archive cannot be read in full: {0}")]
    Archive(String),
    #[error(
        "this is a ChessBase database, which must be exported first: open it in ChessBase, select all its games, and choose Output, Selection to Textfile, PGN"
    )]
    ChessBase,
    #[error(
        "this is a SCID database, which must be exported first: open it in SCID, and choose Export All Filter Games, as PGN"
    )]
    Scid,
    #[error("the folder holds no .pgn, .zip or .7z file")]
    EmptyFolder,
    #[error("the file is compressed more than {MAX_COMPRESSION_LAYERS} times over")]
    TooManyLayers,
    #[error("the file is past the limit of {} GiB or {MAX_GAMES} games", MAX_FILE_BYTES >> 30)]
    TooLarge,
    #[error("the file unpacks past the limit of {MAX_SWELLING} times its size")]
    Swells,
    #[error(
        "the file is past the limit of {} MiB or {MAX_BARREN_GAMES} games in a row that cannot be read",
        MAX_BARREN_BYTES >> 20
    )]
    Barren,
}

/// A fault of one game, which costs no other game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SkipReason {
    #[error("move {number}, {written}, is illegal")]
    IllegalMove { number: u32, written: String },
    #[error("move {number}, {written}, is ambiguous")]
    AmbiguousMove { number: u32, written: String },
    #[error("move {number}, \"{written}\", is not a move")]
    NotAMove { number: u32, written: String },
    #[error("move {number} is a null move")]
    NullMove { number: u32 },
    #[error("move {number} is a null move, made in check")]
    NullMoveInCheck { number: u32 },
    #[error("its piece letters are not English (KQRBN) and fit more than one language")]
    AmbiguousLetters,
    #[error("it begins at move {0}, with no FEN tag to give the position")]
    MissingStart(u32),
    #[error("its FEN tag is not a position of standard chess: {0}")]
    BadFen(String),
    #[error("it is a game of the variant {0}, not standard chess")]
    Variant(String),
    #[error("a comment opens with {{ and never closes")]
    UnclosedComment,
    #[error("a variation opens and never closes")]
    UnclosedVariation,
    #[error("a variation closes that was never opened")]
    UnopenedVariation,
    #[error("its variations nest past the limit of {MAX_VARIATION_DEPTH}")]
    TooDeep,
    #[error("it is past the limit of {MAX_PLIES} plies")]
    TooManyPlies,
    #[error("its text is past the limit of {} MiB", MAX_GAME_BYTES / MIB)]
    TooLong,
    #[error("it is past the limit of {MAX_TAGS} tags")]
    TooManyTags,
    #[error("a tag is past the limit of {MAX_TAG_BYTES} bytes")]
    TagTooLong,
    #[error("games may be missing here, as {0}")]
    Unreadable(String),
    #[error("it has no moves")]
    NoMoves,
    #[error("it is still being played")]
    InProgress,
    #[error("the site's record of it cannot be read: {0}")]
    BadRecord(String),
    /// Never given by the reader: for callers that check with [`crate::Duplicates`].
    #[error("it is a duplicate of an earlier game")]
    Duplicate,
    /// Likewise.
    #[error("it is a longer copy of an earlier game, which gets its moves")]
    LongerCopy,
}

impl SkipReason {
    /// Whether another move in one place might mend the game.
    pub(super) fn is_bad_move(&self) -> bool {
        matches!(
            self,
            Self::IllegalMove { .. }
                | Self::AmbiguousMove { .. }
                | Self::NotAMove { .. }
                | Self::NullMove { .. }
        )
    }
}

/// Outside text made short and safe to print.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let printable = |c: char| if c.is_control() { '\u{fffd}' } else { c };
    let shown = text.chars().take(LONGEST).map(printable);
    shown
        .chain(text.chars().nth(LONGEST).map(|_| '…'))
        .collect()
}
