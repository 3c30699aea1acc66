//! Downloading a file whose checksum is known, over a connection that may break.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use copychess_files::plain_cause;
use reqwest::{
    StatusCode,
    header::{ACCEPT_ENCODING, RANGE},
};
use sha2::{Digest, Sha256};

use crate::http::client_builder;

/// After a break. Each pause is twice the last, so these bridge about a minute.
const MAX_RETRIES: u32 = 6;

#[derive(Debug, thiserror::Error)]
pub enum FileDownloadError {
    #[error("{name} could not be downloaded; check the connection")]
    Offline { name: String },
    #[error("{name} could not be downloaded: the server answered with status {status}")]
    Refused { name: String, status: u16 },
    #[error(
        "{name} could not be downloaded: the server is limiting requests, so try again in a few minutes"
    )]
    RateLimited { name: String },
    #[error("{name} did not arrive as its makers published it, and was not kept")]
    Checksum { name: String },
    #[error("{} cannot be written: {}", path.display(), plain_cause(cause))]
    File { path: PathBuf, cause: io::Error },
}

pub struct PinnedFile<'a> {
    pub name: &'a str,
    pub max_bytes: u64,
    pub sha256: &'a str,
}

enum Failure {
    Http(reqwest::Error),
    File(io::Error),
    Checksum,
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Self {
        Self::Http(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::File(error)
    }
}

impl PinnedFile<'_> {
    /// Saves the file in `folder`, where it gets its name only once it is whole. A later call goes
    /// on from what has arrived. `pause` comes before the first retry, and `progress` is told the
    /// bytes so far.
    pub async fn download(
        &self,
        base_url: &str,
        folder: &Path,
        pause: Duration,
        mut progress: impl FnMut(u64),
    ) -> Result<(), FileDownloadError> {
        let (name, path) = (self.name.to_owned(), folder.join(self.name));
        if self.is_at(&path).unwrap_or(false) {
            return Ok(());
        }
        let url = format!("{}/{name}", base_url.trim_end_matches('/'));
        let (mut furthest, mut retries) = (0, 0);
        loop {
            let outcome = self.attempt(&url, folder, |bytes| {
                if bytes > furthest {
                    (furthest, retries) = (bytes, 0);
                    progress(bytes);
                }
            });
            let status = match outcome.await {
                Ok(()) => return Ok(()),
                Err(Failure::Checksum) => return Err(FileDownloadError::Checksum { name }),
                Err(Failure::File(cause)) => return Err(FileDownloadError::File { path, cause }),
                Err(Failure::Http(error)) => error.status(),
            };
            if status == Some(StatusCode::TOO_MANY_REQUESTS) {
                return Err(FileDownloadError::RateLimited { name });
            }
            let may_pass = status.is_none_or(|status| status.is_server_error());
            // Someone who is offline from the start should hear of it soon.
            if !may_pass || retries == if furthest == 0 { 1 } else { MAX_RETRIES } {
                return Err(match status.map(u16::from) {
                    Some(status) => FileDownloadError::Refused { name, status },
                    None => FileDownloadError::Offline { name },
                });
            }
            tokio::time::sleep(pause * (1 << retries)).await;
            retries += 1;
        }
    }

    async fn attempt(
        &self,
        url: &str,
        folder: &Path,
        mut progress: impl FnMut(u64),
    ) -> Result<(), Failure> {
        let part = folder.join(format!("{}.part", self.name));
        let held = fs::metadata(&part).map_or(0, |part| part.len());
        let request = (client_builder()?.build()?.get(url))
            .header(RANGE, format!("bytes={held}-"))
            .header(ACCEPT_ENCODING, "identity");
        let response = request.send().await?;
        // A range is refused if nothing is missing.
        if held == 0 || response.status() != StatusCode::RANGE_NOT_SATISFIABLE {
            let mut response = response.error_for_status()?;
            let is_rest = response.status() == StatusCode::PARTIAL_CONTENT;
            fs::create_dir_all(folder)?;
            let mut file = (File::options().write(true).create(true))
                .truncate(!is_rest)
                .open(&part)?;
            let mut received = file.seek(io::SeekFrom::End(0))?;
            while received <= self.max_bytes
                && let Some(chunk) = response.chunk().await?
            {
                file.write_all(&chunk)?;
                received += chunk.len() as u64;
                progress(received);
            }
            file.sync_all()?;
        }
        if !self.is_at(&part)? {
            fs::remove_file(part)?;
            return Err(Failure::Checksum);
        }
        Ok(fs::rename(part, folder.join(self.name))?)
    }

    fn is_at(&self, path: &Path) -> io::Result<bool> {
        let (mut file, mut digest) = (File::open(path)?, Sha256::new());
        let mut buffer = vec![0; 1 << 16];
        while let length @ 1.. = file.read(&mut buffer)? {
            digest.update(&buffer[..length]);
        }
        let bytes = digest.finalize().into_iter();
        Ok(String::from_iter(bytes.map(|byte| format!("{byte:02x}"))) == self.sha256)
    }
}
