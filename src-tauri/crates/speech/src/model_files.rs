//! Where a device keeps its speech model, and how it gets one.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use copychess_games::http_client;
use sha2::{Digest, Sha256};

use crate::{Recogniser, SpeechError};

/// OpenAI's whisper-tiny, at a fixed commit.
pub const MODEL_URL: &str =
    "https://huggingface.co/openai/whisper-tiny/resolve/169d4a4341b33bc18d8881c4b69c2e104e1cc0af";
pub const MODEL_BYTES: u64 = TOKENIZER.bytes + WEIGHTS.bytes;

pub(crate) struct ModelFile {
    pub name: &'static str,
    bytes: u64,
    sha256: &'static str,
}

pub(crate) const TOKENIZER: ModelFile = ModelFile {
    name: "tokenizer.json",
    bytes: 2_480_466,
    sha256: "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566",
};
pub(crate) const WEIGHTS: ModelFile = ModelFile {
    name: "model.safetensors",
    bytes: 151_061_672,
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

    /// Saves each file whole and with its pinned checksum, or not at all. `progress` is told the bytes so far.
    pub async fn download(
        &self,
        base_url: &str,
        mut progress: impl FnMut(u64),
    ) -> Result<(), SpeechError> {
        fs::create_dir_all(&self.0).map_err(SpeechError::at(&self.0))?;
        let mut before = 0;
        for ModelFile {
            name,
            bytes,
            sha256,
        } in [TOKENIZER, WEIGHTS]
        {
            let url = format!("{}/{name}", base_url.trim_end_matches('/'));
            let mut response = http_client()?.get(url).send().await?;
            if !response.status().is_success() {
                return Err(SpeechError::Refused {
                    name,
                    status: response.status().as_u16(),
                });
            }
            // Under a fixed name, so that what a killed download left is overwritten.
            let (path, part) = (self.0.join(name), self.0.join("download.part"));
            let file = fs::File::create(&part).map_err(SpeechError::at(&part))?;
            let mut file = tempfile::NamedTempFile::from_parts(
                file,
                tempfile::TempPath::try_from_path(&part).map_err(SpeechError::at(&part))?,
            );
            let (mut digest, mut received) = (Sha256::new(), 0);
            while received <= bytes
                && let Some(chunk) = response.chunk().await?
            {
                digest.update(&chunk);
                file.write_all(&chunk).map_err(SpeechError::at(&part))?;
                received += chunk.len() as u64;
                progress(before + received);
            }
            let found: String = digest
                .finalize()
                .iter()
                .map(|byte| format!("{byte:02x}"))
                .collect();
            if found != sha256 {
                return Err(SpeechError::Checksum { name });
            }
            let keep = || {
                file.as_file()
                    .sync_all()
                    .and_then(|()| Ok(file.persist(&path).map(drop)?))
            };
            keep().map_err(SpeechError::at(&path))?;
            before += bytes;
        }
        Ok(())
    }
}
