//! Sorting games by skill level.

use std::path::PathBuf;

use anyhow::Result;
use copychess_chess::Game;
use copychess_coach::level::{BOUNDS, LEVELS};
use copychess_games::prelude::*;
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};
use shakmaty::{Chess, Color};

use crate::data::games;

/// The first games of each level fit the scales, and the n-grams leave them aside.
pub const SCALE_GAMES: usize = 300;

pub fn level_of(rating: f32) -> usize {
    BOUNDS[1..LEVELS].partition_point(|&bound| f32::from(bound) < rating)
}

pub fn mean_rating(game: &Game, sides: &[Color]) -> Option<f32> {
    let total: Option<f32> = sides
        .iter()
        .map(|&side| {
            if game.is_over_the_board() {
                game.common_rating(side)
            } else {
                game.rating(side)
            }
        })
        .map(|rating| rating.map(f32::from))
        .sum();
    Some(total? / sides.len() as f32)
}

/// The rated games of each level, shuffled the same way every time.
pub fn games_by_level(files: &[PathBuf]) -> Result<[Vec<Game>; LEVELS]> {
    let mut levels: [Vec<Game>; LEVELS] = Default::default();
    for file in files {
        for game in games(file)? {
            if let Some(rating) =
                mean_rating(&game, &Color::ALL).filter(|_| game.start == Chess::new())
            {
                levels[level_of(rating)].push(game);
            }
        }
    }
    levels
        .iter_mut()
        .for_each(|games| games.shuffle(&mut StdRng::seed_from_u64(1)));
    Ok(levels)
}
