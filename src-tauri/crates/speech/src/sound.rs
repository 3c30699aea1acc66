//! A recording, as the model takes it: one channel at 16 kHz.

use std::io::Read;

use hound::{SampleFormat, WavReader};
use rubato::{
    Async, FixedAsync, Resampler, SincInterpolationParameters,
    audioadapter_buffers::direct::InterleavedSlice,
};

use crate::SpeechError;

pub(crate) const RATE: usize = 16_000;
const LONGEST_SECONDS: usize = 60;
/// Loudness is measured over 20 ms.
const FRAME: usize = RATE / 50;
/// Kept on each side of the loud part, for soft consonants.
const MARGIN_FRAMES: usize = 15;

pub struct Sound(Vec<f32>);

impl Sound {
    /// `samples` run from -1 to 1.
    pub fn new(samples: &[f32], rate: u32) -> Result<Self, SpeechError> {
        check(samples.len(), rate)?;
        if rate as usize == RATE || samples.is_empty() {
            return Ok(Self(samples.to_vec()));
        }
        let (ratio, filter) = (
            RATE as f64 / f64::from(rate),
            SincInterpolationParameters::default(),
        );
        let input =
            InterleavedSlice::new(samples, 1, samples.len()).expect("the length is its own");
        let output = Async::new_sinc(ratio, 1.0, &filter, 1024, 1, FixedAsync::Input)
            .expect("the rate has been checked")
            .process_all(&input, samples.len(), None)
            .expect("it has one channel");
        Ok(Self(output.take_data()))
    }

    pub fn from_wav(input: impl Read) -> Result<Self, SpeechError> {
        let reader = WavReader::new(input)?;
        let spec = reader.spec();
        let channels = usize::from(spec.channels);
        check(0, spec.sample_rate)?;
        let most = (LONGEST_SECONDS * spec.sample_rate as usize + 1) * channels;
        // A recorder that was stopped, or wrote to a pipe, leaves a header that promises more.
        let samples: Vec<f32> = match spec.sample_format {
            SampleFormat::Float => {
                (reader.into_samples().take(most).map_while(Result::ok)).collect()
            }
            SampleFormat::Int => {
                let full_scale = 2f32.powi(i32::from(spec.bits_per_sample) - 1);
                let samples = reader
                    .into_samples::<i32>()
                    .take(most)
                    .map_while(Result::ok);
                samples.map(|sample| sample as f32 / full_scale).collect()
            }
        };
        let mix = |frame: &[f32]| frame.iter().sum::<f32>() / channels as f32;
        Self::new(
            &Vec::from_iter(samples.chunks_exact(channels).map(mix)),
            spec.sample_rate,
        )
    }

    /// The part that stands out from the background, at full volume. None for silence or a steady noise.
    pub(crate) fn speech(&self) -> Option<Vec<f32>> {
        let levels: Vec<f32> = self.0.chunks_exact(FRAME).map(loudness).collect();
        let mut sorted = levels.clone();
        sorted.sort_by(f32::total_cmp);
        // A click is shorter than the four loudest frames.
        let (background, loud) = (*sorted.get(sorted.len() / 20)?, *sorted.iter().nth_back(4)?);
        if !(loud.is_finite() && loud > 0.001 && loud > 2.5 * background) {
            return None;
        }
        let is_speech = |&level: &f32| level > (2.0 * background).max(loud / 10.0);
        let first = levels
            .iter()
            .position(is_speech)?
            .saturating_sub(MARGIN_FRAMES);
        let last = levels.iter().rposition(is_speech)? + MARGIN_FRAMES;
        let part = &self.0[first * FRAME..self.0.len().min(last * FRAME)];
        Some(part.iter().map(|sample| sample * 0.2 / loud).collect())
    }
}

fn check(samples: usize, rate: u32) -> Result<(), SpeechError> {
    match rate {
        ..8_000 | 192_001.. => Err(SpeechError::Rate(rate)),
        _ if samples > LONGEST_SECONDS * rate as usize => Err(SpeechError::TooLong),
        _ => Ok(()),
    }
}

/// The standard deviation, which a microphone's constant offset does not change.
fn loudness(frame: &[f32]) -> f32 {
    let mean = frame.iter().sum::<f32>() / FRAME as f32;
    (frame
        .iter()
        .map(|sample| (sample - mean).powi(2))
        .sum::<f32>()
        / FRAME as f32)
        .sqrt()
}
