//! What a file holds, told by its first bytes and never by its name.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

const HEAD_BYTES: u64 = 8192;
/// Where a zip has the name of its first entry.
const ZIP_NAME_AT: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Pgn,
    Model,
    Base,
    Backup,
    Page,
}

impl FileKind {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Pgn => "pgn",
            Self::Model => "copychess",
            Self::Base => "bin",
            Self::Backup => "zip",
            Self::Page => "html",
        }
    }

    /// Fails unless the file is empty, or of this kind.
    pub(crate) fn ensure_replaceable(self, path: &Path) -> io::Result<()> {
        let mut head = Vec::new();
        File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
        let (is_same, name) = match self {
            Self::Pgn => (starts_with_tag_pair(&head), "plain PGN"),
            Self::Model => (head.starts_with(b"CCHSMODL"), "a CopyChess model"),
            Self::Base => (head.starts_with(b"CCHSBASE"), "a base network"),
            Self::Backup => (is_backup(&head), "a CopyChess backup"),
            Self::Page => (is_page(&head), "a web page"),
        };
        if is_same || head.trim_ascii().is_empty() {
            return Ok(());
        }
        Err(io::Error::other(format!(
            "it exists and is not {name}, so it was left as it is; choose another name"
        )))
    }
}

fn starts_with_tag_pair(head: &[u8]) -> bool {
    let text = String::from_utf8_lossy(head);
    let mut lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    let first = lines.find(|line| !line.is_empty() && !line.starts_with(['%', ';']));
    let name = first.and_then(|line| Some(line.strip_prefix('[')?.split_once('"')?.0.trim()));
    name.is_some_and(|name| {
        !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    })
}

fn is_backup(head: &[u8]) -> bool {
    let first_entry = head.get(ZIP_NAME_AT..).unwrap_or_default();
    head.starts_with(b"PK\x03\x04") && first_entry.starts_with(b"store.sqlite")
}

fn is_page(head: &[u8]) -> bool {
    head.to_ascii_lowercase().starts_with(b"<!doctype html")
}
