//! Whether the opponent's last move was their player's own, known theory, or a guess.

use copychess_book::CrowdBook;
use copychess_chess::Game;
use copychess_games::{PlayerGame, prelude::*};
use serde::Serialize;
use shakmaty::{Color, Position};
use ts_rs::TS;

use super::current::CurrentGame;
use crate::Opponent;

/// Fewer tournament games than this make no theory.
const MIN_THEORY_GAMES: u32 = 3;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Following {
    /// Of the `games` with that move in that position, however reached, the newest is described.
    Game {
        games: u32,
        against: Option<String>,
        date: Option<String>,
        /// "1-0", "0-1" or "1/2-1/2".
        result: Option<String>,
    },
    /// None of their own games has the move, but so many tournament `games` do.
    Theory {
        games: u32,
    },
    Guessing,
}

impl Following {
    /// None unless the opponent is a copy of somebody, and has chosen a move.
    pub(super) fn of(current: &CurrentGame, opponent: &Opponent) -> Option<Self> {
        let model = opponent.model.as_ref()?;
        let chosen = current.game.positions().skip(current.given);
        let (position, ply) = chosen
            .filter(|(at, _)| at.turn() != current.color())
            .last()?;
        let Some(precedent) = opponent.imitator.precedent(&position, ply.mv) else {
            return Some(
                match CrowdBook::embedded().tournament_games(&position, ply.mv) {
                    games @ MIN_THEORY_GAMES.. => Self::Theory { games },
                    _ => Self::Guessing,
                },
            );
        };
        let PlayerGame { game, side } = model.games().get(precedent.newest)?;
        Some(Self::Game {
            games: precedent.games as u32,
            against: known_player(game, !*side),
            date: game.date().map(|date| date.to_string()),
            result: game.outcome().known().map(|outcome| outcome.to_string()),
        })
    }
}

fn known_player(game: &Game, side: Color) -> Option<String> {
    Some(game.player(side))
        .filter(|&name| name != "?")
        .map(str::to_owned)
}
