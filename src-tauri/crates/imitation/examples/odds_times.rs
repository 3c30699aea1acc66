//! Prints the milliseconds that a model takes over each position, one at a
//! time, of the PGN on standard input, for `bench/speed.py`.

use std::{env, error::Error, fs, hint::black_box, io, time::Instant};

use copychess_chess::Game;
use copychess_games::read_bytes;
use copychess_imitation::{Imitator, PlayerModel, Prior};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, model, folder] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: odds_times MODEL MAIA_FOLDER < GAMES".into());
    };
    let model = PlayerModel::from_bytes(&fs::read(model)?)?;
    let prior = model.prior().map(|id| Prior::load(folder.as_ref(), id));
    let imitator = Imitator::of(&model, prior.transpose()?);
    for entry in read_bytes(io::read_to_string(io::stdin())?.into_bytes())? {
        let game = entry?.game.map_err(|reason| reason.to_string())?;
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
