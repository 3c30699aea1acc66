//! Fixtures that this crate's tests share.

use std::ops::ControlFlow;

use copychess_chess::{Game, Ply};
use copychess_games::{PlayerGame, prelude::*};
use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};
use shakmaty::{CastlingMode, Chess, Color, Position, Role, fen::Fen, uci::UciMove};

use crate::{Imitator, MoveProbability, PlayerModel, Progress, Training, Watcher, train};

pub fn position(fen: &str) -> Chess {
    fen.parse::<Fen>()
        .unwrap()
        .into_position(CastlingMode::Standard)
        .unwrap()
}

pub fn game(pgn: &str) -> Game {
    Game::from_pgn(pgn).unwrap()
}

pub fn uci(entry: &MoveProbability) -> String {
    entry.mv.to_uci(CastlingMode::Standard).to_string()
}

/// Games of a player who opens 1. a3 and moves a knight whenever that is at all plausible.
pub fn knight_lover(count: usize, seed: u64) -> Vec<PlayerGame> {
    let (generic, rng) = (Imitator::generic(1500), &mut StdRng::seed_from_u64(seed));
    let mut play = |index: usize| {
        let side = Color::from_white(index.is_multiple_of(2));
        let mut game = Game::default();
        for (name, value) in [
            ("Site", "lichess.org"),
            ("WhiteElo", "1500"),
            ("BlackElo", "1500"),
        ] {
            game.tags.set(name, value);
        }
        if side.is_white() {
            game.plies.push(Ply::new(
                "a2a3"
                    .parse::<UciMove>()
                    .unwrap()
                    .to_move(&game.start)
                    .unwrap(),
            ));
        }
        while game.plies.len() < 40 {
            let is_ours = game.final_position().turn() == side;
            let liking = |entry: &MoveProbability| {
                entry.probability
                    * if is_ours && entry.mv.role() == Role::Knight {
                        12.0
                    } else {
                        1.0
                    }
            };
            let Ok(mv) = generic
                .policy(&game)
                .choose_weighted(rng, liking)
                .map(|entry| entry.mv)
            else {
                break;
            };
            game.plies.push(Ply::new(mv));
        }
        PlayerGame { game, side }
    };
    (0..count).map(&mut play).collect()
}

/// Records a run, and cancels it once it has made `stop_after` checkpoints.
#[derive(Default)]
pub struct Recorder {
    pub fractions: Vec<f32>,
    pub checkpoints: Vec<Vec<u8>>,
    pub stop_after: Option<usize>,
}

impl Watcher for Recorder {
    fn progress(&mut self, progress: Progress) -> ControlFlow<()> {
        self.fractions.push(progress.fraction);
        match self.stop_after {
            Some(count) if self.checkpoints.len() >= count => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        }
    }

    fn checkpoint(&mut self, bytes: &[u8]) {
        self.checkpoints.push(bytes.to_vec());
    }
}

pub fn training(games: &[PlayerGame]) -> Training {
    Training {
        player: "Knight Lover".into(),
        games: games.to_vec(),
        prior: None,
        threads: 2,
        checkpoint: None,
    }
}

pub fn model_of(games: &[PlayerGame]) -> PlayerModel {
    train(training(games), &mut Recorder::default()).unwrap()
}
