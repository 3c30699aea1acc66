//! Games and repertoires that are kept as PGN.

use copychess_chess::Game;
use copychess_games::prelude::*;
use copychess_library::LibraryError;

use crate::{Error, ErrorKind, Result};

pub(crate) fn parse(pgn: &str) -> Result<Game> {
    Ok(Game::from_pgn(pgn).map_err(LibraryError::UnreadableNotes)?)
}

/// Refuses a game that is past a limit, and so could not be read back.
pub(crate) fn ensure_storable(game: &Game) -> Result<()> {
    Game::from_pgn(&game.to_stored_pgn())
        .map(drop)
        .map_err(|reason| {
            let message = format!("That cannot be saved, as then {reason}. Nothing was changed.");
            Error::new(ErrorKind::LimitReached, message)
        })
}
