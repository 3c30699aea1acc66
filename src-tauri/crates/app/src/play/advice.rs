//! Hints, and an opponent's likely moves.

use copychess_chess::{MoveLine, Policy, uci_of};
use copychess_engine::{Engine, Limit, budget};
use serde::{Deserialize, Serialize};
use shakmaty::{
    Chess, Move,
    san::{San, SanPlus},
};
use ts_rs::TS;

use super::{notation::words::spoken, stand_in::typical};
use crate::{Error, OpponentId, Result, play::Play};

/// How far above the opponent the "stronger human" is rated.
const STRONGER_BY: u16 = 300;
const MIN_ODDS_SHOWN: f32 = 0.01;

#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Adviser {
    Engine,
    StrongerHuman,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct SuggestedMove {
    pub uci: String,
    pub san: String,
    pub spoken: String,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct MoveHint {
    /// "The engine", or the name of a typical player.
    pub adviser: String,
    pub suggestion: SuggestedMove,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct LikelyMove {
    pub suggestion: SuggestedMove,
    pub probability: f32,
}

impl SuggestedMove {
    pub(super) fn of(position: &Chess, mv: Move) -> Self {
        Self::written(mv, SanPlus::from_move(position.clone(), mv))
    }

    /// Without its check or mate, which a blindfold player is to work out.
    pub(crate) fn unmarked(position: &Chess, mv: Move) -> Self {
        Self::written(
            mv,
            SanPlus {
                san: San::from_move(position, mv),
                suffix: None,
            },
        )
    }

    fn written(mv: Move, san: SanPlus) -> Self {
        Self {
            uci: uci_of(mv),
            san: san.to_string(),
            spoken: spoken(san),
        }
    }
}

impl Play {
    /// A move for the player. Refused under a blindfold, as it would give the position away.
    pub fn hint(&self, adviser: Adviser) -> Result<MoveHint> {
        let current = self.with_game(|game| Ok(game.seated()?.0.clone()))?;
        let position = current.players_turn()?;
        if current.worn_blindfold().is_some() {
            return Err(Error::invalid("There are no hints under a blindfold."));
        }
        let (adviser, mv) = match adviser {
            Adviser::Engine => (
                "The engine".to_owned(),
                Engine::built_in().best_move(&current.game, Limit::nodes(budget::HINT)),
            ),
            Adviser::StrongerHuman => {
                let human = self
                    .opponents
                    .opponent(typical(current.opponent_rating.saturating_add(STRONGER_BY)))?;
                (
                    format!("A {} Lichess blitz player", human.rating),
                    Policy::policy_in_play(&*human.imitator, &current.game)
                        .first()
                        .map(|&(mv, _)| mv),
                )
            }
        };
        let mv = mv.ok_or_else(|| Error::invalid("There is no move to make."))?;
        Ok(MoveHint {
            adviser,
            suggestion: SuggestedMove::of(&position, mv),
        })
    }

    /// The moves that `opponent` is likeliest to choose at the end of `line`, likeliest first.
    pub fn likely_moves(&self, opponent: OpponentId, line: &MoveLine) -> Result<Vec<LikelyMove>> {
        let game = line.to_game()?;
        let position = game.final_position();
        let imitator = self.opponents.recalled(opponent.in_process())?.imitator;
        // The plain odds give too much to bad moves, such as leaving a queen untaken.
        let odds = Policy::policy_in_play(&*imitator, &game).into_iter();
        Ok(odds
            .filter(|&(_, probability)| probability >= MIN_ODDS_SHOWN)
            .map(|(mv, probability)| LikelyMove {
                suggestion: SuggestedMove::of(&position, mv),
                probability,
            })
            .collect())
    }
}
