//! Ratings of every site and speed on one scale, Lichess blitz.
//!
//! The base network is trained on these numbers: changing them means retraining it.

use serde::{Deserialize, Serialize};
use shakmaty::Color;
use ts_rs::TS;

use crate::{Game, Speed};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum RatingScale {
    Lichess,
    ChessCom,
    Fide,
}

// Equal strengths, from the ChessGoals survey of July 2026. FIDE's column lacks the lowest rows.
const LICHESS_BLITZ: [i32; 10] = [1090, 1290, 1425, 1555, 1755, 1950, 2080, 2210, 2410, 2745];
const LICHESS_RAPID: [i32; 10] = [1290, 1490, 1615, 1740, 1905, 2065, 2165, 2260, 2400, 2615];
const CHESS_COM_BLITZ: [i32; 10] = [500, 800, 1000, 1200, 1500, 1800, 2000, 2200, 2500, 3000];
const CHESS_COM_RAPID: [i32; 10] = [815, 1085, 1255, 1420, 1655, 1870, 1995, 2110, 2260, 2430];
const FIDE: [i32; 7] = [1670, 1740, 1865, 1965, 2075, 2245, 2485];

const LOWEST: i32 = 100;
const HIGHEST: i32 = 4000;

impl RatingScale {
    /// The Lichess blitz rating of equal strength. Speeds faster than blitz count as blitz,
    /// and those slower than rapid as rapid.
    pub fn to_common(self, rating: u16, speed: Option<Speed>) -> u16 {
        let slow = speed >= Some(Speed::Rapid);
        let column: &[i32] = match self {
            Self::Lichess if slow => &LICHESS_RAPID,
            Self::Lichess => &LICHESS_BLITZ,
            Self::ChessCom if slow => &CHESS_COM_RAPID,
            Self::ChessCom => &CHESS_COM_BLITZ,
            Self::Fide => &FIDE,
        };
        let common = &LICHESS_BLITZ[LICHESS_BLITZ.len() - column.len()..];
        interpolate(rating.into(), column, common).clamp(LOWEST, HIGHEST) as u16
    }
}

/// Past either end of the table, a point on one scale is a point on the other.
fn interpolate(rating: i32, from: &[i32], to: &[i32]) -> i32 {
    let above = from.partition_point(|&row| row <= rating);
    let below = above.saturating_sub(1);
    let distance = rating - from[below];
    if above == 0 || above == from.len() {
        return to[below] + distance;
    }
    let span = from[above] - from[below];
    to[below] + (distance * (to[above] - to[below]) + span / 2) / span
}

impl Game {
    /// The rating as tagged, on the game's own scale.
    pub fn rating(&self, side: Color) -> Option<u16> {
        let tag = self.tags.get(side.fold_wb("WhiteElo", "BlackElo"))?;
        let rating: u16 = tag.trim_end_matches('?').parse().ok()?;
        (LOWEST..=HIGHEST)
            .contains(&rating.into())
            .then_some(rating)
    }

    /// The rating on the Lichess blitz scale.
    pub fn common_rating(&self, side: Color) -> Option<u16> {
        let rating = self.rating(side)?;
        let scale = self.rating_scale();
        // Lichess had no rapid pool before December 2017, so the survey's gap does not apply.
        let early = |date: crate::GameDate| (date.year, date.month) < (2017, Some(12));
        if scale == RatingScale::Lichess && self.date().is_some_and(early) {
            return Some(rating);
        }
        Some(scale.to_common(rating, self.speed()))
    }

    /// The online site that the tags name, or else FIDE.
    pub fn rating_scale(&self) -> RatingScale {
        let names = |site: &str| {
            let mut places = ["Site", "Link"].iter().filter_map(|tag| self.tags.get(tag));
            places.any(|place| {
                let mut parts = place.as_bytes().windows(site.len());
                // "chess.com INT" is how tournament databases tag games that carry FIDE ratings.
                parts.any(|part| part.eq_ignore_ascii_case(site.as_bytes()))
                    && !place.ends_with(" INT")
            })
        };
        if names("lichess") {
            RatingScale::Lichess
        } else if names("chess.com") {
            RatingScale::ChessCom
        } else {
            RatingScale::Fide
        }
    }
}
