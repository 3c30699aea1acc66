//! Whom Chess.com may write to about a request.

use std::{fmt, str::FromStr};

use super::{FetchError, Handle, Site};
use crate::http::USER_AGENT;

const LONGEST_ADDRESS: usize = 254;

/// The user's own Chess.com username or e-mail address, fit to go in a header.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contact(String);

impl Contact {
    pub(super) fn user_agent(&self) -> String {
        format!("{USER_AGENT} (contact: {self})")
    }
}

/// Also reads a link to a Chess.com profile.
impl FromStr for Contact {
    type Err = FetchError;

    fn from_str(typed: &str) -> Result<Self, FetchError> {
        match Handle::parse(typed, Site::ChessCom) {
            Ok(handle) if handle.site == Site::ChessCom => Ok(Self(handle.username)),
            _ if is_address(typed.trim()) => Ok(Self(typed.trim().to_owned())),
            _ => Err(FetchError::InvalidContact),
        }
    }
}

impl fmt::Display for Contact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn is_address(text: &str) -> bool {
    // Nothing that could end the header, or the comment in it.
    let is_plain = |part: &str| {
        let allowed = |c: char| c.is_ascii_alphanumeric() || "!#$%&'*+-=?^_`{|}~.".contains(c);
        !part.is_empty() && part.chars().all(allowed)
    };
    let parts = text
        .split_once('@')
        .filter(|_| text.len() <= LONGEST_ADDRESS);
    parts.is_some_and(|(user, host)| {
        is_plain(user) && host.contains('.') && host.split('.').all(is_plain)
    })
}
