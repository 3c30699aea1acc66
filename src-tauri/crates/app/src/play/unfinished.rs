//! A game that was left for another, and is taken up again from the library.

use copychess_chess::Game;
use copychess_games::prelude::*;
use serde::{Deserialize, Serialize};
use shakmaty::{Color, Position};

use super::{
    blindfold::{Blindfold, BlindfoldTally, TALLY_NOTE},
    clock::{ClockSetting, Clocks},
    current::CurrentGame,
    stand_in::USUAL_RATING,
};
use crate::{
    Error, Result,
    library::{GameId, LibraryGame},
    play::Play,
};

/// The library note that holds a game's [`Adjournment`].
pub(super) const ADJOURNMENT_NOTE: &str = "adjournment";

/// What the PGN of an unfinished game does not say.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Adjournment {
    clocks: Option<Clocks>,
    blindfold: Blindfold,
    last_draw_offer: Option<usize>,
}

impl Adjournment {
    pub fn of(current: &CurrentGame) -> Self {
        Self {
            clocks: current.clocks.clone(),
            blindfold: current.blindfold.clone(),
            last_draw_offer: current.last_draw_offer,
        }
    }
}

impl Play {
    /// Makes an unfinished game of the library the current one. It leaves the library until it ends.
    pub fn continue_game(&self, id: GameId) -> Result<()> {
        self.with_game(|game| {
            let seated = game.seated.as_ref();
            if seated.is_some_and(|(current, _)| current.continues == Some(id)) {
                return Ok(());
            }
            let mut current = self.reopen(self.library.game(id)?)?;
            let (opponent, notice) =
                self.opponent_or_stand_in(current.opponent, Some(current.opponent_rating))?;
            if notice.is_none() {
                current.opponent_name = opponent.name.clone();
                current.opponent_rating = opponent.rating;
            }
            game.seat(self, current, opponent, notice)?;
            self.library.erase_games(&[id])
        })
    }

    fn reopen(&self, filed: LibraryGame) -> Result<CurrentGame> {
        let (id, mut game) = (filed.id, filed.game);
        let Some((side, opponent)) = filed.own_side.zip(filed.opponent) else {
            return Err(Error::invalid("That game was not played here."));
        };
        if game.outcome().is_known() {
            return Err(Error::invalid("That game is over."));
        }
        let adjournment = match self.library.note(id, ADJOURNMENT_NOTE)? {
            Some(adjournment) => adjournment,
            // Version 0.1.0 kept only the PGN and the tally.
            None => {
                let mut blindfold = Blindfold::new(None);
                blindfold.tally = self.library.note(id, TALLY_NOTE)?.unwrap_or_default();
                let setting = game
                    .tags
                    .get("TimeControl")
                    .and_then(ClockSetting::from_tag);
                let mut clocks = setting.map(Clocks::new).transpose()?;
                if let Some(clocks) = &mut clocks {
                    clocks.set_as_after(&game);
                }
                Adjournment {
                    clocks,
                    blindfold,
                    last_draw_offer: None,
                }
            }
        };
        let given = match game.given_plies() {
            0 => untagged_given(&game, side, &adjournment.blindfold.tally),
            tagged => tagged,
        };
        for tag in ["Termination", "ECO", "Opening"] {
            game.tags.remove(tag);
        }
        let theirs = !side;
        let name = game.player(theirs);
        Ok(CurrentGame {
            given,
            side: side.into(),
            opponent,
            opponent_name: name.strip_suffix(" (model)").unwrap_or(name).to_owned(),
            opponent_rating: game.common_rating(theirs).unwrap_or(USUAL_RATING),
            clocks: adjournment.clocks,
            blindfold: adjournment.blindfold,
            draw_offered: false,
            question: None,
            last_draw_offer: adjournment.last_draw_offer,
            ending: None,
            filed: None,
            continues: Some(id),
            game,
        })
    }
}

/// Version 0.1.0 wrote no tag, but its given moves have no clock, and are not in the tally.
fn untagged_given(game: &Game, side: Color, tally: &BlindfoldTally) -> usize {
    let first_timed = game.plies.iter().position(|ply| ply.clock.is_some());
    first_timed.unwrap_or_else(|| {
        let own_span = 2 * (tally.blind_moves + tally.sighted_moves) as usize;
        let waiting = usize::from(game.final_position().turn() != side);
        // A single ply before the player's first is the opponent's opening move.
        Some((game.plies.len() + waiting).saturating_sub(own_span))
            .filter(|&plies| plies > 1)
            .unwrap_or(0)
    })
}
