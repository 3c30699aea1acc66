//! What a file holds, told by its first bytes and never by its name.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

pub const SYNC_MAGIC: [u8; 8] = *b"CCHSSYNC";
const HEAD_BYTES: u64 = 8192;
/// Where a zip has the name of its first entry.
const ZIP_NAME_AT: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Pgn,
    Model,
    Base,
    Backup,
    /// What one of the owner's devices sends to another.
    Sync,
    Page,
}

impl FileKind {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Pgn => "pgn",
            Self::Model => "copychess",
            Self::Base => "bin",
            Self::Backup => "zip",
            Self::Sync => "copychess-sync",
            Self::Page => "html",
        }
    }

    /// Whether a file that begins with `head` is of this kind.
    pub fn begins(self, head: &[u8]) -> bool {
        match self {
            Self::Pgn => starts_with_tag_pair(head),
            Self::Model => head.starts_with(b"CCHSMODL"),
            Self::Base => head.starts_with(b"CCHSBASE"),
            Self::Backup => is_backup(head),
            Self::Sync => head.starts_with(&SYNC_MAGIC),
            Self::Page => is_page(head),
        }
    }

    /// Reads as much of a file as [`Self::begins`] needs.
    pub fn head_of(file: impl Read) -> io::Result<Vec<u8>> {
        let mut head = Vec::new();
        file.take(HEAD_BYTES).read_to_end(&mut head)?;
        Ok(head)
    }

    /// Fails unless the file is empty, or of this kind.
    pub(crate) fn ensure_replaceable(self, path: &Path) -> io::Result<()> {
        let head = Self::head_of(File::open(path)?)?;
        let name = match self {
            Self::Pgn => "plain PGN",
            Self::Model => "a CopyChess model",
            Self::Base => "a base network",
            Self::Backup => "a CopyChess backup",
            Self::Sync => "a file for another device",
            Self::Page => "a web page",
        };
        if self.begins(&head) || head.trim_ascii().is_empty() {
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
