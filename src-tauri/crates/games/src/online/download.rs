//! A download of one player's games: counting them, and retrying what can be retried.

use std::time::Duration;

use copychess_chess::Game;
use tokio::time::{Instant, sleep_until};

use super::{
    Cursor, DownloadRequest, FetchError, Site, Sites,
    chess_com::{ARCHIVE_MISSING, Archives},
    feed::Item,
    lichess::{self, Export},
};
use crate::{SkipReason, Speed};

/// Failures in a row that are retried, each after twice the pause of the one before.
const RETRIES: u32 = 3;

#[derive(Clone, Debug)]
pub enum DownloadEvent {
    Batch(Box<Batch>),
    /// The next call to [`Download::next`] will wait this long and then try again.
    Waiting {
        cause: FetchError,
        wait: Duration,
    },
}

#[derive(Clone, Debug)]
pub struct Batch {
    /// Newest first, but for those that an earlier download could not get. There may be none.
    pub games: Vec<Game>,
    pub skipped: Vec<SkippedGame>,
    /// Resumes after this batch.
    pub cursor: Cursor,
    /// Games so far, with those from before a resume. It counts from nothing again if the
    /// download had to start again.
    pub received: u32,
    /// The likely total, by the site's own count; never less than `received`.
    pub expected: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SkippedGame {
    /// Where the game is on its site.
    pub link: String,
    pub reason: SkipReason,
}

enum Feed {
    Lichess(Box<Export>),
    ChessCom(Box<Archives>),
}

/// Call [`Self::next`] until it gives `None`. To cancel, drop it, even in mid-call: that closes
/// the connection.
pub struct Download {
    sites: Sites,
    request: DownloadRequest,
    cursor: Cursor,
    /// `None` until the player has been looked up.
    feed: Option<Feed>,
    failures: u32,
    paused_until: Instant,
}

impl DownloadRequest {
    pub(super) fn remaining(&self, cursor: &Cursor) -> u32 {
        let max = self.max.unwrap_or(u32::MAX);
        max.saturating_sub(cursor.received)
    }

    pub(super) fn wants(&self, speed: Option<Speed>) -> bool {
        self.speeds.is_empty() || speed.is_some_and(|speed| self.speeds.contains(&speed))
    }
}

impl Download {
    pub(super) fn new(sites: Sites, request: DownloadRequest, cursor: Cursor) -> Self {
        let cursor = match request.handle.site {
            Site::Lichess => lichess::usable(cursor, &request),
            Site::ChessCom => cursor,
        };
        Self {
            sites,
            request,
            cursor,
            feed: None,
            failures: 0,
            paused_until: Instant::now(),
        }
    }

    /// After an error, a new download from the last batch's cursor goes on where this one stopped.
    /// A refresh that finds nothing new is no error.
    pub async fn next(&mut self) -> Result<Option<DownloadEvent>, FetchError> {
        if self.paused_until > Instant::now() {
            sleep_until(self.paused_until).await;
        }
        match self.pull().await {
            Ok(Some(items)) => {
                self.failures = 0;
                Ok(Some(DownloadEvent::Batch(Box::new(self.accept(items)))))
            }
            Ok(None) if self.cursor.received == 0 && self.cursor.floor.is_none() => {
                Err(match self.cursor.missing_months() {
                    Some(_) => ARCHIVE_MISSING,
                    None => FetchError::NoGames(self.request.handle.clone()),
                })
            }
            Ok(None) => Ok(None),
            Err(cause) => {
                let Some(wait) = self.pause_for(&cause) else {
                    return self.pass_over(cause);
                };
                self.failures += 1;
                self.paused_until = Instant::now() + wait;
                Ok(Some(DownloadEvent::Waiting { cause, wait }))
            }
        }
    }

    /// A month that stays missing costs only its own games. Any other failure is the end.
    fn pass_over(&mut self, cause: FetchError) -> Result<Option<DownloadEvent>, FetchError> {
        let is_passed = match &mut self.feed {
            Some(Feed::ChessCom(archives)) if cause == ARCHIVE_MISSING => {
                archives.pass_over(&mut self.cursor)
            }
            _ => false,
        };
        if !is_passed {
            return Err(cause);
        }
        self.failures = 0;
        Ok(Some(DownloadEvent::Batch(Box::new(
            self.accept(Vec::new()),
        ))))
    }

    async fn pull(&mut self) -> Result<Option<Vec<Item>>, FetchError> {
        let (request, cursor) = (&self.request, &mut self.cursor);
        let connection = self.sites.connection(request.handle.site);
        match &mut self.feed {
            _ if request.remaining(cursor) == 0 => Ok(None),
            Some(Feed::Lichess(export)) => export.pull(connection, request, cursor).await,
            Some(Feed::ChessCom(archives)) => archives.pull(connection, request, cursor).await,
            // Only the profile tells an unknown or closed account from a refusal.
            None => {
                let profile = self.sites.profile(&request.handle).await?;
                (cursor.site_count).get_or_insert(profile.games_at(&request.speeds));
                self.feed = Some(match request.handle.site {
                    Site::Lichess => Feed::Lichess(Box::new(Export::new(request, cursor))),
                    Site::ChessCom => Feed::ChessCom(Box::default()),
                });
                Ok(Some(Vec::new()))
            }
        }
    }

    fn accept(&mut self, items: Vec<Item>) -> Batch {
        let (mut games, mut skipped) = (Vec::new(), Vec::new());
        for item in items {
            self.cursor.pass(&item.mark);
            if let Some(until) = item.recent_until {
                self.cursor.remember(&item.mark, until);
            }
            match item.game {
                _ if !self.request.wants(item.speed) => {}
                Ok(game) if !game.plies.is_empty() => {
                    games.push(game);
                    // Late games come first, and must not crowd out the new ones.
                    let is_late = item.recent_until.is_some() && self.cursor.is_behind(&item.mark);
                    self.cursor.received += u32::from(!is_late);
                }
                game => skipped.push(SkippedGame {
                    link: item.link,
                    reason: game.err().unwrap_or(SkipReason::NoMoves),
                }),
            }
            if self.request.remaining(&self.cursor) == 0 {
                // Frees the site for other requests.
                self.feed = None;
                break;
            }
        }
        let cursor = self.cursor.clone();
        let on_site = cursor.site_count.unwrap_or(0);
        let new_on_site = on_site.saturating_sub(cursor.earlier_site_count);
        let expected = new_on_site.min(self.request.max.unwrap_or(u32::MAX));
        Batch {
            games,
            skipped,
            received: cursor.received,
            expected: expected.max(cursor.received),
            cursor,
        }
    }

    fn pause_for(&self, cause: &FetchError) -> Option<Duration> {
        let retry = self
            .sites
            .connection(self.request.handle.site)
            .patience
            .retry;
        let first = match cause {
            FetchError::RateLimited { wait, .. } => *wait,
            FetchError::Outage { .. } | FetchError::Stalled(_) | FetchError::Cut(_) => retry,
            // A phone that changes networks is offline for a moment.
            FetchError::Offline(_) if self.feed.is_some() => retry,
            _ => return None,
        };
        (self.failures < RETRIES).then(|| first * (1 << self.failures))
    }
}
