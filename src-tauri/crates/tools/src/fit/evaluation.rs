//! Fits the built-in engine's evaluation to the `%eval`s of a PGN file.

use std::path::Path;

use anyhow::{Result, ensure};
use copychess_chess::Eval;
use copychess_engine::{
    Score, WIN_SLOPE,
    evaluation::{FULL_PHASE, TEMPO, TERM_COUNT, is_linear, phase, terms},
    material::{after, value},
};
use copychess_games::read_path;
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};
use shakmaty::{Chess, Position, Role};

use super::targets::{chances, is_quiet};

const EPOCHS: usize = 12;
const BATCH: usize = 8192;
const PEAK_STEP: f32 = 3.0;
/// Keeps rarely seen terms near zero.
const DECAY: f32 = 2e-10;

type Weights = Vec<[f32; 2]>;

struct Sample {
    terms: Box<[(u16, i8)]>,
    /// The shares of the middlegame and the endgame weight.
    blend: [f32; 2],
    chances: f32,
}

impl Sample {
    fn new(position: &Chess, eval: Eval) -> Self {
        let mut counts = [0; TERM_COUNT];
        terms(position, &mut |term, count| counts[term] += count as i8);
        let middlegame = phase(position.board()) as f32 / FULL_PHASE as f32;
        Self {
            terms: (0..).zip(counts).filter(|&(_, count)| count != 0).collect(),
            blend: [middlegame, 1.0 - middlegame],
            chances: Score::from(eval).win_percent() / 100.0,
        }
    }

    fn predict(&self, weights: &Weights) -> f32 {
        let weigh = |&(term, count): &(u16, i8)| {
            let [middlegame, endgame] = weights[usize::from(term)];
            f32::from(count) * (middlegame * self.blend[0] + endgame * self.blend[1])
        };
        chances(self.terms.iter().map(weigh).sum())
    }
}

fn read_samples(path: &Path) -> Result<Vec<Sample>> {
    let mut samples = Vec::new();
    for entry in read_path(path)? {
        let Ok(game) = entry?.game else { continue };
        for (before, ply) in game.positions().skip(5) {
            let Some(eval) = ply.eval else { break };
            let position = after(&before, ply.mv);
            if is_linear(position.board()) && is_quiet(&position) {
                samples.push(Sample::new(&position, eval));
            }
        }
    }
    Ok(samples)
}

fn gradient(batch: &[Sample], weights: &Weights) -> Weights {
    let mut gradient: Weights = weights
        .iter()
        .map(|pair| pair.map(|weight| DECAY * weight))
        .collect();
    for sample in batch {
        let predicted = sample.predict(weights);
        let slope = (predicted - sample.chances) * predicted * (1.0 - predicted) * WIN_SLOPE;
        let slopes = sample.blend.map(|share| share * slope / batch.len() as f32);
        for &(term, count) in &sample.terms {
            for (sum, slope) in gradient[usize::from(term)].iter_mut().zip(slopes) {
                *sum += slope * f32::from(count);
            }
        }
    }
    gradient
}

/// RMSProp on the squared error in winning chances, from the textbook piece values.
fn descend(samples: &mut [Sample], held_back: &[Sample]) -> Weights {
    let mut weights: Weights = (0..TERM_COUNT)
        .map(|term| {
            [Role::ALL[..5]
                .get(term)
                .map_or(0.0, |&role| 100.0 * value(role) as f32); 2]
        })
        .collect();
    let mut squares = vec![1e-12_f32; 2 * TERM_COUNT];
    let mut rng = StdRng::seed_from_u64(1);
    for epoch in 0..EPOCHS {
        samples.shuffle(&mut rng);
        let step = PEAK_STEP * 0.7_f32.powi(epoch as i32);
        for batch in samples.chunks(BATCH) {
            let gradient = gradient(batch, &weights);
            let slopes = gradient.as_flattened().iter().zip(&mut squares);
            for (weight, (slope, square)) in weights.as_flattened_mut().iter_mut().zip(slopes) {
                *square += 0.05 * (slope * slope - *square);
                *weight -= step * slope / (square.sqrt() + 1e-9);
            }
        }
        let errors = held_back
            .iter()
            .map(|sample| (sample.predict(&weights) - sample.chances).powi(2));
        let error = 100.0 * (errors.sum::<f32>() / held_back.len() as f32).sqrt();
        println!(
            "pass {}: held-back error {error:.2} win-percent points",
            epoch + 1
        );
    }
    weights
}

pub fn fit(games: &Path) -> Result<Vec<u8>> {
    let mut samples = read_samples(games)?;
    ensure!(
        samples.len() >= BATCH,
        "{} has too few evaluated positions",
        games.display()
    );
    let held_back = samples.split_off(samples.len() * 19 / 20);
    println!(
        "{} positions, {} more held back",
        samples.len(),
        held_back.len()
    );
    let mut weights = descend(&mut samples, &held_back);
    // The fitted worth of having the move is mostly tactics, which the search finds
    // by itself. Left in, it makes scores swing between odd and even depths.
    weights[TEMPO] = [12.0; 2];
    let bytes = weights
        .as_flattened()
        .iter()
        .flat_map(|weight| (weight.round() as i16).to_le_bytes());
    Ok(bytes.collect())
}
