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
const MIN_WEIGHT: f32 = 0.2;
/// The networks' policy counts as this many games.
const TRUST: f32 = 1.5;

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
    /// `games` are oldest first.
    pub fn of(games: &[PlayerGame]) -> Self {
        let mut book = Self::default();
        for (index, played) in games.iter().enumerate() {
            let age = (games.len() - 1 - index) as f32;
            book.add(played, index, 0.5f32.powf(age / HALF_LIFE).max(MIN_WEIGHT));
        }
        book
    }

    /// Each time that a position comes up, what was played there before counts for less, so a
    /// change of repertoire shows at once. `index` is the game's place among the player's.
    pub fn add(&mut self, PlayerGame { game, side }: &PlayerGame, index: usize, weight: f32) {
        let opening = game.positions().take(DEPTH).skip(game.given_plies());
        for (position, ply) in opening.filter(|(position, _)| position.turn() == *side) {
            let key = PositionKey::of(&position);
            for (_, count) in self.0.moves_mut(key) {
                count.faded *= FADE;
            }
            let count = self.0.entry(key, ply.mv);
            count.faded += weight;
            // A repetition within one game is no further game.
            let Precedent { games, newest } = count.precedent;
            count.precedent = Precedent {
                games: games + usize::from(games == 0 || newest != index),
                newest: index,
            };
        }
    }

    /// The share of a move's odds that come from the networks, which give it `probability`. Only
    /// so much of it is theirs to learn: the fiftieth 1. e4 tells nothing more of a taste for pawn moves.
    pub fn sample_weight(&self, key: PositionKey, mv: Move, probability: f32) -> f32 {
        let trusted = TRUST * probability;
        let share = |count: &Count| trusted / (count.faded + trusted);
        self.0.get(key, mv).map_or(1.0, share)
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

#[cfg(test)]
mod tests {
    use copychess_chess::Game;
    use shakmaty::Color;

    use super::*;
    use crate::testing::game;

    fn played(pgn: &str) -> PlayerGame {
        PlayerGame {
            game: game(pgn),
            side: Color::White,
        }
    }

    #[test]
    fn a_rare_move_that_is_always_played_is_expected_nine_times_in_ten() {
        let games = vec![played("1. b4"); 50];
        let Game { start, plies, .. } = &games[0].game;
        let mut odds = [0.01f32.ln()];
        Book::of(&games).adjust(PositionKey::of(start), &[plies[0].mv], &mut odds);
        assert!(odds[0].exp() > 0.9, "{}", odds[0].exp());
    }

    #[test]
    fn a_move_teaches_less_each_time_that_it_is_repeated() {
        let sample_weight = |pgn, times| {
            let Game { start, plies, .. } = game(pgn);
            let book = Book::of(&vec![played("1. e4"); times]);
            book.sample_weight(PositionKey::of(&start), plies[0].mv, 0.4)
        };
        assert_eq!(
            [sample_weight("1. e4", 0), sample_weight("1. d4", 50)],
            [1.0; 2]
        );
        assert!((0.3..0.5).contains(&sample_weight("1. e4", 1)));
        assert!(sample_weight("1. e4", 50) < 0.15);
    }
}
