//! The games of a file that have moves to judge.

use std::path::Path;

use anyhow::{Result, anyhow};
use copychess_chess::Game;

use crate::input::games_in;

/// As [`games_in`], but skips a game whose players chose none of its first `plies`: a forfeit,
/// or one whose moves were given.
pub fn played_games(
    file: &Path,
    plies: usize,
) -> Result<impl Iterator<Item = Result<(usize, Game)>>> {
    let name = file.display();
    let mut games = games_in(file)?
        .filter(move |entry| {
            let reason = match entry {
                Ok((index, game)) if game.plies.is_empty() => Some((index, "it has no moves")),
                Ok((index, game)) if game.given_plies() >= game.plies.len().min(plies) => {
                    Some((index, "the moves to be judged were all given"))
                }
                _ => None,
            };
            if let Some((index, reason)) = reason {
                eprintln!("{name}: skipped game {}: {reason}", index + 1);
            }
            reason.is_none()
        })
        .peekable();
    (games.peek()).ok_or_else(|| anyhow!("{}: no game has moves to judge", file.display()))?;
    Ok(games)
}
