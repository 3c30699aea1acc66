use std::{io, path::PathBuf};

use copychess_files::plain_cause;

#[derive(Debug, thiserror::Error)]
pub enum SpeechError {
    #[error("the speech model has not been downloaded")]
    NoModel,
    #[error("{} cannot be used: {}", path.display(), plain_cause(cause))]
    File { path: PathBuf, cause: io::Error },
    #[error("{} is not part of a Whisper model: {cause}", path.display())]
    NotWhisper { path: PathBuf, cause: String },
    #[error("{}", plain_cause(.0))]
    Unreadable(io::Error),
    #[error("it is not a WAV file")]
    NotWav,
    #[error("its sound is compressed: save it as a WAV file of plain samples")]
    Compressed,
    #[error("its rate, {0} Hz, is not between 8,000 and 192,000")]
    Rate(u32),
    #[error("it is longer than a minute")]
    TooLong,
}

impl SpeechError {
    pub(crate) fn at(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::File {
            path: path.into(),
            cause,
        }
    }
}
