//! How strong someone is who has no rating.

use super::{RATINGS, RECENT_GAMES, Rating, RatingPool};
use crate::{PlayerGame, prelude::*};

/// Standard deviations in rating points, set by hand: how far someone is from their usual
/// opponent, and from the rating that their moves suggest.
const FIELD_SPREAD: f64 = 200.0;
const MOVES_SPREAD: f64 = 400.0;

impl Rating {
    /// The likeliest rating, given whom they play, their results, and the rating on the common
    /// scale that their moves suggest. None if no opponent is rated. `games` are oldest first.
    pub fn estimate(games: &[PlayerGame], by_moves: Option<u16>) -> Option<Self> {
        let field = Self::median(games, opponents_rating)?;
        let results = games.iter().rev().filter_map(|played| {
            let opponent = opponents_rating(played).filter(|it| it.pool == field.pool)?;
            let winner = played.game.outcome().known()?.winner();
            let points = winner.map_or(0.5, |winner| f64::from(winner == played.side));
            Some((f64::from(opponent.value), points))
        });
        let results: Vec<_> = results.take(RECENT_GAMES).collect();
        let by_moves = by_moves.map(|common| field.pool.equivalent(common));
        let log_likelihood = |value: u16| {
            let value = f64::from(value);
            let near =
                |hint: Self, spread: f64| -((value - f64::from(hint.value)) / spread).powi(2) / 2.0;
            let of_result = |&(opponent, points): &(f64, f64)| {
                let odds = 10_f64.powf((value - opponent) / 400.0);
                points * odds.ln() - odds.ln_1p()
            };
            results.iter().map(of_result).sum::<f64>()
                + near(field, FIELD_SPREAD)
                + by_moves.map_or(0.0, |hint| near(hint, MOVES_SPREAD))
        };
        let fits = RATINGS
            .step_by(10)
            .map(|value| (value, log_likelihood(value)));
        let (value, _) = fits.max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(field.pool.rating(value))
    }

    /// A rating on the common scale, as it would be in the pool of the opponents in `games`.
    pub fn among(games: &[PlayerGame], common: u16) -> Self {
        let field = Self::median(games, opponents_rating);
        (field.map_or(RatingPool::COMMON, |field| field.pool)).equivalent(common)
    }
}

fn opponents_rating(PlayerGame { game, side }: &PlayerGame) -> Option<Rating> {
    game.own_rating(!*side)
}
