//! Trains the engine's network on Stockfish's, in positions near those of some PGN files.

mod sample;
mod student;
mod teacher;
mod walks;
mod winning;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use copychess_engine::find_stockfish;
use copychess_games::read_path;
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};

use self::{student::Student, teacher::Teacher};

const PASSES: usize = 7;
const BATCH: usize = 16_384;
const PEAK_RATE: f32 = 0.001;
const WARM_UP_STEPS: f32 = 400.0;
const HELD_BACK: usize = 500_000;

/// `folder` gets Stockfish's network, and ours after each pass.
pub fn fit(folder: &Path, games: &[PathBuf]) -> Result<Vec<u8>> {
    let stockfish = find_stockfish().context("Stockfish 15.1 is not installed")?;
    let exported = folder.join("stockfish.nnue");
    Command::new(stockfish)
        .arg("export_net")
        .arg(&exported)
        .status()?;
    let mut teacher = Teacher::read(&exported)?;
    let (mut rng, mut samples) = (StdRng::seed_from_u64(1), Vec::new());
    for file in games {
        for game in read_path(file)?.flatten().flat_map(|entry| entry.game) {
            walks::add_samples(&game, &mut teacher, &mut rng, &mut samples);
        }
        println!("{}: {} positions so far", file.display(), samples.len());
    }
    ensure!(
        samples.len() >= 2 * HELD_BACK,
        "the files have too few positions"
    );
    let held_back = samples.split_off(samples.len() - HELD_BACK);
    let mut student = Student::new(&mut rng);
    let batches = samples.len().div_ceil(BATCH);
    for pass in 0..PASSES {
        samples.shuffle(&mut rng);
        for (index, batch) in samples.chunks_mut(BATCH).enumerate() {
            let step = (pass * batches + index) as f32;
            let left = 1.0 - step / (PASSES * batches) as f32;
            student.learn(batch, PEAK_RATE * left.min(step / WARM_UP_STEPS));
        }
        println!("pass {}: error {:.1}", pass + 1, student.error(&held_back));
        fs::write(folder.join("network.bin"), student.network.to_bytes())?;
    }
    Ok(student.network.to_bytes())
}
