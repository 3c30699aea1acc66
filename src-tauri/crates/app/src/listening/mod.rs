//! The speech model, and the words in a recording. No sound is kept.

mod doubt;

use std::{
    path::Path,
    sync::{Arc, Mutex},
};

use copychess_chess::legal_position;
use copychess_games::FileDownloadError;
use copychess_speech::{
    Grammar, MODEL_BYTES, MODEL_URL, ModelStore, Recogniser, Sound, SpeechError, interpret,
};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::doubt::{Heard, HearingStep, weigh_words};
use crate::{
    Error, ErrorKind, Result, Session,
    jobs::{Job, JobStatus, Priority, Queue, Task},
    lock,
    play::Play,
    visualisation::Visualisation,
};

#[derive(Clone)]
pub struct Listening {
    session: Session,
    queue: Queue,
    play: Play,
    visualisation: Visualisation,
    recogniser: Arc<Mutex<Option<Arc<Recogniser>>>>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SpeechModel {
    /// Where it is, if the device has one.
    pub folder: Option<String>,
    /// The size of the download.
    pub megabytes: u32,
}

/// What the speaker is likely to say.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum SpeechTopic {
    CurrentGame,
    Picture,
    MoveIn { fen: String },
}

impl Listening {
    pub(crate) fn new(
        session: &Session,
        queue: &Queue,
        play: &Play,
        visualisation: &Visualisation,
    ) -> Self {
        Self {
            session: session.clone(),
            queue: queue.clone(),
            play: play.clone(),
            visualisation: visualisation.clone(),
            recogniser: Arc::default(),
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

    pub fn download_speech_model(&self) -> Result<()> {
        (self.queue).change(|db| self.queue.enqueue(db, &FetchSpeechModel))
    }

    pub fn choose_speech_folder(&self, folder: &Path) -> Result<()> {
        self.store().choose(folder)?;
        self.stop_listening();
        (self.queue).change(|db| self.queue.remove(db, &FetchSpeechModel))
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
    pub fn hear(&self, samples: &[i16], rate: u32, topic: SpeechTopic) -> Result<Option<Heard>> {
        let (grammar, position) = match topic {
            SpeechTopic::CurrentGame => self.play.expected_speech()?,
            SpeechTopic::MoveIn { fen } => (Grammar::Moves, Some(legal_position(&fen)?)),
            SpeechTopic::Picture => match self.visualisation.position_to_move_in() {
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

/// What has arrived of the files is its progress.
#[derive(Serialize, Deserialize)]
pub(crate) struct FetchSpeechModel;

impl Task for FetchSpeechModel {
    const KIND: &'static str = "speech-model";
    const TITLE: &'static str = "The speech model";
    const PRIORITY: Priority = Priority::AtOnce;
    const OUTCOMES: Option<[&'static str; 2]> = Some(["is ready", "is not ready"]);
    type Part = Listening;

    fn run(&self, listening: &Listening, job: &Job) -> Result<()> {
        let (store, config) = (listening.store(), listening.session.config());
        let url = config.speech_url.as_deref().unwrap_or(MODEL_URL);
        let mut told = None;
        job.wait_for(store.download(url, config.patience.retry, |bytes| {
            let percent = 100 * bytes / MODEL_BYTES;
            if told.replace(percent) != Some(percent) {
                let fraction = percent as f32 / 100.0;
                job.report(JobStatus::FetchingFile { fraction });
            }
        }))??;
        job.complete(|_| Ok(()))
    }

    fn abandon(&self, listening: &Listening, _: &Connection) -> Result<()> {
        match listening.store().folder() {
            None => listening.remove_speech_model(),
            Some(_) => Ok(()),
        }
    }
}

impl From<FileDownloadError> for Error {
    fn from(error: FileDownloadError) -> Self {
        let kind = match error {
            FileDownloadError::File { cause, .. } => return cause.into(),
            FileDownloadError::Offline { .. } => ErrorKind::Offline,
            _ => ErrorKind::Service,
        };
        Self::new(kind, format!("The file {error}."))
    }
}

impl From<SpeechError> for Error {
    fn from(error: SpeechError) -> Self {
        let kind = match error {
            SpeechError::NoModel => ErrorKind::NotFound,
            SpeechError::File { .. } => ErrorKind::Storage,
            _ => ErrorKind::Invalid,
        };
        Self::sentence(kind, error)
    }
}
