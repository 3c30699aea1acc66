//! Who plays whom, and from where.

use copychess_chess::{Game, MoveLine};
use copychess_games::{RatingPool, TimeControl, prelude::*};
use serde::{Deserialize, Serialize};
use shakmaty::ByColor;
use ts_rs::TS;

use crate::{
    Opponent, OpponentId, Result,
    opponents::Opponents,
    play::{ClockSetting, mark_given},
};

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct Matchup {
    /// In a series, of the first game; colours then alternate.
    pub white: OpponentId,
    pub black: OpponentId,
    pub start: MoveLine,
    /// None for each side to play as at its usual control.
    #[serde(default)]
    pub clock: Option<ClockSetting>,
    /// Makes the games repeatable; drawn by lot if none.
    pub seed: Option<u32>,
}

/// A matchup that is checked and loaded.
#[derive(Clone)]
pub(super) struct Pairing {
    pub players: ByColor<Opponent>,
    pub opening: Game,
    pub control: Option<TimeControl>,
    pub seed: u32,
}

impl Matchup {
    pub(super) fn load(&self, opponents: &Opponents) -> Result<Pairing> {
        Ok(Pairing {
            opening: self.start.to_unfinished_game()?,
            control: self.clock.map(ClockSetting::control).transpose()?,
            players: ByColor {
                white: opponents.opponent(self.white)?,
                black: opponents.opponent(self.black)?,
            },
            seed: self.seed.unwrap_or_else(rand::random),
        })
    }
}

impl Pairing {
    /// Why an outside engine is not playing. It waits for that engine's present search.
    pub fn problem(&self) -> Option<String> {
        let ByColor { white, black } = &self.players;
        white.player.problem().or_else(|| black.player.problem())
    }
}

/// A finished game, with the tags that the app gives to its own.
pub(super) fn tagged(mut game: Game, pairing: &Pairing, are_swapped: bool) -> Game {
    mark_given(&mut game, pairing.opening.plies.len());
    let opening = copychess_chess::opening_of(&game);
    let today = crate::local_time::now().strftime("%Y.%m.%d").to_string();
    for (side, opponent) in pairing.players.as_ref().zip_color() {
        game.set_rating(
            side ^ are_swapped,
            RatingPool::COMMON.rating(opponent.rating),
        );
    }
    let tags = &mut game.tags;
    tags.set("Date", today);
    if let Some(opening) = opening {
        tags.set("ECO", opening.eco);
        tags.set("Opening", opening.name);
    }
    game
}
