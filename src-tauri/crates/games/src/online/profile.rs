//! Who was found.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Handle;
use crate::{Rating, RatingPool, Speed};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Profile {
    /// With the capitals that the player uses.
    pub handle: Handle,
    /// Such as `GM` or `BOT`.
    pub title: Option<String>,
    /// The speeds that they have played rated, fastest first.
    pub ratings: Vec<SpeedRating>,
    pub games: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct SpeedRating {
    pub speed: Speed,
    /// On the site's own scale.
    pub rating: u16,
    pub games: u32,
    pub provisional: bool,
}

impl Profile {
    /// At the speed that they play most.
    pub fn usual_rating(&self) -> Option<Rating> {
        let usual = self.ratings.iter().max_by_key(|it| it.games)?;
        Some(RatingPool::new(self.handle.site.into(), Some(usual.speed)).rating(usual.rating))
    }

    /// How many games the site counts at these speeds, or at all of them if none is given.
    pub fn games_at(&self, speeds: &[Speed]) -> u32 {
        if speeds.is_empty() {
            return self.games;
        }
        let chosen = self.ratings.iter().filter(|r| speeds.contains(&r.speed));
        chosen.fold(0, |games, rating| games.saturating_add(rating.games))
    }
}
