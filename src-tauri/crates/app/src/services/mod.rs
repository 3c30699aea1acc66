//! The account's use of Lichess and Chess.com: look-ups and downloads, its token and its contact.

mod fetch;
mod look_up;

use std::fs;

use copychess_games::{
    Contact, Cursor, Download, DownloadRequest, FetchError, Handle, Site, Sites, Speed, Token,
};

pub use self::fetch::SourceReport;
pub(crate) use self::{fetch::Fetch, look_up::Listed};
use crate::store::records;
use crate::{Error, ErrorKind, Result, Session, events::AccountChanged};

/// Lichess and Chess.com, as this account reaches them.
#[derive(Clone)]
pub struct Services {
    session: Session,
}

impl Services {
    pub(crate) fn new(session: &Session) -> Self {
        Self {
            session: session.clone(),
        }
    }
}

/// Outside the database, so that no backup holds it.
pub(crate) const TOKEN_FILE: &str = "lichess-token";
const LONGEST_TOKEN: usize = 512;

impl Services {
    /// Starts a download, or goes on from `cursor`, with this account's token and contact.
    /// No speeds means any. Fails with `ContactNeeded` before anything is sent.
    fn download(
        &self,
        handle: Handle,
        speeds: Vec<Speed>,
        max: Option<u32>,
        cursor: Cursor,
    ) -> Result<Download> {
        let sites = self.sites_for(handle.site)?;
        let request = DownloadRequest {
            handle,
            speeds,
            max,
            token: self.lichess_token(),
        };
        Ok(sites.download(request, cursor))
    }

    pub(crate) fn study(&self, study: &copychess_games::Study) -> Result<Vec<u8>> {
        self.session.ensure_open()?;
        Ok(self
            .session
            .runtime()
            .block_on(self.session.sites().study(study, self.lichess_token()))?)
    }

    fn sites_for(&self, site: Site) -> Result<Sites> {
        let contact = self.contact()?.and_then(|text| text.parse().ok());
        if site == Site::ChessCom && contact.is_none() {
            return Err(FetchError::ContactNeeded.into());
        }
        Ok(self.session.sites().with_contact(contact))
    }

    /// The user's own username or address, which goes with each request to Chess.com.
    pub fn contact(&self) -> Result<Option<String>> {
        self.session.load(records::CONTACT)
    }

    /// Saves the contact or, if `typed` is empty, removes it.
    pub fn set_contact(&self, typed: &str) -> Result<()> {
        match typed.trim() {
            "" => self.session.forget(records::CONTACT),
            typed => self
                .session
                .save(records::CONTACT, &typed.parse::<Contact>()?.to_string()),
        }
    }

    /// Saves the token that speeds up Lichess downloads or, if it is empty, removes it.
    pub fn set_lichess_token(&self, token: &str) -> Result<()> {
        self.session.ensure_open()?;
        let token = token.trim();
        if token.len() > LONGEST_TOKEN || !token.chars().all(|c| c.is_ascii_graphic()) {
            return Err(Error::invalid(
                "That is not a Lichess token. Copy it again, without anything around it.",
            ));
        }
        crate::small_file::save(self.session.folder(), TOKEN_FILE, token.as_bytes())?;
        self.session.emit(&AccountChanged);
        Ok(())
    }

    pub(crate) fn lichess_token(&self) -> Option<Token> {
        Token::new(&fs::read_to_string(self.session.folder().join(TOKEN_FILE)).ok()?)
    }
}

impl From<FetchError> for Error {
    fn from(error: FetchError) -> Self {
        let kind = match error {
            FetchError::ContactNeeded => {
                let advice = "give your own username or e-mail address in Settings, under Chess.com contact, and try again";
                return Self::sentence(ErrorKind::ContactNeeded, format!("{error}: {advice}"));
            }
            FetchError::InvalidName(_) | FetchError::InvalidContact | FetchError::BadToken => {
                ErrorKind::Invalid
            }
            FetchError::UnknownUser(_) => ErrorKind::UnknownPlayer,
            FetchError::ClosedAccount(_) => ErrorKind::ClosedAccount,
            FetchError::NoGames(_) => ErrorKind::NoGames,
            FetchError::Offline(_) => ErrorKind::Offline,
            _ => ErrorKind::Service,
        };
        Self::sentence(kind, error)
    }
}
