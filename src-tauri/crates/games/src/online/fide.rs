//! Lichess's copy of FIDE's list of players.

use serde::Deserialize;

use super::{Connection, FetchError};
use crate::{Alias, RATINGS, Rating, RatingPool, RatingScale, fide_id_in, plain_words};

/// Fewer letters find the world's best players, whoever was meant.
const MIN_LETTERS: usize = 3;
const MAX_LETTERS: usize = 100;

#[derive(Clone, Debug, Deserialize)]
pub struct FidePlayer {
    pub id: u32,
    pub name: String,
    pub federation: String,
    /// Of birth.
    pub year: Option<u16>,
    pub title: Option<String>,
    standard: Option<u16>,
    rapid: Option<u16>,
    blitz: Option<u16>,
}

impl FidePlayer {
    pub fn alias(&self) -> Alias {
        Alias {
            fide_id: Some(self.id),
            ..Alias::spelling(&self.name)
        }
    }

    /// At the slowest speed at which they have one.
    pub fn rating(&self) -> Option<Rating> {
        let mut ratings = [self.standard, self.rapid, self.blitz]
            .into_iter()
            .flatten();
        let value = ratings.find(|value| RATINGS.contains(value))?;
        Some(RatingPool::new(RatingScale::Fide, None).rating(value))
    }
}

pub async fn search(connection: &Connection, typed: &str) -> Result<Vec<FidePlayer>, FetchError> {
    if let Some(id) = fide_id_in(typed) {
        let request = connection.get(&["api", "fide", "player", &id.to_string()]);
        let reply = connection.send(request).await?;
        return match reply.status().is_success() {
            true => Ok(vec![reply.json().await?]),
            false => Ok(Vec::new()),
        };
    }
    // FIDE's names have no accents. A dash or a quotation mark would be an operator to the search.
    let words = Vec::from_iter(plain_words(&Alias::spelling(typed).name)).join(" ");
    if typed.contains(['/', '@']) || !(MIN_LETTERS..=MAX_LETTERS).contains(&words.len()) {
        return Ok(Vec::new());
    }
    let request = connection
        .get(&["api", "fide", "player"])
        .query(&[("q", words)]);
    connection.send(request).await?.found()?.json().await
}
