//! Finding a stretch of a game to picture, and a question at its end.

use std::ops::Range;

use copychess_chess::Game;
use copychess_engine::{Analyst, Limit, Motif, Query, budget, tactics};
use rand::seq::{IteratorRandom, SliceRandom};
use shakmaty::{Chess, Move, Piece, Position, Role};

/// In points of winning chances: what a tactic reaches, and how far any other move falls short of it.
const WINNING: f32 = 65.0;
const UNIQUE: f32 = 20.0;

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

    /// `plies` that end where one move alone wins, by more than taking what has just been given.
    pub fn tactic(game: Game, plies: usize, analyst: &mut Analyst) -> Option<Self> {
        let moves = game.moves();
        let mut ends = Vec::from_iter(plies..moves.len());
        ends.shuffle(&mut rand::rng());
        let (end, line) = ends.into_iter().find_map(|end| {
            // Finding the one way out of a check is no tactic.
            let position = Some(position_after(&game, end)).filter(|at| !at.is_check())?;
            let mut only_win = |nodes| {
                let query =
                    Query::new(&game.start, &moves[..end], Limit::nodes(nodes)).with_lines(2);
                let [best, second] = <[_; 2]>::try_from(analyst.analyse(&query)).ok()?;
                let chances = best.score.win_percent();
                let is_recapture =
                    moves[end - 1].is_capture() && moves[end - 1].to() == best.moves[0].to();
                (chances >= WINNING
                    && chances - second.score.win_percent() >= UNIQUE
                    && !is_recapture)
                    .then_some(best.moves)
            };
            only_win(budget::PROBE)?;
            let mut line = only_win(budget::PROOF)?;
            // It ends with a move of the winner's.
            line.truncate((line.len().min(5) - 1) / 2 * 2 + 1);
            let found = tactics(&position, Some(moves[end - 1]), &line);
            (found
                .first()
                .is_some_and(|tactic| tactic.motif != Motif::HangingPiece && tactic.ply <= 2))
            .then_some((end, line))
        })?;
        Some(Self {
            game,
            given: end - plies..end,
            question: Question::Tactic(line),
        })
    }
}
