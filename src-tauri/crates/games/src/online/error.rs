//! Why a look-up or a download failed, in words for the user.

use std::time::Duration;

use super::{Handle, Site};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FetchError {
    #[error("\"{0}\" is neither a username nor a link to a Lichess or Chess.com profile")]
    InvalidName(String),
    #[error("{} has no user called \"{}\"", .0.site, .0.username)]
    UnknownUser(Handle),
    #[error("the {} account \"{}\" is closed", .0.site, .0.username)]
    ClosedAccount(Handle),
    #[error("\"{}\" has no games of standard chess on {} at these speeds", .0.username, .0.site)]
    NoGames(Handle),
    #[error("that is not a link to a Lichess study, such as lichess.org/study/abcd1234")]
    NotAStudy,
    #[error("Lichess has no such study")]
    UnknownStudy,
    #[error(
        "that study is private, or its export is turned off: make it unlisted, or give a Lichess token with the right study:read in Settings"
    )]
    PrivateStudy,
    #[error("{0} cannot be reached: check that this device is online")]
    Offline(Site),
    #[error("{site} is having an outage (status {status})")]
    Outage { site: Site, status: u16 },
    #[error("{site} is limiting requests for the next {} s", .wait.as_secs_f32().ceil())]
    RateLimited { site: Site, wait: Duration },
    #[error("{0} stopped answering")]
    Stalled(Site),
    #[error("the connection to {0} was cut")]
    Cut(Site),
    #[error("Lichess did not accept the token: replace it, or go without one")]
    BadToken,
    #[error("a contact is your own Chess.com username, or an e-mail address without accents")]
    InvalidContact,
    #[error("Chess.com answers only requests that say whom to contact")]
    ContactNeeded,
    #[error("{site} refused the request (status {status})")]
    Refused { site: Site, status: u16 },
    #[error("{0} answered with a web page instead of data: this network may need you to sign in")]
    WebPage(Site),
    /// The `detail` here and below is in developers' words, and is not shown.
    #[error("{site} sent a reply that cannot be read: try again later")]
    Unreadable { site: Site, detail: String },
    #[error(
        "the connection to {site} cannot be set up: check its address, and this device's certificates"
    )]
    Setup { site: Site, detail: String },
}
