//! Checks of the player's picture of the board: what they ask, and what is right.

use std::{collections::BTreeMap, ops::Range};

use copychess_chess::Game;
use copychess_engine::material::after;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};
use shakmaty::{Bitboard, Board, Piece, Position, Rank, Role, Square};
use ts_rs::TS;

use crate::play::notation::words::{listed, whereabouts};

const MAX_SQUARES_NAMED: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum BlindfoldQuiz {
    /// Place every piece of one kind and colour, given by its FEN letter.
    Place {
        piece: char,
    },
    Rebuild,
}

impl BlindfoldQuiz {
    /// None if the whole position is asked for.
    pub(super) fn piece(self) -> Option<Piece> {
        match self {
            Self::Place { piece } => Piece::from_char(piece),
            Self::Rebuild => None,
        }
    }

    /// Whether `answer` is right, and what to tell the player.
    pub(super) fn mark(self, board: &Board, answer: &Board) -> (bool, String) {
        if let Some(piece) = self.piece() {
            return (
                is_well_placed(board, piece, answer.by_piece(piece)),
                whereabouts(board, piece),
            );
        }
        let wrong: Vec<_> = Square::ALL
            .into_iter()
            .filter(|&square| answer.piece_at(square) != board.piece_at(square))
            .collect();
        let comment = match wrong.len() {
            0 => "Every piece is in its place.".into(),
            1..=MAX_SQUARES_NAMED => format!("The position differs on {}.", listed(&wrong)),
            many => format!("The position differs on {many} squares."),
        };
        (wrong.is_empty(), comment)
    }
}

/// Whether `squares` are where the pieces of this kind stand. Unmoved pawns may be left out.
pub(crate) fn is_well_placed(board: &Board, piece: Piece, squares: Bitboard) -> bool {
    let truth = board.by_piece(piece);
    let unmoved_pawns = truth & board.pawns() & piece.color.relative_rank(Rank::Second);
    squares | unmoved_pawns == truth
}

/// A piece that has moved by the end of the `recent` plies, and stands on one of the `hidden`
/// squares. Best is one that moved in those plies, is no pawn, and was not just named.
pub(crate) fn piece_to_ask(game: &Game, recent: Range<usize>, hidden: Bitboard) -> Option<Piece> {
    let mut arrivals = BTreeMap::<Square, (Piece, usize)>::new();
    for (index, (position, ply)) in game.positions().take(recent.end).enumerate() {
        let next = after(&position, ply.mv);
        arrivals.retain(|&square, (piece, _)| next.board().piece_at(square) == Some(*piece));
        for square in next.them() & !position.us() {
            arrivals.extend((next.board().piece_at(square)).map(|piece| (square, (piece, index))));
        }
    }
    arrivals.retain(|&square, _| hidden.contains(square));
    let mut moved = Vec::from_iter(arrivals.into_values());
    moved.shuffle(&mut rand::rng());
    let drawbacks = |&(piece, index): &(Piece, usize)| {
        (
            index < recent.start,
            piece.role == Role::Pawn,
            index + 1 == recent.end,
        )
    };
    Some(moved.into_iter().min_by_key(drawbacks)?.0)
}
