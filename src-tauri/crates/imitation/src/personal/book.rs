//! The player's own moves, counted by position.

use copychess_chess::{PositionIndex, PositionKey};
use copychess_games::PlayerGame;
use shakmaty::{Move, Position};

/// Nobody meets the same position twice after this many plies, but in a repetition.
const DEPTH: usize = 40;
/// What is left of a position's counts each time that it comes up again.
const FADE: f32 = 0.93;
/// In games; however old, a game keeps the least weight.
const HALF_LIFE: f32 = 400.0;
const LEAST_WEIGHT: f32 = 0.2;
/// The networks' policy counts as this many games.
const TRUST: f32 = 2.5;

#[derive(Default)]
pub struct Book(PositionIndex<Count>);

#[derive(Default)]
struct Count {
    faded: f32,
    precedent: Precedent,
}

/// The player's games in which they made some move in some position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Precedent {
    pub games: usize,
    /// The newest one's place among the model's games.
    pub newest: usize,
}

impl Book {
    /// `games` are oldest first. Each time that a position comes up, what was
    /// played there before counts for less, so a change of repertoire shows at once.
    pub fn of(games: &[PlayerGame]) -> Self {
        let mut book = Self::default();
        for (index, PlayerGame { game, side }) in games.iter().enumerate() {
            let weight = 0.5f32
                .powf((games.len() - 1 - index) as f32 / HALF_LIFE)
                .max(LEAST_WEIGHT);
            for (position, ply) in game
                .positions()
                .take(DEPTH)
                .skip(game.given_plies())
                .filter(|(position, _)| position.turn() == *side)
            {
                let key = PositionKey::of(&position);
                for (_, count) in book.0.moves_mut(key) {
                    count.faded *= FADE;
                }
                let count = book.0.entry(key, ply.mv);
                count.faded += weight;
                // A repetition within one game is no further game.
                let Precedent { games, newest } = count.precedent;
                count.precedent = Precedent {
                    games: games + usize::from(games == 0 || newest != index),
                    newest: index,
                };
            }
        }
        book
    }

    pub fn precedent(&self, key: PositionKey, mv: Move) -> Option<Precedent> {
        Some(self.0.get(key, mv)?.precedent)
    }

    /// Adds the counts of a position to the log-probabilities of its `moves`.
    pub fn adjust(&self, key: PositionKey, moves: &[Move], log_probs: &mut [f32]) {
        let counts = self.0.moves(key);
        if counts.is_empty() {
            return;
        }
        let total: f32 = counts.iter().map(|(_, count)| count.faded).sum();
        for (&mv, log_prob) in moves.iter().zip(log_probs) {
            let count = self.0.get(key, mv).map_or(0.0, |count| count.faded);
            *log_prob = ((count + TRUST * log_prob.exp()) / (total + TRUST)).ln();
        }
    }
}
