//! The circumstances in which an imitation takes itself to be playing.

use std::time::Duration;

use copychess_chess::Game;
use copychess_games::{PlayerGame, Rating, RatingScale, Speed, TimeControl, prelude::*};
use serde::{Deserialize, Serialize};
use shakmaty::{ByColor, Color};

use crate::{
    Sample,
    position_context::{DEFAULT_RATING, PositionContext, Setting, Venue},
};

/// The games that tell how someone plays today.
const RECENT_GAMES: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Persona {
    pub rating: u16,
    venue: Venue,
    /// Initial and added seconds; assumed in a game without a clock.
    usual_control: Option<(u32, u32)>,
}

impl Persona {
    pub fn generic(rating: u16) -> Self {
        Self {
            rating,
            venue: Venue::Lichess,
            usual_control: Some((600, 0)),
        }
    }

    /// Someone of whom only a rating is known.
    pub fn typical(rating: Rating) -> Self {
        let online = match rating.pool.speed {
            Some(speed) if speed < Speed::Rapid => (300, 0),
            _ => (600, 0),
        };
        let (venue, usual_control) = match rating.pool.scale {
            RatingScale::Fide => (Venue::Board, None),
            RatingScale::Lichess => (Venue::Lichess, Some(online)),
            RatingScale::ChessCom => (Venue::ChessCom, Some(online)),
        };
        Self {
            rating: rating.common(),
            venue,
            usual_control,
        }
    }

    pub fn usually_at(self, control: TimeControl) -> Self {
        Self {
            usual_control: Some(seconds(control)),
            ..self
        }
    }

    pub fn of(games: &[PlayerGame], rating: u16) -> Self {
        let recent = || {
            games
                .iter()
                .rev()
                .take(RECENT_GAMES)
                .map(|played| &played.game)
        };
        Self {
            rating,
            venue: commonest(recent().map(Venue::of).collect()).unwrap_or(Venue::Lichess),
            usual_control: commonest(
                recent()
                    .map(|game| Setting::of(game, rating).time_control.map(seconds))
                    .collect(),
            )
            .flatten(),
        }
    }

    /// The positions of `game`, as if this person were to move in each.
    pub fn contexts(self, game: &Game) -> impl Iterator<Item = PositionContext> {
        let tagged = Setting::of(game, self.rating);
        let usual = self.usual_control.map(|(initial, increment)| TimeControl {
            initial: Duration::from_secs(initial.into()),
            increment: Duration::from_secs(increment.into()),
        });
        let setting = Setting {
            venue: self.venue,
            time_control: tagged.time_control.or(usual),
            ..tagged
        };
        PositionContext::all(game, setting).map(move |mut context| {
            let us = context.mover();
            let theirs = (self.rating.saturating_add(tagged.ratings[!us]))
                .saturating_sub(tagged.ratings[us]);
            context.setting.ratings =
                ByColor::new_with(|side: Color| if side == us { self.rating } else { theirs });
            context
        })
    }
}

fn seconds(TimeControl { initial, increment }: TimeControl) -> (u32, u32) {
    (initial.as_secs() as u32, increment.as_secs() as u32)
}

fn commonest<T: Copy + PartialEq>(values: Vec<T>) -> Option<T> {
    values
        .iter()
        .rev()
        .copied()
        .max_by_key(|value| values.iter().filter(|other| *other == value).count())
}

/// The median of the newest ratings, on the common scale.
fn tagged_rating(games: &[PlayerGame]) -> Option<u16> {
    let newest = games
        .iter()
        .rev()
        .filter_map(|played| played.game.common_rating(played.side));
    let mut ratings: Vec<u16> = newest.take(RECENT_GAMES).collect();
    ratings.sort_unstable();
    ratings.get(ratings.len() / 2).copied()
}

/// The player's rating on the common scale: from the newest games' tags, or where they give
/// none, an estimate from their moves, their opponents' ratings and their results.
pub fn typical_rating(games: &[PlayerGame]) -> u16 {
    tagged_rating(games).unwrap_or_else(|| {
        let by_moves = rating_by_moves(games);
        let estimate = Rating::estimate(games, by_moves).map(Rating::common);
        estimate.or(by_moves).unwrap_or(DEFAULT_RATING)
    })
}

/// The rating at which the newest games' moves are likeliest. None if there is no move.
fn rating_by_moves(games: &[PlayerGame]) -> Option<u16> {
    let recent = &games[games.len().saturating_sub(RECENT_GAMES)..];
    let fit = |rating: u16| -> f64 {
        let imitator = crate::Imitator::as_persona(Persona::of(games, rating)).by_pattern();
        recent
            .iter()
            .map(|played| -imitator.score(&played.game, Sample::of(played.side)).loss)
            .sum()
    };
    let fits = (800..=2900)
        .step_by(300)
        .map(|rating| (rating, fit(rating)));
    let (rating, fit) = fits.max_by(|a, b| a.1.total_cmp(&b.1))?;
    (fit < 0.0).then_some(rating)
}
