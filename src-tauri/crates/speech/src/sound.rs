//! A recording, as the model takes it: one channel at 16 kHz.

use std::io::{Cursor, Read};

use rubato::{
    Async, FixedAsync, Resampler, SincInterpolationParameters,
    audioadapter_buffers::direct::InterleavedSlice,
};
use waveadapter::{WavError, WavReader};

use crate::SpeechError;

pub(crate) const RATE: usize = 16_000;
const LONGEST_SECONDS: usize = 60;
/// More than a minute of stereo at the highest rate and depth.
const LARGEST_FILE: u64 = 256 << 20;
/// Loudness is measured over 20 ms.
const FRAME: usize = RATE / 50;
/// Kept on each side of the loud part, for soft consonants.
const MARGIN_FRAMES: usize = 15;

pub struct Sound(Vec<f32>);

impl Sound {
    /// `samples` run from -1 to 1.
    pub fn new(samples: &[f32], rate: u32) -> Result<Self, SpeechError> {
        if !(8_000..=192_000).contains(&rate) {
            return Err(SpeechError::Rate(rate));
        }
        if samples.len() > LONGEST_SECONDS * rate as usize {
            return Err(SpeechError::TooLong);
        }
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

    /// `input` may be a pipe.
    pub fn from_wav(input: impl Read) -> Result<Self, SpeechError> {
        let mut file = Vec::new();
        let size = input.take(LARGEST_FILE).read_to_end(&mut file);
        if size.map_err(SpeechError::Unreadable)? as u64 == LARGEST_FILE {
            return Err(SpeechError::TooLong);
        }
        let (samples, rate) = decode(file).map_err(|error| match error {
            WavError::UnsupportedFormat(_) => SpeechError::Compressed,
            _ => SpeechError::NotWav,
        })?;
        Self::new(&samples, rate)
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

/// The samples in one channel, and their rate.
fn decode(mut file: Vec<u8>) -> Result<(Vec<f32>, u32), WavError> {
    let header = WavReader::new(Cursor::new(&file))?.params().clone();
    // A recorder that was stopped, or wrote to a pipe, leaves no length and may end within a frame.
    let start = header.data_offset as usize;
    if header.data_length == 0 {
        file[start - 4..start].fill(u8::MAX);
    }
    file.truncate(file.len() - (file.len() - start) % header.frame_bytes().max(1));
    let samples = WavReader::new(Cursor::new(file))?
        .read_all_to_float()?
        .take_data();
    let mix = |frame: &[f32]| frame.iter().sum::<f32>() / frame.len() as f32;
    let mixed = samples.chunks_exact(header.channels()).map(mix);
    Ok((mixed.collect(), header.sample_rate() as u32))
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
