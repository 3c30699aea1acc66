//! Lichess's form of a puzzle: a position, the opponent's move, then the solution.

use copychess_chess::legal_move;
use shakmaty::{CastlingMode, Chess, Position, PositionError, fen::Fen};

use super::{Tactic, tactics};
use crate::material::after;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    #[error("the position is not valid: {0}")]
    Position(String),
    #[error("{0} is not a legal move there")]
    Move(String),
    #[error("a puzzle needs the opponent's move and at least one more")]
    TooShort,
}

/// The themes of a puzzle, by Lichess's names. `moves` are UCI, separated by spaces.
pub fn puzzle_themes(fen: &str, moves: &str) -> Result<Vec<String>, PuzzleError> {
    let fen: Fen = fen
        .trim()
        .parse()
        .map_err(|error| PuzzleError::Position(format!("{error}")))?;
    let start: Chess = fen
        .into_position(CastlingMode::Standard)
        .or_else(PositionError::ignore_invalid_ep_square)
        .map_err(|error| PuzzleError::Position(error.to_string()))?;
    let mut position = start.clone();
    let mut line = Vec::new();
    for word in moves.split_whitespace() {
        let mv = legal_move(&position, word).map_err(|_| PuzzleError::Move(word.to_owned()))?;
        position.play_unchecked(mv);
        line.push(mv);
    }
    let [blunder, _, ..] = line[..] else {
        return Err(PuzzleError::TooShort);
    };
    Ok(tactics(&after(&start, blunder), Some(blunder), &line[1..])
        .iter()
        .flat_map(Tactic::themes)
        .collect())
}
