//! The opening moves that masters keep playing.

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::Result;
use copychess_chess::Game;
use copychess_coach::theory::{LAST_MOVE, digest};
use copychess_games::prelude::*;
use shakmaty::{Color, Position};

use crate::data::games;

const MIN_GAMES: u32 = 5;
const MASTER: u16 = 2300;

/// The collection's only games over the board without ratings are the old masters'.
fn is_master(game: &Game, side: Color) -> bool {
    game.is_over_the_board() && game.rating(side).is_none_or(|rating| rating >= MASTER)
}

pub fn fit(files: &[PathBuf]) -> Result<Vec<u8>> {
    let mut counts = BTreeMap::<_, u32>::new();
    for file in files {
        for game in games(file)? {
            let is_master = Color::ALL.map(|side| is_master(&game, side));
            let opening = game
                .positions()
                .take_while(|(position, _)| position.fullmoves().get() <= LAST_MOVE);
            for (position, ply) in
                opening.filter(|(position, _)| is_master[usize::from(position.turn().is_black())])
            {
                *counts.entry(digest(&position, ply.mv)).or_default() += 1;
            }
        }
    }
    counts.retain(|_, &mut games| games >= MIN_GAMES);
    println!("{} moves", counts.len());
    Ok(counts.into_keys().flatten().collect())
}
