//! Whether a copy is as accurate over games of its own as its player is over theirs.

use std::path::PathBuf;

use anyhow::Result;
use copychess_chess::Game;
use copychess_coach::accuracy_by_side;
use copychess_opponents::Series;
use rayon::prelude::*;
use shakmaty::Color;

use crate::data::{Subject, mean, newest};

/// Let each copy play itself, and compare its accuracy with that of its player's real games.
#[derive(clap::Args)]
pub struct Args {
    /// A model and its player's held-back games, for each player
    #[arg(required = true, num_args = 2..)]
    players: Vec<PathBuf>,
    /// Of the copy's; each gives the accuracy of two sides
    #[arg(long, default_value_t = 2)]
    games: u32,
    /// Of the player's
    #[arg(long, default_value_t = 10)]
    real_games: usize,
}

pub fn run(args: Args) -> Result<()> {
    println!("| Player | Accuracy: lowest | Mean | Highest | The copy's mean |");
    for subject in Subject::all(&args.players)? {
        let real = newest(&subject.held_back, args.real_games).par_iter();
        let real: Vec<f32> = real
            .filter_map(|played| accuracy_by_side(&played.game)[played.side])
            .collect();
        let player = subject.player();
        let series = Series {
            control: None,
            first: &player,
            second: &player,
            opening: &Game::default(),
            seed: 1,
        };
        let games = (0..args.games)
            .into_par_iter()
            .filter_map(|index| series.play(index, || true));
        let accuracies: Vec<_> = games.map(|game| accuracy_by_side(&game)).collect();
        let own = accuracies
            .iter()
            .flat_map(|both| Color::ALL.map(|side| both[side]));
        let [lowest, highest] =
            [f32::min, f32::max].map(|pick| real.iter().copied().fold(f32::NAN, pick));
        let (name, usual) = (player.name(), mean(real.into_iter()));
        println!(
            "| {name} | {lowest:.1} | {usual:.1} | {highest:.1} | {:.1} |",
            mean(own.flatten())
        );
    }
    Ok(())
}
