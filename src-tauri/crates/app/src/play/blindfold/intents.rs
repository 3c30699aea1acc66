//! What a blindfold player can do besides moving.

use copychess_chess::fen_of;
use shakmaty::Board;

use super::BlindfoldSetting;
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

    /// Sets the answer so far to the waiting check. `placement` is a FEN's first field.
    pub fn place_pieces(&self, placement: &str) -> Result<()> {
        let board = (placement.parse::<Board>())
            .map_err(|_| Error::invalid("That placing of the pieces cannot be read."))?;
        self.change_game(|current| {
            if current.blindfold.quiz.is_none() {
                return Err(Error::invalid("No check is waiting."));
            }
            current.blindfold.draft.board = board;
            Ok(())
        })
    }
}
