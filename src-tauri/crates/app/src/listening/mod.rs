//! The speech model, and the words in a recording. No sound is kept.

mod doubt;

use std::{
    path::Path,
    sync::{Arc, Mutex},
};

use copychess_speech::{
    Grammar, MODEL_BYTES, MODEL_URL, ModelStore, Recogniser, Sound, SpeechError, interpret,
};
use serde::{Deserialize, Serialize};
use tokio_util::sync::CancellationToken;
use ts_rs::TS;

pub use self::doubt::{Heard, Step, weigh_words};
use crate::{
    Error, ErrorKind, Event, Result, Session, lock,
    picture::Picture,
    play::{Play, legal_position},
};

#[derive(Clone)]
pub struct Listening {
    session: Session,
    play: Play,
    picture: Picture,
    recogniser: Arc<Mutex<Option<Arc<Recogniser>>>>,
    download: Arc<Mutex<Option<CancellationToken>>>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SpeechModel {
    /// Where it is, if the device has one.
    pub folder: Option<String>,
    /// The size of the download.
    pub megabytes: u32,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SpeechDownload {
    pub percent: u8,
}

impl Event for SpeechDownload {
    const NAME: &'static str = "speech-download";
}

/// What the speaker is likely to say.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[ts(rename = "SpeechTopic")]
pub enum Topic {
    CurrentGame,
    Picture,
    MoveIn { fen: String },
}

impl Listening {
    pub(crate) fn new(session: &Session, play: &Play, picture: &Picture) -> Self {
        Self {
            session: session.clone(),
            play: play.clone(),
            picture: picture.clone(),
            recogniser: Arc::default(),
            download: Arc::default(),
        }
    }

    fn store(&self) -> ModelStore {
        ModelStore::in_data_folder(&self.session.config().data_folder)
    }

    pub fn speech_model(&self) -> SpeechModel {
        SpeechModel {
            folder: (self.store().folder()).map(|folder| folder.display().to_string()),
            megabytes: MODEL_BYTES.div_ceil(1_000_000) as u32,
        }
    }

    /// False if it was stopped.
    pub fn download_speech_model(&self) -> Result<bool> {
        let stop = self.session.until_sign_out();
        if lock(&self.download).get_or_insert_with(|| stop.clone()) != &stop {
            return Err(Error::invalid("The speech model is already on its way."));
        }
        let (store, mut told) = (self.store(), 0);
        let url = self
            .session
            .config()
            .speech_url
            .as_deref()
            .unwrap_or(MODEL_URL);
        let download = store.download(url, |bytes| {
            let percent = (100 * bytes / MODEL_BYTES) as u8;
            if std::mem::replace(&mut told, percent) != percent {
                self.session.emit(&SpeechDownload { percent });
            }
        });
        let outcome = self
            .session
            .runtime()
            .block_on(stop.run_until_cancelled(download));
        *lock(&self.download) = None;
        Ok(outcome.transpose()?.is_some())
    }

    pub fn stop_speech_download(&self) {
        lock(&self.download)
            .iter()
            .for_each(CancellationToken::cancel);
    }

    pub fn choose_speech_folder(&self, folder: &Path) -> Result<()> {
        self.store().choose(folder)?;
        self.stop_listening();
        Ok(())
    }

    pub fn remove_speech_model(&self) -> Result<()> {
        self.stop_listening();
        Ok(self.store().remove()?)
    }

    /// Loads the model, so that the first words are answered as quickly as the rest.
    pub fn start_listening(&self) -> Result<()> {
        self.recogniser().map(drop)
    }

    /// Gives the model's memory back.
    pub fn stop_listening(&self) {
        *lock(&self.recogniser) = None;
    }

    fn recogniser(&self) -> Result<Arc<Recogniser>> {
        match &mut *lock(&self.recogniser) {
            Some(loaded) => Ok(loaded.clone()),
            empty => Ok(empty.insert(Arc::new(self.store().load()?)).clone()),
        }
    }

    /// None for silence, noise and talk of other things.
    pub fn hear(&self, samples: &[i16], rate: u32, topic: Topic) -> Result<Option<Heard>> {
        let (grammar, position) = match topic {
            Topic::CurrentGame => self.play.expected_speech()?,
            Topic::MoveIn { fen } => (Grammar::Moves, Some(legal_position(&fen)?)),
            Topic::Picture => match self.picture.position_to_move_in() {
                None => (Grammar::Squares, None),
                position => (Grammar::Moves, position),
            },
        };
        let samples = samples.iter().map(|&sample| f32::from(sample) / 32_768.0);
        let guesses = self
            .recogniser()?
            .recognise_as(&Sound::new(&Vec::from_iter(samples), rate)?, grammar);
        Ok(interpret(&guesses, position.as_ref()).map(|hearing| Heard {
            text: hearing.phrase.to_string(),
            confirm: hearing.confirm,
            runner_up: (hearing.runner_up)
                .filter(|next| doubt::yes_or_no(&next.meaning).is_none())
                .map(|next| next.to_string()),
        }))
    }
}

impl From<SpeechError> for Error {
    fn from(error: SpeechError) -> Self {
        let kind = match error {
            SpeechError::NoModel => ErrorKind::NotFound,
            SpeechError::File { .. } => ErrorKind::Storage,
            SpeechError::Offline => ErrorKind::Offline,
            SpeechError::Refused { .. } | SpeechError::Checksum { .. } => ErrorKind::Service,
            _ => ErrorKind::Invalid,
        };
        Self::sentence(kind, error)
    }
}
