use copychess_chess::Game;
use copychess_games::{PlayerGame, Rating, RatingPool, prelude::*};
use shakmaty::Color;

/// What is known of one side of a game from outside it.
#[derive(Clone, Copy)]
pub struct History<'a> {
    pub rating: Rating,
    /// Their other games, oldest first; there may be none.
    pub games: &'a [PlayerGame],
}

impl History<'_> {
    /// From the game's tags alone. An unrated side is taken to match the other, or to be 1500.
    pub fn from_tags(game: &Game, side: Color) -> Self {
        let rating = game.own_rating(side).or(game.own_rating(!side));
        Self {
            rating: rating.unwrap_or(RatingPool::COMMON.rating(1500)),
            games: &[],
        }
    }
}
