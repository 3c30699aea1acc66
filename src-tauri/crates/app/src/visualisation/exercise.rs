//! Finding a stretch of a game to picture, and a question at its end.

use std::ops::Range;

use copychess_chess::Game;
use shakmaty::{Bitboard, Chess, Move, Piece};

use crate::play::piece_to_ask;

#[derive(Clone, Debug)]
pub enum Question {
    Place(Piece),
    /// The winning line.
    Tactic(Vec<Move>),
}

#[derive(Clone, Debug)]
pub struct Exercise {
    pub game: Game,
    /// The plies that are given before the question.
    pub given: Range<usize>,
    pub question: Question,
}

pub fn position_after(game: &Game, plies: usize) -> Chess {
    (game.positions().nth(plies)).map_or_else(|| game.final_position(), |(position, _)| position)
}

impl Exercise {
    pub fn place(game: Game, given: Range<usize>) -> Self {
        let piece = piece_to_ask(&game, given.clone(), Bitboard::FULL);
        Self {
            game,
            given,
            question: Question::Place(piece.expect("a move has been made")),
        }
    }
}
