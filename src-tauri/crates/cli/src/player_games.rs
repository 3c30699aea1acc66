//! One player's games out of files of any size. The files are read twice, first to learn who
//! is who, so that nobody else's games are ever held.

use std::{fs::File, io, path::Path};

use anyhow::{Context, Result, ensure};
use copychess_games::{Duplicates, PlayerGame, Wanted, prelude::*, read_path};
use copychess_library::GameCounts;
use tempfile::{NamedTempFile, TempPath};

use crate::{
    data_folder::filled_reference,
    flags::Games,
    input::{NoGames, games_named},
};

/// How many of the reference's people are weighed against the name.
const NAMESAKES: usize = 50;

pub struct PlayerGames {
    /// The fullest spelling.
    pub name: String,
    /// Oldest first, without duplicates.
    pub games: Vec<PlayerGame>,
}

/// A file without games is an error only if all are.
pub fn read(from: &Games, player: &str) -> Result<PlayerGames> {
    let (files, reference) = (
        &from.files,
        from.reference.then(filled_reference).transpose()?,
    );
    let copies = (files.iter())
        .map(|file| copy_if_pipe(file).with_context(|| file.display().to_string()))
        .collect::<Result<Vec<_>>>()?;
    let sources =
        || (files.iter().zip(&copies)).map(|(file, copy)| (file, copy.as_deref().unwrap_or(file)));

    let (mut wanted, mut has_games) = (Wanted::new(player), false);
    for (name, path) in sources() {
        for game in games_named(name, path)? {
            match game {
                Ok((_, game)) => {
                    wanted.count(&game);
                    has_games = true;
                }
                Err(error) if error.is::<NoGames>() && (files.len() > 1 || from.reference) => {
                    eprintln!("{error}")
                }
                Err(error) => return Err(error),
            }
        }
    }
    let mut namesakes = Vec::new();
    if let Some(reference) = &reference {
        let name = &wanted.alias().name;
        namesakes = reference.ask(|it| it.find_people(name, &GameCounts::default(), NAMESAKES))?;
        namesakes
            .iter()
            .for_each(|person| wanted.count_person(person));
        ensure!(
            has_games || !namesakes.is_empty(),
            "no player is called \"{player}\" in the reference games"
        );
    } else {
        ensure!(has_games, "no games were found that could be read");
    }
    let named = wanted.find()?;
    if let [first, second, ..] = &named.0[..] {
        eprintln!(
            "{} and {} are taken for one player. For one of them alone, write lichess:NAME or chesscom:NAME.",
            first.alias, second.alias
        );
    }

    let (mut games, mut duplicates) = (Vec::new(), Duplicates::default());
    for (file, path) in sources() {
        let name = || file.display().to_string();
        for entry in read_path(path).with_context(name)? {
            let entry = entry.with_context(name)?;
            if let Some(played) = entry.game.ok().and_then(|game| named.claim(game))
                && !duplicates.collect(&mut games, played)
            {
                eprintln!("{}: skipped game {}: a duplicate", name(), entry.index + 1);
            }
        }
    }
    namesakes.retain(|it| {
        it.aliases()
            .iter()
            .any(|alias| named.0.iter().any(|person| person.is(alias)))
    });
    for (person, reference) in namesakes.iter().zip(reference.iter().cycle()) {
        for played in reference.games_of(&person.alias, usize::MAX)? {
            duplicates.collect(&mut games, played);
        }
    }
    games.sort_by_cached_key(|played| played.game.date());
    let name = named.0[0].alias.name.clone();
    Ok(PlayerGames { name, games })
}

/// A pipe can be read only once.
fn copy_if_pipe(path: &Path) -> io::Result<Option<TempPath>> {
    if !path
        .metadata()
        .is_ok_and(|found| !found.is_file() && !found.is_dir())
    {
        return Ok(None);
    }
    let mut copy = NamedTempFile::new()?;
    // The reader refuses a larger file, and a device may have no end.
    io::copy(
        &mut io::Read::take(File::open(path)?, (16 << 30) + 1),
        &mut copy,
    )?;
    Ok(Some(copy.into_temp_path()))
}
