//! Lichess and Chess.com: looking a player up, and downloading their games.

mod broadcasts;
mod chess_com;
mod connection;
mod contact;
mod cursor;
mod download;
mod error;
mod feed;
mod fide;
mod handle;
mod lichess;
mod lichess_game;
mod profile;
mod study;

pub use broadcasts::{BroadcastMonth, Broadcasts};
use connection::Connection;
pub use connection::{Patience, Token};
pub use contact::Contact;
pub use cursor::{Cursor, MissingMonths};
pub use download::{Batch, Download, DownloadEvent, SkippedGame};
pub use error::FetchError;
pub use feed::DownloadRequest;
pub use fide::FidePlayer;
pub use handle::{Handle, Site};
pub use profile::{Profile, SpeedRating};
pub use study::Study;

#[derive(Clone, Debug, Default)]
pub struct SitesConfig {
    /// Replaces `https://lichess.org`.
    pub lichess_url: Option<String>,
    /// Replaces `https://api.chess.com/pub`.
    pub chess_com_url: Option<String>,
    pub patience: Patience,
}

/// The client of both sites. Make one and clone it: the clones take turns, so that each site
/// sees one request at a time.
#[derive(Clone)]
pub struct Sites {
    lichess: Connection,
    chess_com: Connection,
}

impl Sites {
    pub fn new(config: SitesConfig) -> Result<Self, FetchError> {
        let connect =
            |site, url: &Option<String>| Connection::new(site, url.as_deref(), config.patience);
        Ok(Self {
            lichess: connect(Site::Lichess, &config.lichess_url)?,
            chess_com: connect(Site::ChessCom, &config.chess_com_url)?,
        })
    }

    /// A clone that tells Chess.com, and no other site, whom to contact.
    #[must_use]
    pub fn with_contact(&self, contact: Option<Contact>) -> Self {
        let mut sites = self.clone();
        sites.chess_com.contact = contact;
        sites
    }

    /// Asks once, without retrying. During a download it waits for the current page to end.
    pub async fn profile(&self, handle: &Handle) -> Result<Profile, FetchError> {
        let connection = self.connection(handle.site);
        match handle.site {
            Site::Lichess => lichess::profile(connection, handle).await,
            Site::ChessCom => chess_com::profile(connection, handle).await,
        }
    }

    /// The people of FIDE's list whom a name, an id or a link may mean, best match first.
    pub async fn fide_players(&self, typed: &str) -> Result<Vec<FidePlayer>, FetchError> {
        fide::search(&self.lichess, typed).await
    }

    pub async fn study(&self, study: &Study, token: Option<Token>) -> Result<Vec<u8>, FetchError> {
        study::pgn(&self.lichess, study, token).await
    }

    /// Starts from `Cursor::default()`, or goes on from the cursor of the last batch kept.
    pub fn download(&self, request: DownloadRequest, cursor: Cursor) -> Download {
        Download::new(self.clone(), request, cursor)
    }

    fn connection(&self, site: Site) -> &Connection {
        match site {
            Site::Lichess => &self.lichess,
            Site::ChessCom => &self.chess_com,
        }
    }
}
