//! The one question that the player has been asked, and what a yes or a no does.

use copychess_chess::legal_move;
use serde::Serialize;
use ts_rs::TS;

use super::{SuggestedMove, TypedOutcome, current::CurrentGame};
use crate::{Result, listening::Heard};

/// Whatever else the player does closes it. An offer of a draw waits behind it.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum GameQuestion {
    Resign,
    /// Whether the player said `words`. At a check, whether `answer` is what they meant by them.
    Doubt {
        words: Heard,
        answer: Option<String>,
    },
    WhichMove {
        choices: Vec<SuggestedMove>,
    },
}

impl CurrentGame {
    pub fn ask(&mut self, question: GameQuestion) -> TypedOutcome {
        self.question = Some(question);
        TypedOutcome::Asked
    }

    /// After this, a yes or a no can only answer an offer of a draw.
    pub fn close_question(&mut self) {
        self.question = None;
        self.blindfold.if_misheard = None;
    }

    pub fn doubted(&self) -> Option<Heard> {
        match &self.question {
            Some(GameQuestion::Doubt { words, .. }) => Some(words.clone()),
            _ => None,
        }
    }

    /// Answers what was put to the player last: a question, a read-back or an offer.
    pub fn answer_question(&mut self, yes: bool) -> Result<TypedOutcome> {
        let (question, read_back) = (self.question.take(), self.blindfold.if_misheard.take());
        Ok(match (question, read_back) {
            (Some(GameQuestion::Resign), _) if yes => {
                self.resign();
                TypedOutcome::Done
            }
            (Some(GameQuestion::Resign), _) => TypedOutcome::answer("The game goes on."),
            (Some(GameQuestion::WhichMove { choices }), _) if yes => match &choices[..] {
                [only] => {
                    self.play(legal_move(&self.players_turn()?, &only.uci)?);
                    TypedOutcome::Played { remark: None }
                }
                _ => self.ask(GameQuestion::WhichMove { choices }),
            },
            (Some(_), _) => TypedOutcome::Done,
            (None, Some(before)) if !yes => TypedOutcome::answer(self.blindfold.withdraw(before)),
            (None, None) if self.draw_offered => {
                self.answer_draw(yes)?;
                match yes {
                    true => TypedOutcome::Done,
                    false => TypedOutcome::answer("You decline the draw."),
                }
            }
            (None, _) => TypedOutcome::STANDING,
        })
    }
}
