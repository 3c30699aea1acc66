//! Tuning the base network on one player's decisions.

use std::ops::ControlFlow;

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::SliceRandom};
use rayon::prelude::*;

use super::study::Decision;
use crate::{
    blend::Blend,
    network::{Example, Learner, Network, Rates, TableStep, Tally, shortlist::by_slot},
    softmax::log_softmax,
};

const BATCH: usize = 256;
const HEAD_RATE: f32 = 0.0006;
const TABLE_RATE: f32 = 0.0025;
/// In games.
const HALF_LIFE: f32 = 1000.0;

/// One pass over `games`, at a rate that falls to nothing from `learning_rate_scale` times the usual.
/// `progress` gets the share done.
pub fn pass<B>(
    network: Network,
    games: &[Vec<Decision>],
    blend: Blend,
    learning_rate_scale: f32,
    progress: &mut dyn FnMut(f32) -> ControlFlow<B>,
) -> ControlFlow<B, Network> {
    let mut rng = StdRng::seed_from_u64(0);
    let mut examples = Vec::new();
    for (age, decisions) in games.iter().rev().enumerate() {
        // What counts for less is sampled rather than weighted, which also saves its time.
        let share = 0.5f32.powf(age as f32 / HALF_LIFE);
        let drawn = (decisions.iter()).filter(|it| rng.random::<f32>() < share * it.sample_weight);
        examples.extend(drawn.map(|decision| example(decision, blend)));
    }
    examples.shuffle(&mut rng);

    let mut learner = Learner::new(network, blend.own, 0.0);
    let batches = examples.chunks(BATCH);
    let steps = batches.len() as f32;
    for (step, batch) in batches.enumerate() {
        let done = step as f32 / steps;
        progress(done)?;
        let rate = (1.0 - done) * learning_rate_scale;
        let table = TableStep {
            rate: rate * TABLE_RATE,
            decay: 0.0,
            floor: 0.05,
        };
        learner.step(
            batch,
            Rates {
                head: f64::from(rate * HEAD_RATE),
                table,
            },
            &mut Tally::default(),
        );
    }
    ControlFlow::Continue(learner.network)
}

fn example(decision: &Decision, blend: Blend) -> Example<'_> {
    let baseline = by_slot(&blend.scores(&decision.encoded.shortlist.log_probs, &decision.offsets));
    Example {
        baseline,
        ..Example::new(&decision.encoded, decision.played)
    }
}

/// For each game and decision, the log-probabilities of its moves.
pub fn log_probs(network: &Network, games: &[Vec<Decision>], blend: Blend) -> Vec<Vec<Vec<f32>>> {
    let of_game = |decisions: &Vec<Decision>| {
        let encoded: Vec<_> = decisions.iter().map(|decision| &decision.encoded).collect();
        let own = network.log_probs(&encoded);
        own.iter()
            .zip(decisions)
            .map(|(own, decision)| log_softmax(blend.scores(own, &decision.offsets)))
            .collect()
    };
    games.par_iter().map(of_game).collect()
}

pub fn loss(log_probs: &[Vec<Vec<f32>>], games: &[Vec<Decision>]) -> f64 {
    let pairs = log_probs.iter().flatten().zip(games.iter().flatten());
    pairs
        .map(|(log_probs, decision)| {
            -f64::from(decision.sample_weight * log_probs[decision.played])
        })
        .sum()
}
