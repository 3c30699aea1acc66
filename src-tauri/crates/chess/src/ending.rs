//! How a game ends: by the rules alone, or by someone's say or clock.

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Color, KnownOutcome, Outcome, Position};

use crate::{Game, PlayerSide, PositionKey, side_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardEnding {
    Checkmate,
    Stalemate,
    InsufficientMaterial,
    Repetition,
    FiftyMoves,
}

impl BoardEnding {
    /// `earlier` are the game's other positions, the latest first.
    pub fn of<'a>(position: &Chess, earlier: impl Iterator<Item = &'a Chess>) -> Option<Self> {
        let key = PositionKey::of(position);
        let reversible = earlier.take(position.halfmoves() as usize);
        if position.is_checkmate() {
            Some(Self::Checkmate)
        } else if position.is_stalemate() {
            Some(Self::Stalemate)
        } else if position.is_insufficient_material() {
            Some(Self::InsufficientMaterial)
        } else if reversible
            .filter(|earlier| PositionKey::of(earlier) == key)
            .count()
            >= 2
        {
            Some(Self::Repetition)
        } else {
            (position.halfmoves() >= 100).then_some(Self::FiftyMoves)
        }
    }
}

impl Game {
    /// Repetition and the fifty moves end a game at once, as they do online: nobody has to claim.
    pub fn board_ending(&self) -> Option<BoardEnding> {
        let earlier: Vec<_> = self.positions().map(|(position, _)| position).collect();
        BoardEnding::of(&self.final_position(), earlier.iter().rev())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Ending {
    Checkmate {
        winner: PlayerSide,
    },
    Resignation {
        winner: PlayerSide,
    },
    Flag {
        winner: PlayerSide,
    },
    /// The flag fell, but the other side could never have mated.
    FlagWithoutMaterial,
    Stalemate,
    InsufficientMaterial,
    Repetition,
    FiftyMoves,
    Agreement,
    /// Left unfinished for a new game.
    Abandoned,
}

impl Ending {
    pub fn on_the_board(game: &Game) -> Option<Self> {
        Some(match game.board_ending()? {
            BoardEnding::Checkmate => Self::Checkmate {
                winner: (!game.final_position().turn()).into(),
            },
            BoardEnding::Stalemate => Self::Stalemate,
            BoardEnding::InsufficientMaterial => Self::InsufficientMaterial,
            BoardEnding::Repetition => Self::Repetition,
            BoardEnding::FiftyMoves => Self::FiftyMoves,
        })
    }

    /// The side to move has run out of time.
    pub fn flag_fall(position: &Chess) -> Self {
        let winner = !position.turn();
        if position.has_insufficient_material(winner) {
            Self::FlagWithoutMaterial
        } else {
            Self::Flag {
                winner: winner.into(),
            }
        }
    }

    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Checkmate { winner } | Self::Resignation { winner } | Self::Flag { winner } => {
                Some(winner.into())
            }
            _ => None,
        }
    }

    pub fn outcome(self) -> Outcome {
        match self {
            Self::Abandoned => Outcome::Unknown,
            _ => KnownOutcome::from_winner(self.winner()).into(),
        }
    }

    /// The value of PGN's `Termination` tag.
    pub fn termination(self) -> &'static str {
        match self {
            Self::Flag { .. } | Self::FlagWithoutMaterial => "Time forfeit",
            Self::Abandoned => "Unterminated",
            _ => "Normal",
        }
    }

    pub fn reason(self) -> String {
        let loser = |winner: PlayerSide| side_name(!Color::from(winner));
        match self {
            Self::Checkmate { winner } => format!("{} is checkmated", loser(winner)),
            Self::Resignation { winner } => format!("{} resigned", loser(winner)),
            Self::Flag { winner } => format!("{} ran out of time", loser(winner)),
            Self::FlagWithoutMaterial => "Time ran out against insufficient material".into(),
            Self::Stalemate => "Stalemate".into(),
            Self::InsufficientMaterial => "Insufficient material".into(),
            Self::Repetition => "Threefold repetition".into(),
            Self::FiftyMoves => "Fifty moves without a capture or a pawn move".into(),
            Self::Agreement => "Agreed".into(),
            Self::Abandoned => "Left unfinished".into(),
        }
    }
}
