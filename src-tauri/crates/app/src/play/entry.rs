//! What a player types or says in a game: a move, a question, a command or the answer to a check.

use copychess_speech::{Grammar, Meaning, SpokenCommand};
use serde::Serialize;
use shakmaty::{Chess, Move, Position};
use ts_rs::TS;

use super::{
    GameQuestion, Play,
    advice::SuggestedMove,
    blindfold,
    current::CurrentGame,
    notation::{Entry, TypedMove},
};
use crate::{
    Result,
    listening::{Heard, HearingStep},
};

/// What came of something typed or heard.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum TypedOutcome {
    /// With a remark if the move was called a capture or a check, and is none.
    Played {
        remark: Option<String>,
    },
    /// The game's view shows what has changed.
    Done,
    /// Nothing was done: the game's view has a question.
    Asked,
    /// With the words to read back, if they were heard.
    Illegal {
        why: String,
        heard: Option<String>,
    },
    Answer {
        text: String,
    },
    /// Asks for something that the interface knows already, such as the last move.
    Command {
        command: SpokenCommand,
    },
    NotUnderstood,
    /// Nothing was played or counted: the move was meant for an earlier position.
    Late,
    /// Nothing was played or counted: the opponent is to move.
    Early,
    /// Nothing was played or counted: a check is waiting, and this does not answer it.
    CheckFirst,
}

impl TypedOutcome {
    /// The last move, and what the game waits for.
    pub(super) const STANDING: Self = Self::Command {
        command: SpokenCommand::Repeat,
    };

    pub(super) fn answer(text: impl Into<String>) -> Self {
        Self::Answer { text: text.into() }
    }
}

impl Play {
    /// Takes text that was entered when the game had `plies`.
    pub fn type_move(&self, text: &str, plies: usize) -> Result<TypedOutcome> {
        self.enter(Heard::clearly(text), false, plies)
    }

    /// The same for words that were heard, and so may have been misheard.
    pub fn say_move(&self, words: Heard, plies: usize) -> Result<TypedOutcome> {
        self.enter(words, true, plies)
    }

    fn enter(&self, words: Heard, heard: bool, plies: usize) -> Result<TypedOutcome> {
        let (outcome, opponent) = self.with_game(|game| {
            game.change(self, |current| {
                let outcome = current.weigh(words, heard, plies)?;
                Ok((outcome, current.opponent_name.clone()))
            })
        })?;
        Ok(match outcome {
            // The opponent thinks it over outside the lock.
            TypedOutcome::Command {
                command: SpokenCommand::OfferDraw,
            } => match self.offer_draw()? {
                true => TypedOutcome::Done,
                false => TypedOutcome::answer(format!("{opponent} declines the draw.")),
            },
            outcome => outcome,
        })
    }

    /// What the player may say now, and the position if a move is due.
    pub(crate) fn expected_speech(&self) -> Result<(Grammar, Option<Chess>)> {
        self.with_game(|game| {
            let current = &game.seated()?.0;
            Ok((current.grammar(), current.players_turn().ok()))
        })
    }
}

impl CurrentGame {
    fn grammar(&self) -> Grammar {
        match self.blindfold.quiz {
            Some(_) => Grammar::Squares,
            None => Grammar::Moves,
        }
    }

