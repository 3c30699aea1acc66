//! Checks of the player's picture of the board.

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};
use shakmaty::{Bitboard, Board, Chess, Piece, Position, Role, Square};
use ts_rs::TS;

use super::Blindfold;
use crate::play::notation::words::{listed, whereabouts};

const MOST_SQUARES_NAMED: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[ts(rename = "BlindfoldQuiz")]
pub enum Quiz {
    /// Place every piece of one kind and colour, given by its FEN letter.
    Place {
        piece: char,
    },
    Rebuild,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct QuizResult {
    pub passed: bool,
    pub comment: String,
}

impl Blindfold {
    /// False if no check was waiting.
    pub fn skip_quiz(&mut self) -> bool {
        // Rust 1.95, from level 2 up, loses the count if one bool is both added and branched on.
        if self.quiz.take().is_none() {
            return false;
        }
        self.tally.checks_skipped += 1;
        true
    }

    pub fn answer_quiz(&mut self, position: &Chess, answer: &Board) -> Option<QuizResult> {
        let (passed, comment) = self.quiz.take()?.mark(position.board(), answer);
        if passed {
            self.tally.checks_passed += 1;
        } else {
            self.tally.checks_failed += 1;
            self.tally.fail(position);
        }
        let verdict = if passed { "Right." } else { "Not quite." };
        Some(QuizResult {
            passed,
            comment: format!("{verdict} {comment}"),
        })
    }

    /// None unless some squares answer the waiting check.
    pub fn answer_quiz_with(&mut self, position: &Chess, squares: Bitboard) -> Option<QuizResult> {
        let Quiz::Place { piece } = self.quiz.filter(|_| squares.any())? else {
            return None;
        };
        let piece = Piece::from_char(piece)?;
        let answer = squares.into_iter().map(|square| (square, piece)).collect();
        self.answer_quiz(position, &answer)
    }
}

impl Quiz {
    pub(super) fn place(board: &Board, hidden: Bitboard) -> Self {
        let pieces = hidden
            .into_iter()
            .filter_map(|square| board.piece_at(square));
        let pieces: Vec<Piece> = pieces.filter(|piece| piece.role != Role::Pawn).collect();
        pieces
            .choose(&mut rand::rng())
            .map_or(Self::Rebuild, |piece| Self::Place {
                piece: piece.char(),
            })
    }

    /// Whether `answer` is right, and what to tell the player.
    fn mark(self, board: &Board, answer: &Board) -> (bool, String) {
        if let Self::Place { piece } = self
            && let Some(piece) = Piece::from_char(piece)
        {
            return (
                answer.by_piece(piece) == board.by_piece(piece),
                whereabouts(board, piece),
            );
        }
        let wrong: Vec<_> = Square::ALL
            .into_iter()
            .filter(|&square| answer.piece_at(square) != board.piece_at(square))
            .collect();
        let comment = match wrong.len() {
            0 => "Every piece is in its place.".into(),
            1..=MOST_SQUARES_NAMED => format!("The position differs on {}.", listed(&wrong)),
            many => format!("The position differs on {many} squares."),
        };
        (wrong.is_empty(), comment)
    }
}
