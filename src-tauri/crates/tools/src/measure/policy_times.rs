//! Timing single positions, for `python/speed.py`.

use std::{fs, hint::black_box, io, path::PathBuf, time::Instant};

use copychess_chess::Game;
use copychess_games::read_bytes;
use copychess_imitation::{Imitator, PlayerModel, Prior};

/// Print the milliseconds that a model takes over each position of the PGN on standard input.
#[derive(clap::Args)]
pub struct Args {
    model: PathBuf,
    /// The folder of Maia-1 files
    maia: PathBuf,
}

pub fn run(Args { model, maia }: Args) -> anyhow::Result<()> {
    let model = PlayerModel::from_bytes(&fs::read(model)?)?;
    let prior = model.prior().map(|id| Prior::load(&maia, id));
    let imitator = Imitator::of(&model, prior.transpose()?);
    for entry in read_bytes(io::read_to_string(io::stdin())?.into_bytes())? {
        let game = entry?.game?;
        let mut so_far = Game {
            plies: Vec::new(),
            ..game.clone()
        };
        for ply in game.plies {
            let started = Instant::now();
            black_box(imitator.policy(&so_far));
            println!("{}", started.elapsed().as_secs_f64() * 1000.0);
            so_far.plies.push(ply);
        }
    }
    Ok(())
}
