//! The log-mel spectrogram that Whisper was trained on.

use std::f32::consts::TAU;

use burn::tensor::Tensor;

use super::matrix;
use crate::sound::RATE;

pub const HOP: usize = 160;
const WINDOW: usize = 400;
const BINS: usize = WINDOW / 2 + 1;

pub struct Spectrum {
    /// Cosines and sines under a Hann window: for a few seconds, a product is as quick as an FFT.
    waves: [Tensor<2>; 2],
    filters: Tensor<2>,
}

fn table(rows: usize, columns: usize, value: impl Fn(usize, usize) -> f32) -> Tensor<2> {
    matrix(
        (0..rows * columns)
            .map(|index| value(index / columns, index % columns))
            .collect(),
        columns,
    )
}

/// Slaney's scale: linear up to 1 kHz, which is 15 mels, and then 27 mels for each factor of 6.4.
fn hertz(mels: f32) -> f32 {
    match mels < 15.0 {
        true => mels * 1000.0 / 15.0,
        false => 1000.0 * 6.4f32.powf((mels - 15.0) / 27.0),
    }
}

impl Spectrum {
    pub fn new(bands: usize) -> Self {
        let angle = |steps: usize| TAU * (steps % WINDOW) as f32 / WINDOW as f32;
        let wave = |shape: fn(f32) -> f32| {
            table(WINDOW, BINS, |time, bin| {
                shape(angle(time * bin)) * (1.0 - angle(time).cos()) / 2.0
            })
        };
        let top = 15.0 + 27.0 * (RATE as f32 / 2000.0).log(6.4);
        let filters = table(BINS, bands, |bin, band| {
            let [low, peak, high] =
                [0, 1, 2].map(|edge| hertz(top * (band + edge) as f32 / (bands + 1) as f32));
            let at = (bin * RATE / WINDOW) as f32;
            let height = ((at - low) / (peak - low)).min((high - at) / (high - peak));
            height.max(0.0) * 2.0 / (high - low)
        });
        Self {
            waves: [wave(f32::cos), wave(f32::sin)],
            filters,
        }
    }

    /// `[frames, bands]`, with silence after the end of `samples`.
    pub fn of(&self, samples: &[f32], frames: usize) -> Tensor<2> {
        let windows = table(frames, WINDOW, |frame, time| {
            // Each window is centred on its frame, and mirrored at the start.
            *samples
                .get((frame * HOP + time).abs_diff(WINDOW / 2))
                .unwrap_or(&0.0)
        });
        let [real, imaginary] = self.waves.clone().map(|wave| windows.clone().matmul(wave));
        let power = real.clone() * real + imaginary.clone() * imaginary;
        let bels = power.matmul(self.filters.clone()).clamp_min(1e-10).log() / 10f32.ln();
        let loudest: f32 = bels.clone().max().into_scalar();
        (bels.clamp_min(loudest - 8.0) + 4.0) / 4.0
    }
}
