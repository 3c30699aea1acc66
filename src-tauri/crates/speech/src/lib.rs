//! Moves and commands in words, and sound to words, on the device.

mod error;
mod hearing;
mod model_files;
mod phrase;
mod recogniser;
mod sound;
mod whisper;

pub use error::SpeechError;
pub use hearing::{Hearing, interpret};
pub use model_files::{MODEL_BYTES, MODEL_URL, ModelStore};
pub use phrase::{Grammar, Meaning, Phrase, Placing, SaidMove, SpokenCommand, Spot};
pub use recogniser::{Guess, Recogniser};
pub use sound::Sound;
