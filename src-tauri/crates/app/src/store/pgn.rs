//! Games and repertoires that are kept as PGN.

use copychess_chess::Game;
use copychess_games::prelude::*;
use copychess_library::LibraryError;

use crate::{Error, ErrorKind, Result};

pub(crate) fn parse(pgn: &str) -> Result<Game> {
    Ok(Game::from_pgn(pgn).map_err(LibraryError::UnreadableNotes)?)
}

/// The game's PGN, unless it is past a limit and so could not be read back.
pub(crate) fn storable(game: &Game) -> Result<String> {
    let pgn = game.to_stored_pgn();
    Game::from_pgn(&pgn).map_err(|reason| {
        let message = format!("That cannot be saved, as then {reason}. Nothing was changed.");
        Error::new(ErrorKind::LimitReached, message)
    })?;
    Ok(pgn)
}
