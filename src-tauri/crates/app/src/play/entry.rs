//! What a player types or says in a game: a move, a question, a command or the answer to a check.

use copychess_speech::{Command, Meaning, Phrase};
use serde::Serialize;
use shakmaty::{Chess, Move, Position};
use ts_rs::TS;

use super::{
    Play,
    advice::Suggestion,
    blindfold,
    current::CurrentGame,
    notation::{TypedMove, read_move, words::squares_in, wrong_picture},
};
use crate::Result;

/// What came of something typed or heard.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "kind", rename_all = "camelCase")]
#[ts(rename = "TypedOutcome")]
pub enum Typed {
    /// With a remark if the move was called a capture or a check, and is none.
    Played {
        remark: Option<String>,
    },
    /// Nothing was played: the player has to choose.
    Unsure {
        choices: Vec<Suggestion>,
    },
    Illegal {
        why: String,
    },
    Answer {
        text: String,
    },
    /// For the interface to carry out.
    Command {
        command: Command,
    },
    NotUnderstood,
    /// Nothing was played or counted: the move was meant for an earlier position.
    Late,
}

impl Play {
    /// Takes text that was entered when the game had `plies`. What was `heard` may be a mishearing.
    pub fn type_move(&self, text: &str, plies: usize, heard: bool) -> Result<Typed> {
        self.change_game(|current| {
            current.ongoing()?;
            let phrase = Phrase::read(text);
            if let Some(Meaning::Command(command)) = phrase.as_ref().map(|it| &it.meaning) {
                return Ok(obey(current, *command));
            }
            current.blindfold.if_misheard = heard.then(|| current.blindfold.tally.clone());
            let (position, plain) = (
                current.game.final_position(),
                phrase.map_or(text.into(), |it| it.to_string()),
            );
            if current.blindfold.quiz.is_some() {
                let marked = current
                    .blindfold
                    .answer_quiz_with(&position, squares_in(&plain));
                return Ok(marked.map_or(Typed::NotUnderstood, |marked| Typed::Answer {
                    text: marked.comment,
                }));
            }
            if let Some(text) = blindfold::answer(position.board(), current.color(), &plain) {
                current.blindfold.count_question();
                return Ok(Typed::Answer { text });
            }
            if plies != current.game.plies.len() {
                return Ok(Typed::Late);
            }
            if heard && current.to_move() != Some(current.color()) {
                return Ok(Typed::Answer {
                    text: "It is not your move yet.".into(),
                });
            }
            Ok(match read_move(&current.players_turn()?, text) {
                TypedMove::Move(mv) => {
                    current.play(mv);
                    Typed::Played {
                        remark: wrong_picture(&position, text, mv),
                    }
                }
                TypedMove::Unsure(moves) if heard => Typed::Answer {
                    text: what_is_missing(&moves).into(),
                },
                TypedMove::Unsure(moves) => Typed::Unsure {
                    choices: moves
                        .into_iter()
                        .map(|mv| Suggestion::unmarked(&position, mv))
                        .collect(),
                },
                TypedMove::Illegal(why) => {
                    current.blindfold.count_illegal_try(&position);
                    Typed::Illegal { why }
                }
                TypedMove::NotAMove => Typed::NotUnderstood,
            })
        })
    }

    /// None unless a move is what the player would say now.
    pub(crate) fn position_to_move_in(&self) -> Result<Option<Chess>> {
        self.at_table(|table| Ok(table.seated()?.0.players_turn().ok()))
    }
}

fn obey(current: &mut CurrentGame, command: Command) -> Typed {
    let blindfold = &mut current.blindfold;
    match command {
        Command::No if blindfold.withdraw_misheard() => Typed::Answer {
            text: "Sorry. That is not counted.".into(),
        },
        Command::Skip if blindfold.skip_quiz() => Typed::Answer {
            text: "Skipped.".into(),
        },
        command => Typed::Command { command },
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