    /// Acts on the words, or asks about them first.
    fn weigh(&mut self, mut words: Heard, heard: bool, plies: usize) -> Result<TypedOutcome> {
        self.ongoing()?;
        let mut entry = Entry::new(&words.text, self.grammar());
        let is_late = plies != self.game.plies.len();
        if is_late && matches!(entry.meaning(), Some(Meaning::Placing(_))) {
            return Ok(TypedOutcome::Late);
        }
        words.confirm = self.asks_at_check(&entry, heard).unwrap_or(words.confirm);
        let (words, asks) = match words.step(entry.meaning(), self.doubted()) {
            HearingStep::Act { words } => (words, false),
            HearingStep::Ask { words } => (words, true),
            HearingStep::Again { settled } => {
                self.question.take_if(|_| settled);
                return Ok(TypedOutcome::answer("Please say that again."));
            }
        };
        // A yes or a no leads back to words that were doubted.
        let were_doubted = words.text != entry.text;
        if were_doubted {
            (entry, self.question) = (Entry::new(&words.text, self.grammar()), None);
        }
        if asks {
            let answer = self.as_answer_to_check(&entry);
            return Ok(self.ask(GameQuestion::Doubt { words, answer }));
        }
        if let Some(&Meaning::Command(command)) = entry.meaning() {
            return self.obey(command);
        }
        self.close_question();
        Ok(match self.blindfold.quiz {
            Some(_) => self.answer_check(&entry),
            None => self.move_or_question(&entry, heard || were_doubted, is_late),
        })
    }

    fn move_or_question(&mut self, entry: &Entry, heard: bool, is_late: bool) -> TypedOutcome {
        let position = self.game.final_position();
        if let Some(text) = blindfold::answer(position.board(), self.color(), &entry.plain()) {
            // An answer reads nothing back, so a "no" is still for the offer.
            self.blindfold.count_question(heard && !self.draw_offered);
            return TypedOutcome::Answer { text };
        }
        match entry.as_move(&position) {
            TypedMove::NotAMove => TypedOutcome::NotUnderstood,
            _ if is_late => TypedOutcome::Late,
            _ if position.turn() != self.color() => TypedOutcome::Early,
            TypedMove::Move(mv) => {
                self.play(mv);
                TypedOutcome::Played {
                    remark: entry.wrong_picture(&position, mv),
                }
            }
            TypedMove::Unsure(moves) if heard => TypedOutcome::answer(what_is_missing(&moves)),
            TypedMove::Unsure(moves) => self.ask(GameQuestion::WhichMove {
                choices: moves
                    .into_iter()
                    .map(|mv| SuggestedMove::unmarked(&position, mv))
                    .collect(),
            }),
            TypedMove::Illegal(why) => {
                self.blindfold.count_illegal_try(&position, heard);
                TypedOutcome::Illegal {
                    why,
                    heard: heard.then(|| entry.text.clone()),
                }
            }
        }
    }

    fn obey(&mut self, command: SpokenCommand) -> Result<TypedOutcome> {
        let is_placing = self.blindfold.quiz.is_some() && self.blindfold.if_misheard.is_some();
        match command {
            SpokenCommand::Yes => return self.answer_question(true),
            SpokenCommand::No => return self.answer_question(false),
            // "Undo" is then about the pieces that were just placed.
            SpokenCommand::TakeBack if is_placing => return self.answer_question(false),
            // These two only ask to hear more of what is open.
            SpokenCommand::Repeat => self.blindfold.if_misheard = None,
            SpokenCommand::Why => self.question = None,
            _ => self.close_question(),
        }
        Ok(match command {
            SpokenCommand::Resign => self.ask(GameQuestion::Resign),
            SpokenCommand::TakeBack => match self.take_back() {
                Ok(()) => TypedOutcome::Done,
                Err(refusal) => TypedOutcome::answer(refusal.message),
            },
            SpokenCommand::Skip if self.blindfold.skip_quiz() => TypedOutcome::answer("Skipped."),
            SpokenCommand::Done => self.mark_check(),
            command => TypedOutcome::Command { command },
        })
    }
}

/// Asks for the rest of a move, without saying where any piece stands.
pub(crate) fn what_is_missing(moves: &[Move]) -> &'static str {
    let all = |is: &dyn Fn(&Move) -> bool| moves.iter().all(is);
    if all(&|mv| mv.is_castle()) {
        "Say castle kingside, or castle queenside."
    } else if !all(&|mv| mv.to() == moves[0].to()) {
        "Say the move again, with the square that it goes to."
    } else if all(&|mv| mv.from() == moves[0].from()) {
        "Say the move again, with the piece that the pawn becomes."
    } else {
        "That can mean more than one move. Say it again, with the square that it starts from."
    }
}
