//! What this crate adds to a [`Game`](copychess_chess::Game).

pub(crate) use crate::{
    date::DateTags,
    pgn::{FromMoves, Unread},
    time_control::TimeControlTags,
};
pub use crate::{
    date::GameDates,
    duplicates::GameIdentity,
    merge::GameMerge,
    people::GameAliases,
    pgn::{CutGames, FromPgn, ToPgn},
    rating::GameRatings,
    time_control::GameTimeControl,
    venue::GameVenue,
};
