//! The one error that crosses to the interface: a kind to branch on, and a sentence to show.

use std::{
    fmt::Display,
    io::{self, Write},
};

use copychess_chess::Illegal;
use copychess_files::plain_cause;
use copychess_library::LibraryError;
use rusqlite::{ErrorCode, ffi::SQLITE_IOERR_SHMSIZE};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS, thiserror::Error)]
#[error("{message}")]
#[ts(rename = "AppError")]
pub struct Error {
    pub kind: ErrorKind,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum ErrorKind {
    /// The request makes no sense as it stands.
    Invalid,
    NotFound,
    /// No account is signed in.
    Locked,
    WrongPassword,
    TooManyTries,
    LimitReached,
    NoGames,
    // Only in a failed job that an earlier release stored.
    TooFewGames,
    UnknownPlayer,
    ClosedAccount,
    /// Chess.com must be told whom to contact, and the account has not said.
    ContactNeeded,
    Offline,
    /// An online service is down, or answered nonsense.
    Service,
    Cancelled,
    Damaged,
    NewerVersion,
    AlreadyRunning,
    DiskFull,
    /// A file could not be read or written.
    Storage,
    Internal,
}

impl Error {
    pub fn new(kind: ErrorKind, message: impl Display) -> Self {
        Self {
            kind,
            message: message.to_string(),
        }
    }

    pub fn invalid(message: impl Display) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub fn not_found(message: impl Display) -> Self {
        Self::new(ErrorKind::NotFound, message)
    }

    pub fn internal(cause: impl Display) -> Self {
        Self::logged(
            ErrorKind::Internal,
            "Something went wrong inside CopyChess. Try again, or restart the app.",
            cause,
        )
    }

    /// The `cause` is in developers' words, so it goes to the standard error and not to the person.
    fn logged(kind: ErrorKind, message: impl Display, cause: impl Display) -> Self {
        // Not `eprintln`, which panics if nothing is listening.
        let _ = writeln!(io::stderr(), "{message} ({cause})");
        Self::new(kind, message)
    }

    /// Makes a sentence of another crate's message, which is a lower-case phrase.
    pub(crate) fn sentence(kind: ErrorKind, phrase: impl Display) -> Self {
        let mut message = format!("{phrase}.");
        if let Some(first) = message.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        Self::new(kind, message)
    }

    pub(crate) fn locked() -> Self {
        Self::new(ErrorKind::Locked, "Sign in to an account first.")
    }

    pub(crate) fn cancelled() -> Self {
        Self::new(ErrorKind::Cancelled, "Cancelled.")
    }

    pub(crate) fn damaged_store() -> Self {
        Self::new(
            ErrorKind::Damaged,
            "This account's data is damaged. Restart CopyChess to rescue what can be read.",
        )
    }

    fn disk_full() -> Self {
        Self::new(
            ErrorKind::DiskFull,
            "The disk is full. What was saved before is safe: free some space and try again.",
        )
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::disk_full(),
            _ => Self::logged(
                ErrorKind::Storage,
                format!(
                    "A file could not be read or written: {}.",
                    plain_cause(&error)
                ),
                error,
            ),
        }
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Self::disk_full(),
            // There was no room for the log's index, without which the database cannot be opened.
            _ if error
                .sqlite_error()
                .is_some_and(|error| error.extended_code.get() == SQLITE_IOERR_SHMSIZE) =>
            {
                Self::disk_full()
            }
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::damaged_store(),
            Some(ErrorCode::OperationInterrupted) => Self::cancelled(),
            Some(_) => Self::logged(
                ErrorKind::Storage,
                "The account's data could not be read or written. Check that its folder can be written to, and try again.",
                error,
            ),
            None => Self::internal(error),
        }
    }
}

impl From<Illegal> for Error {
    fn from(Illegal(why): Illegal) -> Self {
        Self::invalid(why)
    }
}

impl From<LibraryError> for Error {
    fn from(error: LibraryError) -> Self {
        match error {
            LibraryError::Sql(error) => error.into(),
            LibraryError::NoSuchGame => Self::not_found("That game is no longer in the library."),
            LibraryError::UnreadableNotes(reason) => Self::new(
                ErrorKind::Damaged,
                format!("A stored game is damaged: {reason}."),
            ),
            LibraryError::Damaged => Self::damaged_store(),
        }
    }
}

impl From<copychess_reference::Error> for Error {
    fn from(error: copychess_reference::Error) -> Self {
        use copychess_reference::Error as Cause;
        let kind = match error {
            Cause::Fetch(error) => return error.into(),
            Cause::Stopped => return Self::cancelled(),
            // It begins with a file's name, which keeps its case.
            Cause::Incomplete(_) | Cause::Download(_) => {
                return Self::new(ErrorKind::Service, format!("{error}."));
            }
            Cause::DiskFull => ErrorKind::DiskFull,
            Cause::NewerVersion => ErrorKind::NewerVersion,
            Cause::NoSuchGame | Cause::NoSuchSource(_) => ErrorKind::NotFound,
            // Not `Damaged`, which would have the account's own database checked.
            Cause::Damaged | Cause::Busy | Cause::Storage(_) => ErrorKind::Storage,
        };
        Self::sentence(kind, error)
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::logged(
            ErrorKind::Damaged,
            "Something that was saved is damaged, and could not be read.",
            error,
        )
    }
}

impl From<tokio::task::JoinError> for Error {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::internal(error)
    }
}
