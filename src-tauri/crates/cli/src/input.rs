//! Reading the games and models that a command is given.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use copychess_games::{Game, read_path};
use copychess_imitation::{Base, PlayerModel};

/// The games of a file, each with its position in it. Those that cannot be read
/// are reported on standard error; the last item is an error if none could be.
pub fn games_in(file: &Path) -> Result<impl Iterator<Item = Result<(usize, Game)>>> {
    let name = move || file.display().to_string();
    let mut entries = read_path(file).with_context(name)?;
    let mut has_answered = false;
    let mut next = move || {
        let is_first = !std::mem::replace(&mut has_answered, true);
        for entry in entries.by_ref() {
            let entry = entry.with_context(name)?;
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
struct NoGames(String);

/// The games of all files, without duplicates. A file without games is an error only if all are.
pub fn distinct_games(files: &[std::path::PathBuf]) -> Result<Vec<Game>> {
    let (mut games, mut duplicates) = (Vec::new(), copychess_games::Duplicates::default());
    for file in files {
        for game in games_in(file)? {
            match game {
                Ok((_, game)) if duplicates.is_new(&game) => games.push(game),
                Ok((index, _)) => eprintln!(
                    "{}: skipped game {}: a duplicate",
                    file.display(),
                    index + 1
                ),
                Err(error) if error.is::<NoGames>() && files.len() > 1 => eprintln!("{error}"),
                Err(error) => return Err(error),
            }
        }
    }
    ensure!(!games.is_empty(), "no games were found that could be read");
    Ok(games)
}

pub fn model(path: &Path) -> Result<PlayerModel> {
    let load = || anyhow::Ok(PlayerModel::from_bytes(&fs::read(path)?)?);
    load().with_context(|| format!("cannot open the model {}", path.display()))
}

pub fn base(path: &Path) -> Result<Base> {
    let load = || anyhow::Ok(Base::from_bytes(&fs::read(path)?)?);
    load().with_context(|| format!("cannot open the base network {}", path.display()))
}
