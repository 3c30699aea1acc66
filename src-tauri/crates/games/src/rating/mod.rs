//! Ratings on their own scales, and on the one that models share, Lichess blitz.
//!
//! The base network is trained on these numbers: changing them means retraining it.

mod estimate;
mod written;

use std::{fmt, ops::RangeInclusive};

use copychess_chess::Game;
use serde::{Deserialize, Serialize};
use shakmaty::Color;
use ts_rs::TS;

use self::written::WrittenRating;
use crate::{PlayerGame, Site, Speed, prelude::*};

/// Names the pool of a game's ratings, where its site does not tell.
const POOL_TAG: &str = "RatingPool";
/// The games that tell how strong someone is today.
const RECENT_GAMES: usize = 30;

pub const RATINGS: RangeInclusive<u16> = 100..=4000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum RatingScale {
    Lichess,
    ChessCom,
    Fide,
}

/// Those among whom a rating was earned. Displays as "FIDE" or "Lichess blitz".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct RatingPool {
    pub scale: RatingScale,
    /// None for FIDE, and where a game does not give its speed.
    pub speed: Option<Speed>,
}

/// Displays as "2240 FIDE".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Rating {
    pub value: u16,
    pub pool: RatingPool,
}

// Equal strengths, from the ChessGoals survey of July 2026. FIDE's column lacks the lowest rows.
const LICHESS_BLITZ: [i32; 10] = [1090, 1290, 1425, 1555, 1755, 1950, 2080, 2210, 2410, 2745];
const LICHESS_RAPID: [i32; 10] = [1290, 1490, 1615, 1740, 1905, 2065, 2165, 2260, 2400, 2615];
const CHESS_COM_BLITZ: [i32; 10] = [500, 800, 1000, 1200, 1500, 1800, 2000, 2200, 2500, 3000];
const CHESS_COM_RAPID: [i32; 10] = [815, 1085, 1255, 1420, 1655, 1870, 1995, 2110, 2260, 2430];
const FIDE: [i32; 7] = [1670, 1740, 1865, 1965, 2075, 2245, 2485];

impl From<Site> for RatingScale {
    fn from(site: Site) -> Self {
        match site {
            Site::Lichess => Self::Lichess,
            Site::ChessCom => Self::ChessCom,
        }
    }
}

impl RatingPool {
    pub const COMMON: Self = Self::new(RatingScale::Lichess, Some(Speed::Blitz));

    pub const fn new(scale: RatingScale, speed: Option<Speed>) -> Self {
        let speed = match scale {
            RatingScale::Fide => None,
            _ => speed,
        };
        Self { scale, speed }
    }

    pub const fn rating(self, value: u16) -> Rating {
        Rating { value, pool: self }
    }

    /// The rating in this pool that is as strong as `common` in Lichess blitz.
    pub fn equivalent(self, common: u16) -> Rating {
        let (own, lichess_blitz) = self.columns();
        self.rating(interpolate(common, lichess_blitz, own))
    }

    /// Speeds faster than blitz count as blitz, and those slower than rapid as rapid.
    fn columns(self) -> (&'static [i32], &'static [i32]) {
        let slow = self.speed >= Some(Speed::Rapid);
        let own: &[i32] = match self.scale {
            RatingScale::Lichess if slow => &LICHESS_RAPID,
            RatingScale::Lichess => &LICHESS_BLITZ,
            RatingScale::ChessCom if slow => &CHESS_COM_RAPID,
            RatingScale::ChessCom => &CHESS_COM_BLITZ,
            RatingScale::Fide => &FIDE,
        };
        (own, &LICHESS_BLITZ[LICHESS_BLITZ.len() - own.len()..])
    }

    fn named(name: &str) -> Option<Self> {
        let (scale, speed) = name.split_once(' ').unwrap_or((name, ""));
        let scale = RatingScale::ALL
            .into_iter()
            .find(|known| known.name() == scale)?;
        Some(Self::new(scale, speed.parse().ok()))
    }
}

impl RatingScale {
    const ALL: [Self; 3] = [Self::Lichess, Self::ChessCom, Self::Fide];

    fn name(self) -> &'static str {
        match self {
            Self::Lichess => "Lichess",
            Self::ChessCom => "Chess.com",
            Self::Fide => "FIDE",
        }
    }
}

