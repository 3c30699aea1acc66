//! The account's use of Lichess and Chess.com outside a job: look-ups, and its token.

use std::{fs, io::Write, path::PathBuf};

use copychess_games::{FetchError, Handle, Profile, Site, Token};

use crate::{Account, Error, ErrorKind, Result, rivals::RivalsChanged};

const LONGEST_TOKEN: usize = 512;

impl Account {
    /// Finds the player that `typed` names on `site`. A profile link names its own site.
    pub fn look_up(&self, site: Site, typed: &str) -> Result<Profile> {
        self.ensure_open()?;
        let handle = Handle::parse(typed, site)?;
        Ok(self.runtime().block_on(self.sites().profile(&handle))?)
    }

    /// Saves the token that speeds up Lichess downloads or, if it is empty, removes it.
    pub fn set_lichess_token(&self, token: &str) -> Result<()> {
        self.ensure_open()?;
        let token = token.trim();
        if token.len() > LONGEST_TOKEN || !token.chars().all(|c| c.is_ascii_graphic()) {
            return Err(Error::invalid(
                "That is not a Lichess token. Copy it again, without anything around it.",
            ));
        }
        // A temporary file is readable by its owner alone, and stays so.
        let mut file = tempfile::NamedTempFile::new_in(self.folder())?;
        file.write_all(token.as_bytes())?;
        file.persist(self.token_file())
            .map_err(|failure| failure.error)?;
        self.emit(&RivalsChanged);
        Ok(())
    }

    pub(crate) fn lichess_token(&self) -> Option<Token> {
        Token::new(&fs::read_to_string(self.token_file()).ok()?)
    }

    /// Outside the database, so that no backup holds it.
    fn token_file(&self) -> PathBuf {
        self.folder().join("lichess-token")
    }
}

impl From<FetchError> for Error {
    fn from(error: FetchError) -> Self {
        let kind = match error {
            FetchError::InvalidName(_) | FetchError::BadToken => ErrorKind::Invalid,
            FetchError::UnknownUser(_) => ErrorKind::UnknownPlayer,
            FetchError::ClosedAccount(_) => ErrorKind::ClosedAccount,
            FetchError::NoGames(_) => ErrorKind::NoGames,
            FetchError::Offline(_) => ErrorKind::Offline,
            _ => ErrorKind::Service,
        };
        Self::sentence(kind, error)
    }
}
