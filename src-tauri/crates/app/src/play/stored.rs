//! The stored form of the current game's moves, tags and notes, for `#[serde(with)]`.

use std::time::Duration;

use copychess_chess::{Game, MoveLine, Ply};
use copychess_games::prelude::*;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

#[derive(Serialize, Deserialize)]
struct StoredGame {
    tags: Vec<(String, String)>,
    line: MoveLine,
    clocks: Vec<Option<Duration>>,
    /// The game as PGN, if it was annotated in the library before it was continued.
    #[serde(default)]
    annotated: Option<String>,
}

pub fn serialize<S: Serializer>(game: &Game, serializer: S) -> Result<S::Ok, S::Error> {
    let has_notes = |ply: &Ply| ply.annotation.is_some() || ply.eval.is_some();
    let is_annotated = !game.comment.is_empty() || game.plies.iter().any(has_notes);
    StoredGame {
        annotated: is_annotated.then(|| game.to_stored_pgn()),
        tags: game
            .tags
            .iter()
            .map(|(name, value)| (name.to_owned(), value.to_owned()))
            .collect(),
        line: MoveLine::of(game),
        clocks: game.plies.iter().map(|ply| ply.clock).collect(),
    }
    .serialize(serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Game, D::Error> {
    let stored = StoredGame::deserialize(deserializer)?;
    let mut game = stored
        .line
        .to_game()
        .map_err(|illegal| D::Error::custom(illegal.0))?;
    for (name, value) in &stored.tags {
        game.tags.set(name, value);
    }
    for (ply, clock) in game.plies.iter_mut().zip(stored.clocks) {
        ply.clock = clock;
    }
    if let Some(pgn) = stored.annotated {
        game.unite_tree(&Game::from_pgn(&pgn).map_err(D::Error::custom)?);
    }
    Ok(game)
}
