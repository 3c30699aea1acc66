//! Answering a check of the picture, in words or on a board.

use copychess_speech::{Meaning, Placing, SpokenCommand};
use shakmaty::{Bitboard, Board, Color, Piece, Position, Role};

use super::BlindfoldQuiz;
use crate::play::{
    TypedOutcome,
    current::CurrentGame,
    notation::{
        Entry, TypedMove, read_move,
        words::{listed, pieces_on},
    },
};

/// The answer that the player has put together so far.
#[derive(Clone, Debug)]
pub struct Draft {
    pub board: Board,
    /// Squares that come without a piece are for this one.
    last_named: Option<Piece>,
}

impl Default for Draft {
    fn default() -> Self {
        Self {
            board: Board::empty(),
            last_named: None,
        }
    }
}

impl Draft {
    /// Gives the words to read back. None if no piece has been named yet.
    fn place(&mut self, placing: &Placing, player: Color) -> Option<String> {
        if placing.clears {
            for square in placing.squares() {
                self.board.discard_piece_at(square);
            }
            return Some(format!("Nothing on {}.", listed(placing.squares())));
        }
        let mut placed = Vec::new();
        for spot in &placing.spots {
            let last = self.last_named;
            let color = spot.color(player).or(last.map(|piece| piece.color));
            let role = spot.role.or(last.map(|piece| piece.role))?;
            let piece = *self.last_named.insert(role.of(color.unwrap_or(player)));
            if let Some(square) = self
                .board
                .king_of(piece.color)
                .filter(|_| role == Role::King)
            {
                self.board.discard_piece_at(square);
            }
            self.board.set_piece_at(spot.square, piece);
            placed.push((piece, spot.square));
        }
        let kinds = placed.chunk_by(|one, next| one.0 == next.0).map(|kind| {
            let squares = kind.iter().map(|&(_, square)| square).collect();
            pieces_on(kind[0].0, squares) + "."
        });
        Some(Vec::from_iter(kinds).join(" "))
    }
}

impl CurrentGame {
    /// The piece that the waiting check asks for, and the squares that `entry` gives it.
    fn squares_given(&self, entry: &Entry) -> Option<(Piece, Bitboard)> {
        let (piece, Meaning::Placing(placing)) = (self.blindfold.quiz?.piece()?, entry.meaning()?)
        else {
            return None;
        };
        let is_about_piece = placing.spots.iter().all(|spot| {
            spot.role.is_none_or(|role| role == piece.role)
                && (spot.color(self.color())).is_none_or(|color| color == piece.color)
        });
        (is_about_piece && !placing.clears).then(|| (piece, placing.squares()))
    }

    /// "White's knights on c3 and f3", if that is what `entry` would be marked as.
    pub fn as_answer_to_check(&self, entry: &Entry) -> Option<String> {
        let (piece, squares) = self.squares_given(entry)?;
        Some(pieces_on(piece, squares))
    }

    /// Whether to ask before acting on `entry`, where a waiting check decides that.
    pub fn asks_at_check(&self, entry: &Entry, heard: bool) -> Option<bool> {
        self.blindfold.quiz?;
        match entry.meaning()? {
            // What is counted is read back first, and so is text that may have been meant as a move.
            _ if self.squares_given(entry).is_some() => Some(
                heard
                    || matches!(
                        read_move(&self.game.final_position(), &entry.text),
                        TypedMove::Move(_)
                    ),
            ),
            Meaning::Command(SpokenCommand::Skip | SpokenCommand::Done) => Some(heard),
            Meaning::Command(_) => None,
            _ => Some(false),
        }
    }

    pub fn answer_check(&mut self, entry: &Entry) -> TypedOutcome {
        if let Some((piece, squares)) = self.squares_given(entry) {
            self.blindfold.draft.board = squares.into_iter().map(|at| (at, piece)).collect();
            return self.mark_check();
        }
        let (Some(BlindfoldQuiz::Rebuild), Some(Meaning::Placing(placing))) =
            (self.blindfold.quiz, entry.meaning())
        else {
            return TypedOutcome::CheckFirst;
        };
        let mut draft = self.blindfold.draft.clone();
        let Some(read_back) = draft.place(placing, self.color()) else {
            return TypedOutcome::CheckFirst;
        };
        self.blindfold.allow_withdrawal();
        self.blindfold.draft = draft;
        TypedOutcome::answer(read_back)
    }

    /// Marks the draft. An empty one is a slip of the finger, and no answer.
    pub fn mark_check(&mut self) -> TypedOutcome {
        let (position, blindfold) = (self.game.final_position(), &mut self.blindfold);
        let answer = blindfold.draft.board.clone();
        let Some(quiz) = blindfold.quiz.take_if(|_| answer.occupied().any()) else {
            return TypedOutcome::CheckFirst;
        };
        let (passed, comment) = quiz.mark(position.board(), &answer);
        if passed {
            blindfold.tally.checks_passed += 1;
        } else {
            blindfold.tally.checks_failed += 1;
            blindfold.tally.fail(&position);
        }
        let verdict = if passed { "Right." } else { "Not quite." };
        TypedOutcome::answer(format!("{verdict} {comment}"))
    }
}