impl Rating {
    /// The Lichess blitz rating of equal strength.
    pub fn common(self) -> u16 {
        let (own, lichess_blitz) = self.pool.columns();
        interpolate(self.value, own, lichess_blitz)
    }

    /// The median of a player's newest ratings, in the pool that most of them are in.
    /// `games` are oldest first.
    pub fn of(games: &[PlayerGame]) -> Option<Self> {
        Self::median(games, |played| played.game.own_rating(played.side))
    }

    fn median(games: &[PlayerGame], rating: impl Fn(&PlayerGame) -> Option<Self>) -> Option<Self> {
        let rated = games.iter().rev().filter_map(rating);
        let recent: Vec<_> = rated.take(RECENT_GAMES).collect();
        let in_pool = |pool| recent.iter().filter(move |rating| rating.pool == pool);
        let pools = recent.iter().rev().map(|rating| rating.pool);
        let pool = pools.max_by_key(|&pool| in_pool(pool).count())?;
        let mut values: Vec<_> = in_pool(pool).map(|rating| rating.value).collect();
        values.sort_unstable();
        Some(pool.rating(values[values.len() / 2]))
    }
}

impl fmt::Display for RatingPool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.scale.name())?;
        match self.speed {
            Some(Speed::Correspondence) => f.write_str(" daily"),
            Some(speed) => write!(f, " {}", speed.name().to_lowercase()),
            None => Ok(()),
        }
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.value, self.pool)
    }
}

/// Past either end of the table, a point on one scale is a point on the other.
fn interpolate(rating: u16, from: &[i32], to: &[i32]) -> u16 {
    let rating = i32::from(rating);
    let above = from.partition_point(|&row| row <= rating);
    let below = above.saturating_sub(1);
    let mut distance = rating - from[below];
    if above != 0 && above != from.len() {
        let span = from[above] - from[below];
        distance = (distance * (to[above] - to[below]) + span / 2) / span;
    }
    (to[below] + distance).clamp((*RATINGS.start()).into(), (*RATINGS.end()).into()) as u16
}

/// `scale` is the one that a rating's own tag names.
fn pool_of(game: &Game, scale: Option<RatingScale>) -> RatingPool {
    match (game.tags.get(POOL_TAG).and_then(RatingPool::named), scale) {
        (Some(pool), None) => pool,
        (None, None) if game.is_from_app() => RatingPool::COMMON,
        _ => match scale.unwrap_or_else(|| game.rating_scale()) {
            RatingScale::Fide => RatingPool::new(RatingScale::Fide, None),
            scale => RatingPool::new(scale, game.speed()),
        },
    }
}

#[easy_ext::ext(GameRatings)]
pub impl Game {
    /// The number in a rating tag, or else the one attached to the name.
    fn rating(&self, side: Color) -> Option<u16> {
        WrittenRating::of(self, side).map(|written| written.value)
    }

    fn own_rating(&self, side: Color) -> Option<Rating> {
        let WrittenRating { value, scale } = WrittenRating::of(self, side)?;
        Some(pool_of(self, scale).rating(value))
    }

    /// Tags one side's rating. Its pool holds for both sides.
    fn set_rating(&mut self, side: Color, rating: Rating) {
        let tag = side.fold_wb("WhiteElo", "BlackElo");
        self.tags.set(tag, rating.value.to_string());
        self.tags.set(POOL_TAG, rating.pool.to_string());
    }

    /// The rating on the Lichess blitz scale.
    fn common_rating(&self, side: Color) -> Option<u16> {
        let rating = self.own_rating(side)?;
        // Lichess had no rapid pool before December 2017, so the survey's gap does not apply.
        let early = |date: crate::GameDate| (date.year, date.month) < (2017, Some(12));
        if rating.pool.scale == RatingScale::Lichess && self.date().is_some_and(early) {
            return Some(rating.value);
        }
        Some(rating.common())
    }

    /// The pool of the first side that has a rating, or else the one that the place implies.
    fn rating_pool(&self) -> RatingPool {
        let written = Color::ALL
            .into_iter()
            .find_map(|side| WrittenRating::of(self, side));
        pool_of(self, written.and_then(|written| written.scale))
    }

    /// Whose conventions the tags follow: FIDE's for a game over the board.
    fn rating_scale(&self) -> RatingScale {
        match self.site() {
            Some(site) => site.into(),
            None if self.is_from_app() => RatingScale::Lichess,
            None => RatingScale::Fide,
        }
    }
}
