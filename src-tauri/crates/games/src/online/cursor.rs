//! How far a download has got. Games come newest first, so what has been received is one span.

use serde::{Deserialize, Serialize};

/// Store it together with each batch's games. It holds no secret. Its fields are all optional in
/// JSON, which is how the stored form may grow.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Cursor {
    /// The newest game of earlier downloads, at which this one stops.
    pub(super) floor: Option<Mark>,
    newest: Option<Mark>,
    pub(super) oldest: Option<Mark>,
    pub(super) received: u32,
    /// The site's count of the player's games when this download began, and the one before.
    pub(super) site_count: Option<u32>,
    pub(super) earlier_site_count: u32,
}

/// A place in a player's games.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Mark {
    /// In the site's own unit.
    pub time: i64,
    /// The games seen that have exactly this time.
    pub ids: Vec<String>,
    /// Chess.com's archive of the game.
    pub archive: Option<Archive>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Archive {
    pub year_and_month: (u16, u8),
    pub etag: Option<String>,
}

impl Cursor {
    /// After a download that ran to its end, the cursor that fetches only newer games.
    #[must_use]
    pub fn refreshed(&self) -> Self {
        let mut floor = self.floor.clone();
        if let Some(newest) = &self.newest {
            extend(&mut floor, newest, i64::gt);
        }
        Self {
            floor,
            earlier_site_count: self.site_count.unwrap_or(self.earlier_site_count),
            ..Self::default()
        }
    }

    /// Whether the game lies between the floor and what has been received.
    pub(super) fn lacks(&self, game: &Mark) -> bool {
        let is_past = |mark: &Option<Mark>, beyond: fn(&i64, &i64) -> bool| {
            mark.as_ref().is_none_or(|mark| {
                beyond(&game.time, &mark.time)
                    || game.time == mark.time && !game.ids.iter().any(|id| mark.ids.contains(id))
            })
        };
        is_past(&self.floor, i64::gt) && is_past(&self.oldest, i64::lt)
    }

    pub(super) fn pass(&mut self, game: &Mark) {
        extend(&mut self.newest, game, i64::gt);
        extend(&mut self.oldest, game, i64::lt);
    }
}

fn extend(edge: &mut Option<Mark>, game: &Mark, beyond: fn(&i64, &i64) -> bool) {
    match edge {
        Some(edge) if edge.time == game.time => edge.ids.extend_from_slice(&game.ids),
        Some(edge) if !beyond(&game.time, &edge.time) => {}
        _ => *edge = Some(game.clone()),
    }
}
