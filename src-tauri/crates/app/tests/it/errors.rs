//! No message shows the words of the system, SQLite, serde or a panic.

use std::{fs::File, io};

use copychess_app::Error;
use copychess_games::ReadError;

use crate::support::RUNTIME;

#[test]
fn failures_of_other_libraries_are_put_plainly() {
    let folder = tempfile::tempdir().unwrap();
    let missing = || File::open(folder.path().join("missing")).unwrap_err();
    let panic = RUNTIME.spawn_blocking(|| panic!("index out of bounds"));
    let sql = rusqlite::Connection::open(folder.path()).unwrap_err();
    for (error, message) in [
        (
            Error::from(missing()),
            "A file could not be read or written: it is not there.",
        ),
        (
            io::Error::other("invalid Zip archive").into(),
            "A file could not be read or written: the system could not use it.",
        ),
        (
            Error::invalid(ReadError::Open(missing())),
            "the file cannot be opened: it is not there",
        ),
        (
            sql.into(),
            "The account's data could not be read or written. Check that its folder can be written to, and try again.",
        ),
        (
            serde_json::from_str::<u8>("300").unwrap_err().into(),
            "Something that was saved is damaged, and could not be read.",
        ),
        (
            RUNTIME.block_on(panic).unwrap_err().into(),
            "Something went wrong inside CopyChess. Try again, or restart the app.",
        ),
    ] {
        assert_eq!(error.message, message);
    }
}
