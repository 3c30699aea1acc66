//! How far a download has got. Games come newest first, so what has been received is one
//! span, but for Chess.com's missing months and the Lichess games that end out of turn.

use std::{collections::BTreeMap, fmt};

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
    /// What the times of Lichess's marks are.
    pub(super) order: Option<Order>,
    /// Lichess games that a look behind the floor would find again, each with the floor's time
    /// past which it no longer would.
    pub(super) recent: BTreeMap<String, i64>,
    pub(super) gaps: Vec<Gap>,
}

/// The time by which Lichess filters and sorts an export.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Order {
    Start,
    /// In whole seconds.
    LastMove,
}

/// A month that Chess.com did not send, and the span of it that was wanted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Gap {
    pub month: (u16, u8),
    pub after: Option<Mark>,
    pub before: Option<Mark>,
}

/// Shown as a phrase that names them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MissingMonths(Vec<(u16, u8)>);

impl fmt::Display for MissingMonths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |(year, month): &(u16, u8)| format!("{year}-{month:02}");
        let months: Vec<_> = self.0.iter().map(name).collect();
        write!(
            f,
            "Chess.com did not send the games of {}",
            months.join(", ")
        )
    }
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
    /// After a download that ran to its end, the cursor that fetches only what it did not get.
    #[must_use]
    pub fn refreshed(&self) -> Self {
        let mut floor = self.floor.clone();
        if let Some(newest) = &self.newest {
            extend(&mut floor, newest, i64::gt);
        }
        let mut recent = self.recent.clone();
        recent.retain(|_, until| floor.as_ref().is_none_or(|floor| *until >= floor.time));
        // A gap above the floor is fetched with the newer games.
        let floor_month = floor.as_ref().and_then(Mark::month);
        let is_below = |gap: &&Gap| gap.after != floor && Some(gap.month) <= floor_month;
        Self {
            gaps: self.gaps.iter().filter(is_below).cloned().collect(),
            order: self.order,
            recent,
            floor,
            earlier_site_count: self.site_count.unwrap_or(self.earlier_site_count),
            ..Self::default()
        }
    }

    /// The months that have been passed over so far. A refresh asks for them again.
    pub fn missing_months(&self) -> Option<MissingMonths> {
        let mut months: Vec<_> = self.gaps.iter().map(|gap| gap.month).collect();
        months.sort_unstable();
        months.dedup();
        (!months.is_empty()).then_some(MissingMonths(months))
    }

    /// Whether the game lies between the floor and what has been received.
    pub(super) fn lacks(&self, game: &Mark) -> bool {
        game.is_between(&self.floor, &self.oldest)
    }

    pub(super) fn is_behind(&self, game: &Mark) -> bool {
        !game.is_between(&self.floor, &None)
    }

    pub(super) fn pass(&mut self, game: &Mark) {
        if self.lacks(game) {
            extend(&mut self.newest, game, i64::gt);
            extend(&mut self.oldest, game, i64::lt);
        } else if let Some(gap) = self.gaps.iter_mut().find(|gap| gap.holds(game)) {
            extend(&mut gap.before, game, i64::lt);
        }
    }

    /// Notes a Lichess game, unless no look behind a floor can come upon it again.
    pub(super) fn remember(&mut self, game: &Mark, until: i64) {
        let edges = [&self.floor, &self.newest].into_iter().flatten();
        let next_floor = edges.map(|edge| edge.time).max().unwrap_or(i64::MIN);
        if until >= next_floor || self.is_behind(game) {
            (self.recent).extend(game.ids.iter().map(|id| (id.clone(), until)));
        }
    }
}

impl Gap {
    pub fn holds(&self, game: &Mark) -> bool {
        game.month() == Some(self.month) && game.is_between(&self.after, &self.before)
    }
}

impl Mark {
    pub fn month(&self) -> Option<(u16, u8)> {
        Some(self.archive.as_ref()?.year_and_month)
    }

    pub fn is_between(&self, after: &Option<Self>, before: &Option<Self>) -> bool {
        let is_past = |edge: &Option<Self>, beyond: fn(&i64, &i64) -> bool| {
            edge.as_ref().is_none_or(|edge| {
                beyond(&self.time, &edge.time)
                    || self.time == edge.time && !self.ids.iter().any(|id| edge.ids.contains(id))
            })
        };
        is_past(after, i64::gt) && is_past(before, i64::lt)
    }
}

fn extend(edge: &mut Option<Mark>, game: &Mark, beyond: fn(&i64, &i64) -> bool) {
    match edge {
        Some(edge) if edge.time == game.time => edge.ids.extend_from_slice(&game.ids),
        Some(edge) if !beyond(&game.time, &edge.time) => {}
        _ => *edge = Some(game.clone()),
    }
}
