//! Many games between two opponents, and their score.

use copychess_chess::Game;
use copychess_games::TimeControl;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde::{Deserialize, Serialize};
use shakmaty::{ByColor, Color};
use ts_rs::TS;

use crate::{Duel, Player};

/// The first player has White in the first game, and colours alternate.
pub struct Series<'a> {
    pub first: &'a Player,
    pub second: &'a Player,
    /// Every game goes on from here.
    pub opening: &'a Game,
    pub control: Option<TimeControl>,
    pub seed: u64,
}

/// In the game with this number.
pub fn first_players_side(index: u32) -> Color {
    Color::from_white(index.is_multiple_of(2))
}

impl Series<'_> {
    /// The game with this number, from 0. It depends on no other, so games can be played in any
    /// order. None if `go_on`, which is asked before each move, says no.
    pub fn play(&self, index: u32, go_on: impl Fn() -> bool) -> Option<Game> {
        let players = ByColor::new_with(|side| match side == first_players_side(index) {
            true => self.first,
            false => self.second,
        });
        // Hashed first, so that neighbouring seeds share no games.
        let series: u64 = StdRng::seed_from_u64(self.seed).random();
        let mut rng = StdRng::seed_from_u64(series.wrapping_add(index.into()));
        let mut duel = Duel::new(self.opening, players, self.control);
        while duel.step(players, &mut rng).is_some() {
            if !go_on() {
                return None;
            }
        }
        let mut game = duel.into_game();
        game.tags.set("Round", (u64::from(index) + 1).to_string());
        Some(game)
    }
}

/// From the first player's side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct SeriesScore {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl SeriesScore {
    /// Counts the finished game with this number.
    pub fn add(&mut self, index: u32, game: &Game) {
        match game.outcome().winner() {
            None => self.draws += 1,
            Some(side) if side == first_players_side(index) => self.wins += 1,
            Some(_) => self.losses += 1,
        }
    }

    pub fn games(self) -> u32 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, from 0 to 1. None before the first game.
    pub fn share(self) -> Option<f64> {
        let points = f64::from(self.wins) + f64::from(self.draws) / 2.0;
        (self.games() > 0).then(|| points / f64::from(self.games()))
    }

    /// The 95% interval of the share. Two more wins and losses keep it honest for few games,
    /// as in Agresti and Coull's interval.
    pub fn interval(self) -> (f64, f64) {
        let [wins, draws] = [self.wins + 2, self.draws].map(f64::from);
        let games = f64::from(self.games() + 4);
        let mean = (wins + draws / 2.0) / games;
        let variance = (wins + draws / 4.0) / games - mean * mean;
        let margin = 1.96 * (variance / games).sqrt();
        ((mean - margin).max(0.0), (mean + margin).min(1.0))
    }
}
