//! Why the reference games could not be read or changed, in words for the user.

use std::io;

use copychess_files::plain_cause;
use copychess_games::{FetchError, FileDownloadError};
use copychess_library::LibraryError;
use rusqlite::{ErrorCode, ffi::SQLITE_IOERR_SHMSIZE};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the disk is full. The reference games so far are kept: free some space and try again")]
    DiskFull,
    #[error("the reference games are damaged: remove them all, and add them again")]
    Damaged,
    #[error("the reference games were saved by a newer version of CopyChess")]
    NewerVersion,
    #[error("another CopyChess is changing the reference games: try again when it has finished")]
    Busy,
    #[error("the reference games could not be read or written: {0}")]
    Storage(&'static str),
    #[error("that game is no longer among the reference games")]
    NoSuchGame,
    #[error("the reference games have no source called \"{0}\"")]
    NoSuchSource(String),
    #[error(transparent)]
    Fetch(#[from] FetchError),
    #[error(transparent)]
    Download(FileDownloadError),
    /// A phrase for each file or month that failed. The others are in.
    #[error("{}", some_of(.0))]
    Incomplete(Vec<String>),
    #[error("it was stopped")]
    Stopped,
}

fn some_of(problems: &[String]) -> String {
    const TOLD: usize = 3;
    let told = problems[..problems.len().min(TOLD)].join("; ");
    match problems.len().saturating_sub(TOLD) {
        0 => told,
        others => format!("{told}; and {others} more could not be read"),
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::DiskFull,
            _ => Self::Storage(plain_cause(&error)),
        }
    }
}

impl From<FileDownloadError> for Error {
    fn from(error: FileDownloadError) -> Self {
        match error {
            FileDownloadError::File { cause, .. } => cause.into(),
            other => Self::Download(other),
        }
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        let extended = error.sqlite_error().map(|it| it.extended_code.get());
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Self::DiskFull,
            _ if extended == Some(SQLITE_IOERR_SHMSIZE) => Self::DiskFull,
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) | None => Self::Damaged,
            Some(ErrorCode::DatabaseBusy) => Self::Busy,
            Some(_) => Self::Storage("check that the app's folder can be written to"),
        }
    }
}

impl From<LibraryError> for Error {
    fn from(error: LibraryError) -> Self {
        match error {
            LibraryError::Sql(error) => error.into(),
            LibraryError::NoSuchGame => Self::NoSuchGame,
            LibraryError::UnreadableNotes(_) | LibraryError::Damaged => Self::Damaged,
        }
    }
}
