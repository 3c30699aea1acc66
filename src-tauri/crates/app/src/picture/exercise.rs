//! Finding a stretch of a game to picture, and a question at its end.

use std::ops::Range;

use copychess_chess::Game;
use rand::seq::IteratorRandom;
use shakmaty::{Chess, Move, Piece, Position, Role};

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
    /// Asks about a kind of piece that has moved, but not in the last move if there is another.
    pub fn place(game: Game, given: Range<usize>) -> Self {
        let board = position_after(&game, given.end).board().clone();
        let plies = game.positions().take(given.end).skip(given.start);
        let moved: Vec<Piece> = plies
            .map(|(position, ply)| ply.mv.role().of(position.turn()))
            .collect();
        let can_be_said = |piece: &Piece| {
            piece.role != Role::Pawn && matches!(board.by_piece(*piece).count(), 1 | 2)
        };
        let any = |pieces: &mut dyn Iterator<Item = Piece>| {
            pieces.filter(can_be_said).choose(&mut rand::rng())
        };
        let piece = any(&mut moved
            .iter()
            .copied()
            .filter(|piece| Some(piece) != moved.last()))
        .or_else(|| any(&mut moved.iter().copied()))
        .or_else(|| any(&mut board.iter().map(|(_, piece)| piece)));
        Self {
            game,
            given,
            question: Question::Place(piece.expect("there are kings")),
        }
    }
}
