//! One watched game: its state and its view, with no threads.

use std::time::Duration;

use copychess_chess::{BothSides, Ending, PlayerSide};
use copychess_games::prelude::*;
use copychess_opponents::{Duel, Player, Termination};
use rand::{SeedableRng, rngs::StdRng};
use serde::Serialize;
use shakmaty::{ByColor, Position};
use ts_rs::TS;

use super::matchup::{Pairing, tagged};
use crate::{Error, Event, OpponentId, Result, play::Replay};

/// Emitted after every change to the watched game.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct WatchView {
    /// Grows with every change, so that a view that arrives late can be dropped.
    pub revision: u64,
    /// The same for all the views of one game.
    pub game_number: u64,
    pub players: BothSides<WatchedPlayer>,
    pub replay: Replay,
    /// The milliseconds left in each of the replay's positions; empty without a clock.
    pub clocks: Vec<BothSides<u32>>,
    pub to_move: Option<PlayerSide>,
    pub playing: bool,
    pub result: Option<WatchResult>,
    pub problem: Option<String>,
}

impl Event for WatchView {
    const NAME: &'static str = "watch-changed";
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct WatchedPlayer {
    pub id: OpponentId,
    pub name: String,
    pub rating: u16,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct WatchResult {
    pub winner: Option<PlayerSide>,
    /// "1-0", "0-1" or "1/2-1/2".
    pub score: String,
    pub reason: String,
    pub pgn: String,
}

#[derive(Clone)]
pub(super) struct Watched {
    pub number: u64,
    pairing: Pairing,
    duel: Duel,
    pub problem: Option<String>,
}

fn players(pairing: &Pairing) -> ByColor<&Player> {
    ByColor {
        white: &*pairing.players.white.player,
        black: &*pairing.players.black.player,
    }
}

impl Watched {
    pub fn new(pairing: Pairing) -> Self {
        Self {
            number: 0,
            duel: Duel::new(&pairing.opening, players(&pairing), pairing.control),
            problem: pairing.problem(),
            pairing,
        }
    }

    pub fn game(&self) -> copychess_chess::Game {
        tagged(self.duel.game().clone(), &self.pairing, false)
    }

    pub fn is_over(&self) -> bool {
        self.duel.termination().is_some()
    }

    /// Which game this is, and how far it has come.
    pub fn moment(&self) -> (u64, usize) {
        (self.number, self.duel.game().plies.len())
    }

    /// Lets the side to move act, and gives the time that they would take.
    pub fn advance(&mut self) -> Result<Duration> {
        // Seeded afresh at each ply, so that pausing and stepping do not change the game.
        let ply = self.duel.game().plies.len() as u64;
        let mut rng = StdRng::seed_from_u64((u64::from(self.pairing.seed) << 32) | ply);
        let thought = self.duel.step(players(&self.pairing), &mut rng);
        self.problem = self.pairing.problem();
        thought.ok_or_else(|| Error::invalid("There is no move to make."))
    }

    pub fn view(&self, revision: u64, playing: bool) -> WatchView {
        let game = self.duel.game();
        WatchView {
            revision,
            game_number: self.number,
            players: BothSides::new(|side| {
                let opponent = &self.pairing.players[side];
                WatchedPlayer {
                    id: opponent.id,
                    name: opponent.name.clone(),
                    rating: opponent.rating,
                }
            }),
            replay: Replay::of(game),
            clocks: self.clocks(),
            to_move: (!self.is_over()).then(|| game.final_position().turn().into()),
            playing,
            result: self.result(),
            problem: self.problem.clone(),
        }
    }

    fn clocks(&self) -> Vec<BothSides<u32>> {
        let Some(control) = self.pairing.control else {
            return Vec::new();
        };
        let mut left = ByColor::new_with(|_| control.initial);
        let shown = |left: ByColor<Duration>| BothSides::new(|side| left[side].as_millis() as u32);
        let mut clocks = vec![shown(left)];
        for (position, ply) in self.duel.game().positions() {
            left[position.turn()] = ply.clock.unwrap_or(control.initial);
            clocks.push(shown(left));
        }
        clocks
    }

    fn result(&self) -> Option<WatchResult> {
        let game = self.duel.game();
        let ending = match self.duel.termination()? {
            Termination::OnTheBoard(_) => Ending::on_the_board(game)?,
            Termination::Resignation => Ending::Resignation {
                winner: game.outcome().winner()?.into(),
            },
            Termination::Agreement => Ending::Agreement,
        };
        Some(WatchResult {
            winner: ending.winner().map(PlayerSide::from),
            score: ending.outcome().to_string(),
            reason: ending.reason(),
            pgn: self.game().to_pgn(),
        })
    }
}
