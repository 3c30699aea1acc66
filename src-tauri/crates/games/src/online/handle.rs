//! A username on a site, read from a name or a link to a profile.

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use url::Url;

use super::FetchError;
use crate::pgn::excerpt;

const LONGEST_USERNAME: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Site {
    Lichess,
    ChessCom,
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Lichess => "Lichess",
            Self::ChessCom => "Chess.com",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Handle {
    pub site: Site,
    pub username: String,
}

impl Handle {
    /// Reads `name`, `@name` or a link to a profile. A link names its own site, whatever `site` is.
    pub fn parse(typed: &str, site: Site) -> Result<Self, FetchError> {
        let typed = typed.trim();
        let handle = if typed.contains('/') {
            Self::from_link(typed)
        } else {
            let username = typed.strip_prefix('@').unwrap_or(typed).to_owned();
            Some(Self { site, username })
        };
        let valid = handle.filter(|handle| handle.id().is_ok());
        valid.ok_or_else(|| FetchError::InvalidName(excerpt(typed)))
    }

    fn from_link(link: &str) -> Option<Self> {
        let scheme = if link.contains("://") { "" } else { "https://" };
        let url = Url::parse(&format!("{scheme}{link}")).ok()?;
        let host = format!(".{}", url.host_str()?);
        let path: Vec<&str> = url.path_segments()?.collect();
        let (site, markers): (_, &[&str]) = if host.ends_with(".lichess.org") {
            (Site::Lichess, &["@", "%40", "user"])
        } else if host.ends_with(".chess.com") {
            (Site::ChessCom, &["member", "player", "archive", "stats"])
        } else {
            return None;
        };
        let username = match path[path.iter().position(|part| markers.contains(part))?..] {
            ["stats", "live" | "daily", _, name, ..] | ["stats", _, name, ..] => name,
            ["stats", ..] => return None,
            [_, name, ..] => name,
            _ => return None,
        };
        Some(Self {
            site,
            username: username.to_owned(),
        })
    }

    /// The username as it goes in a URL. Checked here, as a handle may come from storage or a page.
    pub(super) fn id(&self) -> Result<String, FetchError> {
        let allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-');
        let name = &self.username;
        if (1..=LONGEST_USERNAME).contains(&name.len()) && name.chars().all(allowed) {
            Ok(name.to_ascii_lowercase())
        } else {
            Err(FetchError::InvalidName(excerpt(name)))
        }
    }
}
