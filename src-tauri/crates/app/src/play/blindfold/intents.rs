//! What a blindfold player can do besides moving.

use copychess_chess::fen_of;
use shakmaty::Board;

use super::{BlindfoldSetting, QuizResult};
use crate::{Error, Result, play::Play};

impl Play {
    /// Puts a blindfold on, changes it or takes it off. Easing it in mid-game counts as a peek.
    pub fn set_blindfold(&self, setting: Option<BlindfoldSetting>) -> Result<()> {
        self.change_game(|current| {
            current.ongoing()?;
            let blindfold = &mut current.blindfold;
            let eased = blindfold
                .setting
                .is_some_and(|worn| worn.stage.is_eased_by(setting.map(|next| next.stage)));
            blindfold.tally.peeks += u32::from(eased && blindfold.tally.blind_moves > 0);
            blindfold.setting = setting;
            blindfold.skip_quiz();
            Ok(())
        })
    }

    /// The true position, as a FEN. It is counted.
    pub fn peek(&self) -> Result<String> {
        self.change_game(|current| {
            current.blindfold.tally.peeks += u32::from(current.worn_blindfold().is_some());
            Ok(fen_of(&current.game.final_position()))
        })
    }

    /// Marks the waiting check against `placement`, a FEN's first field, or skips it.
    pub fn answer_quiz(&self, placement: Option<&str>) -> Result<Option<QuizResult>> {
        let answer = placement
            .map(str::parse::<Board>)
            .transpose()
            .map_err(|_| Error::invalid("That placing of the pieces cannot be read."))?;
        self.change_game(|current| {
            let (position, blindfold) = (current.game.final_position(), &mut current.blindfold);
            match answer {
                _ if blindfold.quiz.is_none() => Err(Error::invalid("No check is waiting.")),
                Some(answer) => Ok(blindfold.answer_quiz(&position, &answer)),
                None => {
                    blindfold.skip_quiz();
                    Ok(None)
                }
            }
        })
    }
}
