#[cfg(unix)]
mod engine;
mod legends;
mod manners;
mod people;
mod personalities;
mod series;
mod spec;
mod technique;

use std::collections::BTreeMap;

use copychess_chess::Game;
use copychess_games::prelude::*;
use copychess_opponents::{Choice, Equipment, OpponentId, Player};
use rand::{SeedableRng, rngs::StdRng};
use shakmaty::CastlingMode;

fn game(pgn: &str) -> Game {
    Game::from_pgn(pgn).unwrap()
}

fn from_fen(fen: &str) -> Game {
    game(&format!("[FEN \"{fen}\"]\n\n*"))
}

fn built_in(name: &str) -> Player {
    equipped(name, Equipment::default())
}

fn equipped(name: &str, equipment: Equipment) -> Player {
    let opponent = OpponentId::named(name).unwrap();
    opponent.player(equipment, |&rival| Err(rival)).unwrap()
}

fn choices(player: &Player, so_far: &Game, times: usize) -> Vec<Choice> {
    let rng = &mut StdRng::seed_from_u64(1);
    (0..times)
        .map(|_| player.choose(so_far, rng).unwrap())
        .collect()
}

/// The share of the draws that each move gets.
struct Shares(BTreeMap<String, f64>);

impl Shares {
    fn of(player: &Player, so_far: &Game, times: usize) -> Self {
        let mut shares = BTreeMap::new();
        for choice in choices(player, so_far, times) {
            let uci = choice.mv.to_uci(CastlingMode::Standard).to_string();
            *shares.entry(uci).or_default() += 1.0 / times as f64;
        }
        Self(shares)
    }

    fn moves(&self) -> Vec<&str> {
        self.0.keys().map(String::as_str).collect()
    }

    fn get(&self, uci: &str) -> f64 {
        self.0.get(uci).copied().unwrap_or_default()
    }

    #[track_caller]
    fn assert_near(&self, uci: &str, share: f64, margin: f64) {
        let found = &self.0;
        assert!(
            (self.get(uci) - share).abs() <= margin,
            "{uci} should have {share:.3} in {found:?}"
        );
    }
}
