//! Fetching one Maia-1 file from its authors' repository.

use std::{fs, io::Write, path::Path};

use copychess_games::http_client;

use super::{MOST_FILE_BYTES, MaiaError, MaiaId, verify};

/// The folder of weights, at a fixed commit.
pub const MAIA_URL: &str = "https://raw.githubusercontent.com/CSSLab/maia-chess/e464f161c295f4246c2082f7b36d646d9bd14e7c/maia_weights";

/// Saves the network in `folder`, whole and with the pinned checksum, or not at all.
pub async fn download_maia(base_url: &str, id: MaiaId, folder: &Path) -> Result<(), MaiaError> {
    download(base_url, &id.file_name(), id.checksum(), folder).await
}

pub(super) async fn download(
    base_url: &str,
    name: &str,
    checksum: &str,
    folder: &Path,
) -> Result<(), MaiaError> {
    let url = format!("{}/{name}", base_url.trim_end_matches('/'));
    let bytes = fetch(&url).await.map_err(|error| match error.status() {
        Some(status) => MaiaError::Refused {
            name: name.into(),
            status: status.as_u16(),
        },
        None => MaiaError::Offline { name: name.into() },
    })?;
    verify(name, &bytes, checksum)?;
    let path = folder.join(name);
    let save = || {
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(&bytes)?;
        file.as_file().sync_all()?;
        file.persist(&path)
            .map(drop)
            .map_err(|failure| failure.error)
    };
    save().map_err(|cause| MaiaError::File {
        path: path.clone(),
        cause,
    })
}

async fn fetch(url: &str) -> reqwest::Result<Vec<u8>> {
    let mut response = http_client()?.get(url).send().await?.error_for_status()?;
    let mut bytes = Vec::new();
    while bytes.len() < MOST_FILE_BYTES
        && let Some(chunk) = response.chunk().await?
    {
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}
