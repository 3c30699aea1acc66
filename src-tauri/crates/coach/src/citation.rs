//! The games that a claim rests on.

use copychess_chess::Game;
use copychess_games::{GameDate, prelude::*};
use serde::Serialize;
use shakmaty::Color;
use ts_rs::TS;

use crate::notation::counted;

/// Games of more than so many years ago are called old.
const OLD: u16 = 3;

#[derive(Clone, Debug, Serialize, TS)]
pub struct CitedGame {
    pub title: String,
    pub source: GameSource,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum GameSource {
    /// One of the player's own, by [`game_key`].
    Theirs {
        key: u32,
    },
    Reference {
        id: u32,
    },
    Library {
        id: u32,
    },
}

/// Tells a player's games apart, however many more they come to have.
pub fn game_key(game: &Game) -> u32 {
    game.moves_digest() as u32
}

impl CitedGame {
    pub(crate) fn theirs(game: &Game) -> Self {
        Self::new(
            game,
            GameSource::Theirs {
                key: game_key(game),
            },
        )
    }

    pub(crate) fn new(game: &Game, source: GameSource) -> Self {
        let [white, black] = Color::ALL.map(|side| match game.rating(side) {
            Some(rating) => format!("{} ({rating})", game.player(side)),
            None => game.player(side).to_owned(),
        });
        let date = game.date().map(|date| format!(", {}", date.without_time()));
        let result = game
            .outcome()
            .to_string()
            .replace("1/2", "½")
            .replace('-', "–");
        Self {
            title: format!("{white} – {black}{}, {result}", date.unwrap_or_default()),
            source,
        }
    }
}

/// `9 games of 2018 to 2022`.
pub(crate) fn games_with_years<'a>(games: impl ExactSizeIterator<Item = &'a Game>) -> String {
    let count = counted(games.len(), "game");
    let years = Vec::from_iter(games.filter_map(|game| Some(game.date()?.year)));
    match (years.iter().min(), years.iter().max()) {
        (Some(first), Some(last)) if first < last => format!("{count} of {first} to {last}"),
        (Some(year), _) => format!("{count} of {year}"),
        _ => count,
    }
}

/// A sentence to follow a claim, after a space, if its newest game is old.
pub(crate) fn age_warning(last: Option<GameDate>, today: GameDate) -> &'static str {
    match last.is_some_and(|last| last.year + OLD < today.year) {
        true => " That evidence is old.",
        false => "",
    }
}
