//! Fits the re-ranker to real moves, by Adam on their log-loss.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use copychess_games::prelude::*;
use copychess_imitation::fitting::{
    HIDDEN, Inputs, Reranker, TrainingExample, calculations, is_first, log_softmax,
};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::SliceRandom};
use rayon::prelude::*;

use crate::data::games;

/// Of each game, one ply in so many is taken, as a game's positions are much alike.
const STRIDE: usize = 9;
const FIRST_PLY: usize = 4;
/// Nearly all the time goes into calculating the games over the board.
const GAMES_OVER_THE_BOARD: usize = 3_600;
const GAMES_ONLINE: usize = 24_000;
const PASSES: usize = 12;
const BATCH: usize = 128;
const RATE: f32 = 0.006;
const DECAY: f32 = 0.01;

type Rows = Vec<[f32; HIDDEN]>;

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
    ensure!(
        examples.len() > 10 * BATCH,
        "the files have too few positions"
    );
    let held_back: Vec<_> = examples.drain(..examples.len() / 20).collect();
    let (mut reranker, rng) = (
        Reranker(vec![[0.0; HIDDEN]; Reranker::OUTPUT + 1]),
        &mut StdRng::seed_from_u64(1),
    );
    println!(
        "{} positions; by pattern, {}",
        examples.len(),
        report(&reranker, &held_back)
    );
    for weight in reranker.0.as_flattened_mut() {
        *weight = rng.random_range(-0.15..0.15);
    }
    let mut moments = vec![[0.0; 2]; reranker.0.len() * HIDDEN];
    let batches = examples.len().div_ceil(BATCH);
    for pass in 0..PASSES {
        examples.shuffle(rng);
        for (index, batch) in examples.chunks(BATCH).enumerate() {
            let rate = RATE * (1.0 - (pass * batches + index) as f32 / (PASSES * batches) as f32);
            let slopes = slopes(&reranker, batch);
            let weights = reranker.0.as_flattened_mut().iter_mut();
            for ((weight, slope), [mean, square]) in
                weights.zip(slopes.as_flattened()).zip(&mut moments)
            {
                *mean += 0.1 * (slope - *mean);
                *square += 0.01 * (slope * slope - *square);
                *weight -= rate * (*mean / (square.sqrt() + 1e-3) + DECAY * *weight);
            }
        }
    }
    println!("with calculation, {}", report(&reranker, &held_back));
    Ok(reranker.to_bytes())
}

/// Each move's hidden units, and its log-probability.
fn forward(reranker: &Reranker, example: &TrainingExample<Inputs>) -> (Rows, Vec<f32>) {
    let score = |(inputs, log_prob): (_, &f32)| {
        let (hidden, correction) = reranker.forward(inputs);
        (hidden, log_prob + correction)
    };
    let (hidden, scores) = example
        .known
        .iter()
        .zip(&example.log_probs)
        .map(score)
        .unzip();
    (hidden, log_softmax(scores))
}

fn slopes(reranker: &Reranker, batch: &[TrainingExample<Inputs>]) -> Rows {
    let mut slopes = vec![[0.0; HIDDEN]; reranker.0.len()];
    let output = &reranker.0[Reranker::OUTPUT];
    for example in batch {
        let (hidden, log_probs) = forward(reranker, example);
        for (place, (hidden, inputs)) in hidden.iter().zip(&example.known).enumerate() {
            let error = log_probs[place].exp() - f32::from(place == example.played);
            // Most moves are out of the question, and have nothing to teach.
            if error.abs() < 2e-4 {
                continue;
            }
            let back: [f32; HIDDEN] =
                std::array::from_fn(|unit| error * output[unit] * f32::from(hidden[unit] > 0.0));
            let parts = inputs.iter().chain(&[1.0]).map(|&input| (input, &back));
            for ((factor, units), row) in parts.chain([(error, hidden)]).zip(&mut slopes) {
                for (slope, unit) in row.iter_mut().zip(units) {
                    *slope += factor * unit;
                }
            }
        }
    }
    slopes
}

fn report(reranker: &Reranker, examples: &[TrainingExample<Inputs>]) -> String {
    let (mut hits, mut loss) = (0.0, 0.0);
    for example in examples {
        let (_, log_probs) = forward(reranker, example);
        hits += f32::from(is_first(&log_probs, example.played));
        loss -= log_probs[example.played];
    }
    let count = examples.len() as f32;
    format!(
        "top-1 {:.2}% and log-loss {:.4}",
        100.0 * hits / count,
        loss / count
    )
}
