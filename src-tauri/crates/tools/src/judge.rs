//! Stockfish's verdicts on moves.

use std::collections::HashMap;

use anyhow::{Context, Result, bail};
use copychess_chess::PositionKey;
use copychess_engine::{Engine, Limit, Query, find_stockfish, material::after};
use shakmaty::{Chess, Move, Position};

/// The nodes that judge online games, tournament games, and those of the very best.
pub const QUICK: u64 = 5_000;
pub const CAREFUL: u64 = 20_000;
pub const THOROUGH: u64 = 100_000;

pub struct Judge {
    stockfish: Engine,
    nodes: u64,
    known: HashMap<PositionKey, f32>,
}

impl Judge {
    pub fn new(nodes: u64) -> Result<Self> {
        Ok(Self {
            stockfish: Engine::uci(&find_stockfish().context("Stockfish is not installed")?),
            nodes,
            known: HashMap::new(),
        })
    }

    /// The win-percent points that `mv` loses.
    pub fn loss(&mut self, position: &Chess, mv: Move) -> f32 {
        (self.chances(position) + self.chances(&after(position, mv)) - 100.0).max(0.0)
    }

    fn chances(&mut self, position: &Chess) -> f32 {
        *self
            .known
            .entry(PositionKey::of(position))
            .or_insert_with(|| {
                let lines =
                    self.stockfish
                        .analyse(&Query::new(position, &[], Limit::nodes(self.nodes)));
                let over = if position.is_check() { 0.0 } else { 50.0 };
                lines.first().map_or(over, |line| line.score.win_percent())
            })
    }

    /// An error if any verdict was not Stockfish's.
    pub fn finish(self) -> Result<()> {
        match self.stockfish.failure() {
            Some(failure) => bail!("{failure}"),
            None => Ok(()),
        }
    }
}
