//! Fits the re-ranker of calculations to real moves.

use std::path::PathBuf;

use anyhow::Result;
use copychess_games::prelude::*;
use copychess_imitation::fitting::{Reranker, calculations};
use rayon::prelude::*;

use super::descent;
use crate::data::games;

/// Of each game, one ply in so many is taken, as a game's positions are much alike.
const STRIDE: usize = 9;
const FIRST_PLY: usize = 4;
/// Nearly all the time goes into calculating the games over the board.
const GAMES_OVER_THE_BOARD: usize = 3_600;
const GAMES_ONLINE: usize = 24_000;

pub fn fit(files: &[PathBuf]) -> Result<Vec<u8>> {
    let (mut chosen, mut left) = (Vec::new(), [GAMES_ONLINE, GAMES_OVER_THE_BOARD]);
    for file in files {
        for game in games(file)? {
            let left = &mut left[usize::from(game.is_over_the_board())];
            if let Some(fewer) = left.checked_sub(1) {
                *left = fewer;
                chosen.push(game);
            }
        }
        if left == [0; 2] {
            break;
        }
    }
    let numbered = chosen.par_iter().enumerate().with_max_len(16);
    let of_game =
        |(index, game)| calculations(game, |ply| ply >= FIRST_PLY && (ply + index) % STRIDE == 0);
    let mut examples: Vec<_> = numbered.flat_map_iter(of_game).collect();
    let held_back: Vec<_> = examples.drain(..examples.len() / 20).collect();
    let reranker = descent::fit(examples)?;
    let [before, after] = [&Reranker::none(), &reranker].map(|it| descent::report(it, &held_back));
    println!("by pattern, {before}; with calculation, {after}");
    Ok(reranker.to_bytes())
}
