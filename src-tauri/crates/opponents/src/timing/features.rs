//! The features from which a think-time is predicted.

use std::time::Duration;

use copychess_chess::Game;
use copychess_engine::material::{after, balance};
use copychess_games::{TimeControl, prelude::*};
use copychess_imitation::MoveProbability;
use shakmaty::{Chess, Color, Move, Position, Role};

/// The pace of a game without a clock.
const UNTIMED: TimeControl = TimeControl {
    initial: Duration::from_secs(180),
    increment: Duration::from_secs(2),
};
const BASIC_FEATURES: usize = 30;
const INTERACTIONS: usize = 4;
pub const FEATURES: usize = BASIC_FEATURES * INTERACTIONS;

pub type Features = [f32; FEATURES];

/// The logarithm of one more than the seconds that `ply` took. First moves are off the clock.
pub fn log_think(game: &Game, ply: usize, increment: Duration) -> Option<f32> {
    let before = game.plies[ply.checked_sub(2)?].clock?;
    let spent = (before + increment).saturating_sub(game.plies[ply].clock?);
    Some(spent.as_secs_f32().ln_1p())
}

/// The moment before `ply`, which may be the ply after the game's last.
pub struct MoveContext<'a> {
    pub game: &'a Game,
    pub ply: usize,
    pub position: Chess,
    /// A typical player's, likeliest first.
    pub policy: Vec<MoveProbability>,
    pub rating: u16,
}

impl MoveContext<'_> {
    fn control(&self) -> TimeControl {
        self.control_of(self.position.turn())
    }

    fn control_of(&self, side: Color) -> TimeControl {
        self.game.time_control_of(side).unwrap_or(UNTIMED)
    }

    fn moves_made(&self) -> f32 {
        (self.position.fullmoves().get() - 1) as f32
    }

    /// On the clock of whoever moved `plies_ago`; if it is not known, what is usual by now.
    pub fn seconds_left(&self, plies_ago: usize) -> f32 {
        let ply = self.ply.checked_sub(plies_ago);
        let known = ply.and_then(|ply| self.game.plies[ply].clock);
        let control = self.control();
        let usual = control.initial.as_secs_f32() * (-self.moves_made().min(60.0) / 45.0).exp();
        known.map_or(usual + control.increment.as_secs_f32(), |left| {
            left.as_secs_f32()
        })
    }

    /// The last think of whoever moved `plies_ago`, and a short and a long average of theirs.
    fn habit(&self, plies_ago: usize, usual: f32) -> [f32; 3] {
        let side = self.position.turn() ^ (plies_ago % 2 == 1);
        let increment = self.control_of(side).increment;
        let plies = (0..(self.ply + 1).saturating_sub(plies_ago)).rev();
        let thinks: Vec<f32> = plies
            .step_by(2)
            .take(30)
            .filter_map(|ply| log_think(self.game, ply, increment))
            .collect();
        [0.0, 0.65, 0.93].map(|memory| {
            let oldest_first = thinks.iter().rev();
            oldest_first.fold(usual, |mean, think| think + memory * (mean - think)) - 1.5
        })
    }

    pub fn features(&self, mv: Move) -> Features {
        let (position, control) = (&self.position, self.control());
        let (initial, increment) = (
            control.initial.as_secs_f32(),
            control.increment.as_secs_f32(),
        );
        let left = self.seconds_left(2);
        // Longer controls than this are too rare in the games to learn from.
        let pace = |seconds: f32| (seconds / 40.0 + increment).min(60.0).ln_1p();
        let opening = (-self.moves_made() / 5.0).exp();
        let hurry = (-left / 25.0).exp();
        let usual = 0.7 * pace(left) * (1.0 - opening);
        let [own_last, own_lately, own_mean] = self.habit(2, usual);
        let [their_last, their_lately, _] = self.habit(1, usual);

        let probabilities = || self.policy.iter().map(|entry| entry.probability.max(1e-9));
        let entropy: f32 = probabilities().map(|p| -p * p.ln()).sum();
        let first = probabilities().next().unwrap_or(1.0);
        let chosen = self.policy.iter().find(|entry| entry.mv == mv);
        let chosen = chosen.map_or(0.0, |entry| entry.probability);
        let last = self.ply.checked_sub(1).map(|ply| self.game.plies[ply].mv);
        let capture = last.filter(|last| last.is_capture());
        let lead = (balance(position.board(), position.turn()) as f32 / 8.0).clamp(-1.5, 1.5);

        let basic: [f32; BASIC_FEATURES] = [
            1.0,
            pace(left) - 2.0,
            pace(initial) - 2.0,
            increment.min(30.0).ln_1p() / 2.0,
            opening,
            (-self.moves_made() / 15.0).exp(),
            hurry,
            ((left + 5.0) / (self.seconds_left(1) + 5.0))
                .ln()
                .clamp(-2.0, 2.0),
            own_last,
            own_lately,
            own_mean,
            their_last,
            their_lately,
            entropy / 2.0,
            (1.01 - first).ln() / 3.0,
            chosen,
            (chosen + 0.005).ln() / 3.0,
            (self.policy.len() as f32).ln() / 3.0,
            f32::from(self.policy.len() == 1),
            f32::from(position.is_check()),
            f32::from(capture.is_some()),
            f32::from(capture.is_some_and(|last| last.to() == mv.to())),
            f32::from(mv.is_capture()),
            f32::from(after(position, mv).is_check()),
            f32::from(mv.role() == Role::Pawn),
            f32::from(mv.role() == Role::Queen),
            lead,
            lead.abs(),
            position.board().occupied().count() as f32 / 16.0 - 1.5,
            (f32::from(self.rating.min(2600)) - 1700.0) / 600.0,
        ];
        let interactions: [f32; INTERACTIONS] =
            [1.0, (pace(left) - 2.0) / 2.0, opening, entropy / 2.0 - 0.7];
        std::array::from_fn(|feature| {
            basic[feature % BASIC_FEATURES] * interactions[feature / BASIC_FEATURES]
        })
    }
}
