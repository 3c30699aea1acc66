//! Chess games: PGN in and out, online services, player names and rating scales.

mod date;
mod duplicates;
mod ending;
mod filter;
mod game;
mod http;
mod online;
mod pgn;
mod players;
mod rating;
mod tags;
mod time_control;

pub use date::{GameDate, InvalidDate};
pub use duplicates::Duplicates;
pub use ending::BoardEnding;
pub use filter::GameFilter;
pub use game::{Annotation, Eval, Game, Ply};
pub use http::http_client;
pub use online::{
    Batch, Cursor, Download, DownloadEvent, DownloadRequest, FetchError, Handle, Patience, Profile,
    Site, Sites, SitesConfig, SkippedGame, SpeedRating, Token,
};
pub use pgn::{
    Entry, GameReader, ReadError, SkipReason, WrittenSquares, figurine, read_bytes, read_file,
    read_path,
};
pub use players::{
    PlayerCount, PlayerGame, PlayerTally, UnknownPlayer, games_of, players, winners_against,
};
pub use rating::RatingScale;
pub use tags::Tags;
pub use time_control::{Speed, TimeControl};
