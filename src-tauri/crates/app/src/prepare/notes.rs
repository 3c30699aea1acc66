//! The owner's own notes on one opponent, each at a position.

use copychess_chess::{MoveLine, PlayerSide, PositionKey, fen_of};
use copychess_coach::notation::numbered;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Prepare;
use crate::{
    Error, OpponentId, Result,
    store::preparations::{self, Part},
};

const LONGEST_NOTE: usize = 10_000;

/// Stored as JSON: a new field needs a default.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct LineNote {
    /// From the start, in UCI and as text.
    pub moves: Vec<String>,
    pub line: String,
    pub fen: String,
    /// It may be empty, if the line is all that is noted.
    pub text: String,
}

impl Part for Vec<LineNote> {
    const NAME: &'static str = "notes";
}

impl Prepare {
    /// `side` is the owner's. Oldest first.
    pub fn notes(&self, opponent: OpponentId, side: PlayerSide) -> Result<Vec<LineNote>> {
        Ok(self
            .session
            .store()
            .read(|db| preparations::load(db, opponent, side.into()))?
            .unwrap_or_default())
    }

    fn change_note(
        &self,
        opponent: OpponentId,
        side: PlayerSide,
        moves: Vec<String>,
        change: impl FnOnce(LineNote) -> Option<LineNote>,
    ) -> Result<()> {
        let game = MoveLine::from(moves.clone()).to_game()?;
        let key_of = |moves: &[String]| {
            MoveLine::from(moves.to_vec())
                .to_game()
                .map(|it| PositionKey::of(&it.final_position()))
                .ok()
        };
        self.session.store().write(|db| {
            let mut notes: Vec<LineNote> =
                preparations::load(db, opponent, side.into())?.unwrap_or_default();
            let place = notes
                .iter()
                .position(|note| key_of(&note.moves) == key_of(&moves));
            let note = place
                .map(|place| notes.remove(place))
                .unwrap_or_else(|| LineNote {
                    line: numbered(&game.start, &game.moves()),
                    fen: fen_of(&game.final_position()),
                    text: String::new(),
                    moves,
                });
            let place = place.unwrap_or(notes.len());
            notes.splice(place..place, change(note));
            preparations::save(db, opponent, side.into(), &notes)
        })
    }

    /// Without a `text`, the line is noted and keeps any that it has.
    pub fn save_note(
        &self,
        opponent: OpponentId,
        side: PlayerSide,
        moves: Vec<String>,
        text: Option<String>,
    ) -> Result<()> {
        if text
            .as_ref()
            .is_some_and(|text| text.chars().count() > LONGEST_NOTE)
        {
            return Err(Error::invalid(format!(
                "A note has {LONGEST_NOTE} characters at most."
            )));
        }
        self.change_note(opponent, side, moves, |note| {
            Some(LineNote {
                text: text.map_or(note.text, |text| text.trim().into()),
                ..note
            })
        })
    }

    pub fn delete_note(
        &self,
        opponent: OpponentId,
        side: PlayerSide,
        moves: Vec<String>,
    ) -> Result<()> {
        self.change_note(opponent, side, moves, |_| None)
    }
}
