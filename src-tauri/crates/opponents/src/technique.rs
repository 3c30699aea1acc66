//! Finishing a won game. People have a method for it, and neither a policy nor a blurred engine has.

use copychess_engine::{Engine, Query, budget, material};
use rand::{Rng, RngExt};
use shakmaty::{Chess, Move, Position};

/// From this rating a player always has the method, and below it only now and then.
const LEARNED_AT: u16 = 1200;
const BEGINNERS_CHANCE: f64 = 0.3;

pub fn comes_to_mind(rating: u16, rng: &mut impl Rng) -> bool {
    rating >= LEARNED_AT || rng.random_bool(BEGINNERS_CHANCE)
}

/// Far ahead of an opponent who has next to nothing, or about to be.
pub fn is_mopping_up(position: &Chess) -> bool {
    let board = position.board();
    let lead = material::balance(board, position.turn());
    match (position.them() & !board.pawns() & !board.kings()).count() {
        0 => lead >= 4 || (lead > 0 && !position.promotion_moves().is_empty()),
        1 => lead >= 10,
        _ => false,
    }
}

pub fn best_move(query: &Query<'_>) -> Option<Move> {
    let lines = Engine::built_in().analyse(&query.with_nodes(budget::CHECK));
    Some(lines.first()?.moves[0])
}
