//! Reading the games and models that a command is given.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use copychess_chess::Game;
use copychess_games::{GameReader, Note, ReadError, read_path};
use copychess_imitation::{Base, PlayerModel};

/// The games of a file, each with its position in it. Those that cannot be read, or only
/// in part, are reported on standard error; the last item is an error if none could be.
pub fn games_in(file: &Path) -> Result<impl Iterator<Item = Result<(usize, Game)>>> {
    games_named(file, file)
}

/// The same, where variations matter as much as main lines.
pub fn chapters_in(file: &Path) -> Result<impl Iterator<Item = Result<(usize, Game)>>> {
    read(
        file,
        read_path(file).map(GameReader::with_long_games),
        Note::is_on_moves,
    )
}

/// As [`games_in`], for a copy, at `path`, of `file`.
pub fn games_named(
    file: &Path,
    path: &Path,
) -> Result<impl Iterator<Item = Result<(usize, Game)>>> {
    read(file, read_path(path), |note| {
        matches!(note, Note::CutShort(_))
    })
}

fn read(
    file: &Path,
    reader: Result<GameReader, ReadError>,
    is_told: fn(&Note) -> bool,
) -> Result<impl Iterator<Item = Result<(usize, Game)>>> {
    let name = move || file.display().to_string();
    let mut entries = reader.with_context(name)?;
    let mut has_answered = false;
    let mut next = move || {
        let is_first = !std::mem::replace(&mut has_answered, true);
        for entry in entries.by_ref() {
            let entry = entry.with_context(name)?;
            for note in entry.notes.iter().filter(|note| is_told(note)) {
                eprintln!("{}: kept game {}: {note}", name(), entry.index + 1);
            }
            match entry.game {
                Ok(game) => return Ok(Some((entry.index, game))),
                Err(reason) => eprintln!("{}: skipped game {}: {reason}", name(), entry.index + 1),
            }
        }
        ensure!(!is_first, NoGames(name()));
        Ok(None)
    };
    Ok(std::iter::from_fn(move || next().transpose()))
}

#[derive(Debug, thiserror::Error)]
#[error("{0}: no games were found that could be read")]
pub struct NoGames(String);

pub fn model(path: &Path) -> Result<PlayerModel> {
    let load = || anyhow::Ok(PlayerModel::from_bytes(&fs::read(path)?)?);
    load().with_context(|| format!("cannot open the model {}", path.display()))
}

pub fn base(path: &Path) -> Result<Base> {
    let load = || anyhow::Ok(Base::from_bytes(&fs::read(path)?)?);
    load().with_context(|| format!("cannot open the base network {}", path.display()))
}
