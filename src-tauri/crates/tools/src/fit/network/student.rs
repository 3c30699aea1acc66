//! The network in floats, and its training.

use copychess_engine::evaluation::network::{
    CENTIPAWN, INPUTS, ONE, ROWS, WIDTH, input_rows, output_rows,
};
use multiversion::multiversion;
use rand::{Rng, RngExt};
use shakmaty::{Board, Color};

use crate::fit::targets::chances;

/// What an output weight of one is worth, in centipawns.
const OUTPUT: f32 = 100.0;

type Rows = Vec<[f32; WIDTH]>;

pub struct Sample {
    pub board: Board,
    pub turn: Color,
    /// The evaluation without the network.
    pub plain: f32,
    pub chances: f32,
}

/// Adam on the squared error in winning chances.
pub struct Student {
    weights: Rows,
    moments: Vec<[f32; 2]>,
}

impl Student {
    pub fn new(rng: &mut impl Rng) -> Self {
        let row = |_| [(); WIDTH].map(|()| rng.random_range(-0.05..0.06));
        Self {
            weights: (0..ROWS).map(row).collect(),
            moments: vec![[0.0; 2]; ROWS * WIDTH],
        }
    }

    pub fn learn(&mut self, batch: &[Sample], rate: f32) {
        let (_, slopes) = error_and_slopes(&self.weights, batch);
        let weights = self.weights.as_flattened_mut().iter_mut();
        for ((weight, slope), [mean, square]) in
            weights.zip(slopes.as_flattened()).zip(&mut self.moments)
        {
            // The small term keeps the moments of rows that no position has from going subnormal.
            let slope = slope + 1e-12;
            *mean += 0.1 * (slope - *mean);
            *square += 0.01 * (slope * slope - *square);
            *weight = (*weight - rate * *mean / (square.sqrt() + 1e-6)).clamp(-3.0, 3.0);
        }
    }

    /// The root mean square, in win-percent points.
    pub fn error(&self, samples: &[Sample]) -> f32 {
        100.0 * (error_and_slopes(&self.weights, samples).0 / samples.len() as f32).sqrt()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let row = |(index, row): (usize, &[f32; WIDTH])| {
            let unit = if index < INPUTS {
                f32::from(ONE)
            } else {
                OUTPUT * CENTIPAWN as f32
            };
            row.map(|weight| ((weight * unit).round() as i16).to_le_bytes())
        };
        self.weights
            .iter()
            .enumerate()
            .flat_map(row)
            .flatten()
            .collect()
    }
}

#[inline(always)]
fn add(sums: &mut [f32; WIDTH], row: &[f32; WIDTH]) {
    for (sum, more) in sums.iter_mut().zip(row) {
        *sum += more;
    }
}

/// Both are summed over the samples.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn error_and_slopes(weights: &Rows, samples: &[Sample]) -> (f32, Rows) {
    let (mut error, mut slopes) = (0.0, vec![[0.0; WIDTH]; ROWS]);
    for sample in samples {
        let sides = output_rows(&sample.board, sample.turn);
        let (mut held, mut outputs) = ([[0.0; WIDTH]; 2], [0.0; WIDTH]);
        for (held, (side, output)) in held.iter_mut().zip(sides) {
            let mut sums = [0.0; WIDTH];
            input_rows(
                &sample.board,
                side,
                #[inline(always)]
                |row| add(&mut sums, &weights[row]),
            );
            for unit in 0..WIDTH {
                held[unit] = sums[unit].clamp(0.0, 1.0);
                outputs[unit] += held[unit] * held[unit] * weights[output][unit];
            }
        }
        let predicted = chances(sample.plain + OUTPUT * outputs.iter().sum::<f32>());
        error += (predicted - sample.chances).powi(2);
        let slope = (predicted - sample.chances) * predicted * (1.0 - predicted);
        for (held, (side, output)) in held.iter().zip(sides) {
            let mut back = [0.0; WIDTH];
            for unit in 0..WIDTH {
                slopes[output][unit] += slope * held[unit] * held[unit];
                let rise = if held[unit] < 1.0 {
                    2.0 * held[unit]
                } else {
                    0.0
                };
                back[unit] = slope * rise * weights[output][unit];
            }
            input_rows(
                &sample.board,
                side,
                #[inline(always)]
                |row| add(&mut slopes[row], &back),
            );
        }
    }
    (error, slopes)
}
