//! A Lichess study, as PGN.

use serde::{Deserialize, Serialize};

use super::{Connection, FetchError, Token};

const ID_LENGTH: usize = 8;

/// Its id.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Study(String);

impl Study {
    /// The address bar always names a chapter too, so only the study is taken from it.
    pub fn from_link(link: &str) -> Result<Self, FetchError> {
        let is_id =
            |id: &&str| id.len() == ID_LENGTH && id.bytes().all(|c| c.is_ascii_alphanumeric());
        let rest = link
            .trim()
            .split_once("lichess.org/study/")
            .map(|(_, rest)| rest);
        let id = rest
            .and_then(|rest| rest.split(['/', '?', '#', '.']).next())
            .filter(is_id);
        id.map(|id| Self(id.into())).ok_or(FetchError::NotAStudy)
    }
}

pub async fn pgn(
    connection: &Connection,
    Study(id): &Study,
    token: Option<Token>,
) -> Result<Vec<u8>, FetchError> {
    let mut request = (connection.get(&["api", "study", &format!("{id}.pgn")]))
        .query(&[("orientation", "true"), ("clocks", "false")]);
    if let Some(token) = token {
        request = token.authorise(request)?;
    }
    match connection.send(request).await {
        Ok(reply) if reply.status().is_success() => reply.bytes().await,
        Ok(_) => Err(FetchError::UnknownStudy),
        // Here 401 does not mean that the token is bad.
        Err(FetchError::BadToken | FetchError::Refused { status: 403, .. }) => {
            Err(FetchError::PrivateStudy)
        }
        Err(error) => Err(error),
    }
}
