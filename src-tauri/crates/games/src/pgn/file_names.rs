//! What is told by a file's name: which of many hold games, and another program's database.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use super::ReadError;

const CHESSBASE: [&str; 12] = [
    "cbh", "cbv", "cbz", "cbg", "cba", "cbp", "cbt", "cbf", "cbone", "2cbh", "2cbg", "2cbz",
];
const SCID: [&str; 9] = [
    "si3", "sg3", "sn3", "si4", "sg4", "sn4", "si5", "sg5", "sn5",
];
const ARCHIVES: [&str; 2] = ["zip", "7z"];
const MAX_FOLDER_DEPTH: usize = 8;

fn has_extension(name: &str, extensions: &[&str]) -> bool {
    let (_, extension) = name.rsplit_once('.').unwrap_or_default();
    extensions
        .iter()
        .any(|it| it.eq_ignore_ascii_case(extension))
}

fn has(name: &str, part: &str) -> bool {
    name.to_lowercase().contains(part)
}

/// These are several files, most of which no first bytes tell.
pub(super) fn refuse_database(name: &str) -> Result<(), ReadError> {
    match name {
        _ if has_extension(name, &CHESSBASE) => Err(ReadError::ChessBase),
        _ if has_extension(name, &SCID) => Err(ReadError::Scid),
        _ => Ok(()),
    }
}

/// Of an archive's members, the places and names of those named as PGN, or failing that of those
/// named as text or with no extension.
pub(super) fn members_to_read(
    paths: impl Iterator<Item = (usize, impl AsRef<str>)>,
) -> Result<Vec<(usize, String)>, ReadError> {
    let name = |path: &str| path.rsplit(['/', '\\']).next().unwrap_or(path).to_owned();
    let mut members = Vec::from_iter(paths.map(|(index, path)| (index, name(path.as_ref()))));
    // macOS adds a hidden twin of each file that it zips.
    members.retain(|(_, name)| !name.is_empty() && !name.starts_with("._"));
    if members.iter().any(|(_, name)| has(name, ".pgn")) {
        members.retain(|(_, name)| has(name, ".pgn"));
    } else {
        (members.iter()).try_for_each(|(_, name)| refuse_database(name))?;
        members.retain(|(_, name)| has(name, ".txt") || !has(name, "."));
    }
    match members.is_empty() {
        true => Err(ReadError::Archive("it holds no .pgn file".to_owned())),
        false => Ok(members),
    }
}

/// The PGN files and archives in a folder and in those inside it, by path.
pub fn files_in_folder(folder: &Path) -> Result<Vec<PathBuf>, ReadError> {
    let mut files = Vec::new();
    list(folder, MAX_FOLDER_DEPTH, &mut files).map_err(ReadError::Open)?;
    let (mut games, others): (Vec<_>, Vec<_>) = (files.into_iter())
        .partition(|(_, name)| has(name, ".pgn") || has_extension(name, &ARCHIVES));
    if games.is_empty() {
        (others.iter()).try_for_each(|(_, name)| refuse_database(name))?;
        return Err(ReadError::EmptyFolder);
    }
    games.sort();
    Ok(games.into_iter().map(|(path, _)| path).collect())
}

fn list(folder: &Path, depth: usize, files: &mut Vec<(PathBuf, String)>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        match entry.file_type()?.is_dir() {
            _ if name.starts_with('.') => {}
            true if depth > 0 => list(&entry.path(), depth - 1, files)?,
            true => {}
            false => files.push((entry.path(), name)),
        }
    }
    Ok(())
}
