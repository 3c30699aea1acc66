//! What a download asks of a site, and what the site gives back.

use copychess_chess::Game;

use super::{Handle, Token, cursor::Mark};
use crate::{SkipReason, Speed};

#[derive(Clone, Debug)]
pub struct DownloadRequest {
    pub handle: Handle,
    /// Empty means any.
    pub speeds: Vec<Speed>,
    /// Stop after this many usable games, the newest.
    pub max: Option<u32>,
    /// Sent to Lichess only, where it makes the download faster.
    pub token: Option<Token>,
}

/// One game as a site sent it.
pub(super) struct Item {
    pub mark: Mark,
    /// For `Cursor::remember`.
    pub recent_until: Option<i64>,
    pub link: String,
    pub speed: Option<Speed>,
    pub game: Result<Game, SkipReason>,
}
