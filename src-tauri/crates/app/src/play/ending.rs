//! How a game ends.

use copychess_chess::{BoardEnding, Game, side_name};
use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Color, KnownOutcome, Outcome, Position};

use super::PlayerSide;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Ending {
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
