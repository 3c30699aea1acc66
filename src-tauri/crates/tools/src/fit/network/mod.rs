//! Fits the evaluation's network to Stockfish's, on the positions of some PGN files.

mod student;
mod teacher;

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use copychess_engine::{evaluate, evaluation::network, find_stockfish, material::after};
use copychess_games::read_path;
use rand::{
    RngExt, SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, SliceRandom},
};
use shakmaty::{Chess, Position};

use self::{
    student::{Sample, Student},
    teacher::Teacher,
};
use super::targets::{chances, is_quiet};

const PASSES: usize = 6;
const BATCH: usize = 4096;
const PEAK_RATE: f32 = 0.004;
/// A search meets many moves that nobody would play.
const RANDOM_MOVES: f64 = 0.4;

fn sample(teacher: &mut Teacher, position: &Chess) -> Sample {
    Sample {
        board: position.board().clone(),
        turn: position.turn(),
        plain: evaluate(position) as f32,
        chances: chances(teacher::centipawns(teacher, position)),
    }
}

fn read_samples(teacher: &mut Teacher, files: &[PathBuf], rng: &mut StdRng) -> Result<Vec<Sample>> {
    let mut samples = Vec::new();
    for file in files {
        for entry in read_path(file)? {
            let Ok(game) = entry?.game else { continue };
            for (before, ply) in game.positions().skip(8) {
                let random = rng
                    .random_bool(RANDOM_MOVES)
                    .then(|| before.legal_moves().choose(rng).copied());
                let position = after(&before, random.flatten().unwrap_or(ply.mv));
                if network::applies(position.board()) && is_quiet(&position) {
                    samples.push(sample(teacher, &position));
                }
            }
        }
        println!("{}: {} positions so far", file.display(), samples.len());
    }
    Ok(samples)
}

/// `teacher` is where Stockfish is told to write its network.
pub fn fit(teacher: &Path, games: &[PathBuf]) -> Result<Vec<u8>> {
    let stockfish = find_stockfish().context("Stockfish 15.1 is not installed")?;
    Command::new(stockfish)
        .arg("export_net")
        .arg(teacher)
        .status()?;
    let mut rng = StdRng::seed_from_u64(1);
    let mut teacher = Teacher::read(teacher)?;
    let mut samples = read_samples(&mut teacher, games, &mut rng)?;
    ensure!(samples.len() >= BATCH, "the files have too few positions");
    let held_back = samples.split_off(samples.len() * 99 / 100);
    let mut student = Student::new(&mut rng);
    println!(
        "held-back error {:.2} win-percent points",
        student.error(&held_back)
    );
    for pass in 0..PASSES {
        samples.shuffle(&mut rng);
        let batches = samples.chunks(BATCH);
        let steps = batches.len() as f32;
        for (step, batch) in batches.enumerate() {
            let done = (pass as f32 + step as f32 / steps) / PASSES as f32;
            student.learn(batch, PEAK_RATE * (1.0 - done));
        }
        println!("pass {}: {:.2}", pass + 1, student.error(&held_back));
    }
    Ok(student.to_bytes())
}
