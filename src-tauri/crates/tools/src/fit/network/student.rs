//! Training the network. Errors are those of the engine's own integers, and floats beside them
//! gather the small steps.

use copychess_engine::nnue::{INPUTS, Network, ONE, OUTPUT_SHIFT, PLACEMENTS, Row, STAGES, WIDTH};
use multiversion::multiversion;
use rand::{Rng, RngExt};

use super::sample::Sample;

/// Errors count less and less past this value, where the game is decided anyway.
const DECIDED: f32 = 800.0;
/// With four men at most there is nothing left but to mate, and that takes exact large values.
const DECIDED_AT_THE_END: f32 = 2_500.0;
/// What a float of one is, as an output weight.
const OUTPUT_UNIT: f32 = 1_600.0;
/// After the inputs' rows come the biases, the outputs, and what each placement is worth in every
/// king bucket alike, which spares the rare buckets from learning chess afresh.
const BIASES: usize = INPUTS;
const OUTPUTS: usize = BIASES + 1;
const SHARED: usize = OUTPUTS + 2 * STAGES;
const ROWS: usize = SHARED + PLACEMENTS;
const ZERO: Row<f32> = Row([0.0; WIDTH]);

/// AdamW on the squared error.
pub struct Student {
    pub network: Network,
    weights: Vec<Row<f32>>,
    slopes: Vec<Row<f32>>,
    moments: Vec<[Row<f32>; 2]>,
}

impl Student {
    pub fn new(rng: &mut impl Rng) -> Self {
        let row = |row| match row {
            ..BIASES => ZERO,
            BIASES => Row([0.2; WIDTH]),
            OUTPUTS..SHARED => Row([(); WIDTH].map(|()| rng.random_range(-0.02..0.02))),
            _ => Row([(); WIDTH].map(|()| rng.random_range(-0.07..0.07))),
        };
        let mut student = Self {
            network: Network {
                inputs: vec![Row([0; WIDTH]); INPUTS],
                biases: Row([0; WIDTH]),
                outputs: vec![[Row([0; WIDTH]); 2]; STAGES],
            },
            weights: (0..ROWS).map(row).collect(),
            slopes: vec![ZERO; ROWS],
            moments: vec![[ZERO; 2]; ROWS],
        };
        round(&mut student);
        student
    }

    pub fn learn(&mut self, batch: &mut [Sample], rate: f32) {
        // Keeps the weights in use within the processor's cache.
        batch.sort_by_cached_key(Sample::buckets);
        squared_error(&self.network, batch, Some(&mut self.slopes));
        descend(self, rate);
        round(self);
    }

    /// The root mean square, in the network's units.
    pub fn error(&self, samples: &[Sample]) -> f32 {
        (squared_error(&self.network, samples, None) / samples.len() as f64).sqrt() as f32
    }
}

#[inline(always)]
fn add(sums: &mut Row<f32>, row: &Row<f32>) {
    for (sum, more) in sums.0.iter_mut().zip(&row.0) {
        *sum += more;
    }
}

/// Summed over the samples, as are the slopes.
#[multiversion(targets("x86_64+avx512bw+bmi1+popcnt", "x86_64+avx2+bmi1+popcnt"))]
fn squared_error(
    network: &Network,
    samples: &[Sample],
    mut slopes: Option<&mut [Row<f32>]>,
) -> f64 {
    let (mut total, mut inputs) = (0.0, [[0; 32]; 2]);
    for sample in samples {
        let (count, stage) = (sample.inputs(&mut inputs), sample.stage());
        let mut sums = [network.biases; 2];
        for (sums, inputs) in sums.iter_mut().zip(&inputs) {
            // In parts that fit the registers.
            for (part, sums) in sums.0.as_chunks_mut::<128>().0.iter_mut().enumerate() {
                let mut held = *sums;
                for &input in &inputs[..count] {
                    let row = &network.inputs[usize::from(input)].0.as_chunks::<128>().0[part];
                    for unit in 0..128 {
                        held[unit] += i16::from(row[unit]);
                    }
                }
                *sums = held;
            }
        }
        let decided = if stage == 0 {
            DECIDED_AT_THE_END
        } else {
            DECIDED
        };
        let predicted = network.output([&sums[0], &sums[1]], stage) as f32 / decided;
        let error = decided * (predicted.atan() - (sample.value() / decided).atan());
        total += f64::from(error * error);
        let Some(slopes) = &mut slopes else { continue };
        // A floor under the curve's slope, or a wild value would never be put right.
        let slope = error * (1.0 / (1.0 + predicted * predicted)).max(0.05);
        let slope = slope / (1 << OUTPUT_SHIFT) as f32;
        for side in 0..2 {
            let (mut back, weights) = (ZERO, &network.outputs[stage][side]);
            let output = &mut slopes[OUTPUTS + 2 * stage + side];
            for unit in 0..WIDTH {
                let held = f32::from(sums[side].0[unit].clamp(0, ONE));
                output.0[unit] += slope * held * held;
                let rise = if held < f32::from(ONE) { held } else { 0.0 };
                back.0[unit] = slope * rise * f32::from(weights.0[unit]);
            }
            for &input in &inputs[side][..count] {
                add(&mut slopes[usize::from(input)], &back);
            }
            add(&mut slopes[BIASES], &back);
        }
    }
    total
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn descend(student: &mut Student, rate: f32) {
    let (own, shared) = student.slopes.split_at_mut(SHARED);
    for (input, slopes) in own[..INPUTS].iter().enumerate() {
        add(&mut shared[input % PLACEMENTS], slopes);
    }
    let rows = student.weights.iter_mut().zip(&mut student.slopes);
    for ((weights, slopes), [means, squares]) in rows.zip(&mut student.moments) {
        for unit in 0..WIDTH {
            // The small term keeps the moments of rows that no position has from going subnormal.
            let slope = std::mem::take(&mut slopes.0[unit]) + 1e-9;
            let mean = means.0[unit] + 0.1 * (slope - means.0[unit]);
            let square = squares.0[unit] + 0.005 * (slope * slope - squares.0[unit]);
            let step = mean / (square.sqrt() + 1e-2) + 0.02 * weights.0[unit];
            (means.0[unit], squares.0[unit]) = (mean, square);
            weights.0[unit] = (weights.0[unit] - rate * step).clamp(-1.0, 1.0);
        }
    }
}

/// Sets the integers from the floats.
#[multiversion(targets("x86_64+avx512bw", "x86_64+avx2"))]
fn round(student: &mut Student) {
    // Adding this leaves the nearest integer in a float's low bits, which `as` is slow to give.
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
    let nearest = |value: f32| (value + ROUNDER).to_bits() as i16;
    let (weights, network) = (&student.weights, &mut student.network);
    for (input, row) in network.inputs.iter_mut().enumerate() {
        let (own, shared) = (&weights[input], &weights[SHARED + input % PLACEMENTS]);
        for unit in 0..WIDTH {
            let weight = nearest((own.0[unit] + shared.0[unit]) * f32::from(ONE));
            row.0[unit] = weight.clamp(-ONE, ONE) as i8;
        }
    }
    let wide = |row: &Row<f32>, unit: f32| Row(row.0.map(|weight| nearest(weight * unit)));
    network.biases = wide(&weights[BIASES], ONE.into());
    for (row, floats) in (network.outputs.as_flattened_mut().iter_mut()).zip(&weights[OUTPUTS..]) {
        *row = wide(floats, OUTPUT_UNIT);
    }
}
