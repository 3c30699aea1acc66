//! Where a device keeps its speech model, and how it gets one.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::Duration,
};

use copychess_games::{FileDownloadError, PinnedFile};

use crate::{Recogniser, SpeechError};

/// OpenAI's whisper-tiny, at a fixed commit.
pub const MODEL_URL: &str =
    "https://huggingface.co/openai/whisper-tiny/resolve/169d4a4341b33bc18d8881c4b69c2e104e1cc0af";
pub const MODEL_BYTES: u64 = TOKENIZER.max_bytes + WEIGHTS.max_bytes;

pub(crate) const TOKENIZER: PinnedFile = PinnedFile {
    name: "tokenizer.json",
    max_bytes: 2_480_466,
    sha256: "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566",
};
pub(crate) const WEIGHTS: PinnedFile = PinnedFile {
    name: "model.safetensors",
    max_bytes: 151_061_672,
    sha256: "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395",
};
/// Holds the path of a folder that the user chose, as JSON.
const CHOICE: &str = "chosen-folder.json";

/// One for the device, shared by all accounts and the command line.
#[derive(Clone, Debug)]
pub struct ModelStore(PathBuf);

impl ModelStore {
    pub fn in_data_folder(data_folder: &Path) -> Self {
        Self(data_folder.join("speech"))
    }

    /// The chosen folder or else the download, if its files are there.
    pub fn folder(&self) -> Option<PathBuf> {
        let choice = fs::read(self.0.join(CHOICE)).ok();
        let chosen = choice.and_then(|json| serde_json::from_slice(&json).ok());
        let is_whole = |folder: &PathBuf| {
            [TOKENIZER, WEIGHTS]
                .iter()
                .all(|file| folder.join(file.name).is_file())
        };
        chosen.into_iter().chain([self.0.clone()]).find(is_whole)
    }

    pub fn load(&self) -> Result<Recogniser, SpeechError> {
        Recogniser::load(&self.folder().ok_or(SpeechError::NoModel)?)
    }

    /// Uses the model in `folder` from now on, if it loads.
    pub fn choose(&self, folder: &Path) -> Result<Recogniser, SpeechError> {
        let recogniser = Recogniser::load(folder)?;
        let save = || {
            fs::create_dir_all(&self.0)?;
            fs::write(self.0.join(CHOICE), serde_json::to_vec(folder)?)
        };
        save().map_err(SpeechError::at(&self.0))?;
        Ok(recogniser)
    }

    /// Deletes the download and forgets a chosen folder, whose files stay.
    pub fn remove(&self) -> Result<(), SpeechError> {
        match fs::remove_dir_all(&self.0) {
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                Err(SpeechError::at(&self.0)(cause))
            }
            _ => Ok(()),
        }
    }

    /// Saves each file as [`PinnedFile::download`] does. `progress` is told the bytes so far.
    pub async fn download(
        &self,
        base_url: &str,
        pause: Duration,
        mut progress: impl FnMut(u64),
    ) -> Result<(), FileDownloadError> {
        for (file, before) in [(TOKENIZER, 0), (WEIGHTS, TOKENIZER.max_bytes)] {
            let progress = |bytes| progress(before + bytes);
            file.download(base_url, &self.0, pause, progress).await?;
        }
        Ok(())
    }
}
