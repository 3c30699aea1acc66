//! Fits a re-ranker to real moves, by Adam on their log-loss.

use anyhow::{Result, ensure};
use copychess_imitation::fitting::{
    HIDDEN, Inputs, Reranker, TrainingExample, is_first, log_softmax,
};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::SliceRandom};

const PASSES: usize = 12;
const BATCH: usize = 128;
const RATE: f32 = 0.006;
const DECAY: f32 = 0.01;
/// A log-probability.
const NEGLIGIBLE: f32 = -8.5;

type Rows = Vec<[f32; HIDDEN]>;

pub fn fit(mut examples: Vec<TrainingExample<Inputs>>) -> Result<Reranker> {
    ensure!(
        examples.len() > 10 * BATCH,
        "the files have too few positions"
    );
    println!("{} positions", examples.len());
    let (mut reranker, rng) = (Reranker::none(), &mut StdRng::seed_from_u64(1));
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
    Ok(reranker)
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
        // Most moves are out of the question, and have nothing to teach.
        let is_kept = |&place: &usize| place == example.played || log_probs[place] > NEGLIGIBLE;
        let kept = (0..log_probs.len()).filter(is_kept);
        // Unless the errors sum to nothing, units run away with adding the same to every move.
        let total: f32 = kept.clone().map(|place| log_probs[place].exp()).sum();
        for place in kept {
            let (hidden, inputs) = (&hidden[place], &example.known[place]);
            let error = log_probs[place].exp() / total - f32::from(place == example.played);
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

pub fn report(reranker: &Reranker, examples: &[TrainingExample<Inputs>]) -> String {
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

#[cfg(test)]
mod tests {
    use copychess_imitation::fitting::INPUTS;

    use super::*;

    #[test]
    fn nothing_is_learned_from_an_input_that_all_moves_share() {
        let mut reranker = Reranker::none();
        reranker.0.fill([0.01; HIDDEN]);
        let example = TrainingExample {
            log_probs: log_softmax([vec![0.0, -1.0], vec![-9.0; 30]].concat()),
            known: vec![[1.0; INPUTS]; 32],
            played: 0,
        };
        let slopes = slopes(&reranker, &[example]);
        assert!(slopes.as_flattened().iter().all(|it| it.abs() < 1e-6));
    }
}
