use copychess_games::{Game, PlayerGame};
use shakmaty::Color;

/// What is known of one side of a game from outside it.
#[derive(Clone, Copy)]
pub struct History<'a> {
    /// On the Lichess blitz scale.
    pub rating: u16,
    /// Their other games, oldest first; there may be none.
    pub games: &'a [PlayerGame],
}

impl History<'_> {
    /// From the game's tags alone. An unrated side is taken to match the other, or to be 1500.
    pub fn from_tags(game: &Game, side: Color) -> Self {
        let rating = game.common_rating(side).or(game.common_rating(!side));
        Self {
            rating: rating.unwrap_or(1500),
            games: &[],
        }
    }
}
