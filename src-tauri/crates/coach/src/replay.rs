use copychess_chess::{BoardEnding, Game};
use shakmaty::{Chess, Color, Move, Position};

use crate::GamePhase;

/// A game with all its positions at hand. Index `ply` is the position before that move.
pub(crate) struct Replay<'a> {
    pub game: &'a Game,
    pub moves: Vec<Move>,
    /// One more than there are moves.
    pub positions: Vec<Chess>,
    pub phases: Vec<GamePhase>,
}

impl<'a> Replay<'a> {
    pub fn new(game: &'a Game) -> Self {
        let positions: Vec<Chess> = game.every_position().collect();
        let phases = positions
            .iter()
            .scan(GamePhase::Opening, |phase, position| {
                *phase = phase.on_reaching(position.board());
                Some(*phase)
            });
        Self {
            game,
            moves: game.moves(),
            phases: phases.collect(),
            positions,
        }
    }

    pub fn mover(&self, ply: usize) -> Color {
        self.positions[ply].turn()
    }

    /// The plies at which `side` chose a move.
    pub fn plies_of(&self, side: Color) -> impl Iterator<Item = usize> + use<> {
        self.game.plies_chosen_by(side)
    }

    /// The rule by which the position after `ply` is a draw.
    pub fn draw_after(&self, ply: usize) -> Option<BoardEnding> {
        let ending = BoardEnding::of(
            &self.positions[ply + 1],
            self.positions[..=ply].iter().rev(),
        );
        ending.filter(|&ending| ending != BoardEnding::Checkmate)
    }

    /// The move `back` plies before `ply`.
    pub fn earlier(&self, ply: usize, back: usize) -> Option<Move> {
        ply.checked_sub(back).map(|earlier| self.moves[earlier])
    }
}
