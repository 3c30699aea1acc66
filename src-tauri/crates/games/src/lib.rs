//! Chess games: PGN in and out, online services, player names and rating scales.

mod continuation;
mod date;
mod duplicates;
mod filter;
mod http;
mod merge;
mod online;
mod people;
mod pgn;
mod pinned_file;
pub mod prelude;
mod rating;
mod time_control;
mod venue;

pub use continuation::Continuation;
pub use date::{GameDate, InvalidDate};
pub use duplicates::{Duplicates, FirstCopy, MAX_BEGUN_ALIKE, MAX_COMPARED};
pub use filter::{FilterWarnings, GameFilter, LeftOut};
pub use online::{
    Batch, BroadcastMonth, Broadcasts, Contact, Cursor, Download, DownloadEvent, DownloadRequest,
    FetchError, FidePlayer, Handle, MissingMonths, Patience, Profile, Site, Sites, SitesConfig,
    SkippedGame, SpeedRating, Study, Token,
};
pub use people::{
    Alias, Named, People, Person, PlayerGame, PlayerTally, UnknownPlayer, Wanted, fide_id_in,
    games_of, plain_words, spelt_out,
};
pub use pgn::{
    BadMove, Entry, GameReader, Note, ReadError, ReadPlace, Repair, SkipReason, files_in_folder,
    position_of, read_bytes, read_file, read_path,
};
pub use pinned_file::{FileDownloadError, PinnedFile};
pub use rating::{RATINGS, Rating, RatingPool, RatingScale};
pub use time_control::{Speed, TimeControl};
pub use venue::APP_SITE;
