//! Fetching one Maia-1 file from its authors' repository.

use std::{path::Path, time::Duration};

use copychess_games::{FileDownloadError, PinnedFile};

use super::{MAX_FILE_BYTES, MaiaId};

/// The folder of weights, at a fixed commit.
pub const MAIA_URL: &str = "https://raw.githubusercontent.com/CSSLab/maia-chess/e464f161c295f4246c2082f7b36d646d9bd14e7c/maia_weights";

/// Saves the network in `folder`, as [`PinnedFile::download`] does.
pub async fn download_maia(
    base_url: &str,
    id: MaiaId,
    folder: &Path,
    pause: Duration,
) -> Result<(), FileDownloadError> {
    let file = PinnedFile {
        name: &id.file_name(),
        max_bytes: MAX_FILE_BYTES as u64,
        sha256: id.checksum(),
    };
    file.download(base_url, folder, pause, drop).await
}
