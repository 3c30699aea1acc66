//! Stockfish's verdicts, kept in a file from one run to the next.

use std::{collections::HashMap, fs, path::PathBuf};

use anyhow::{Context, Result};
use copychess_engine::{Analyst, Limit, Query, find_stockfish, material::after};
use shakmaty::{Chess, EnPassantMode, Move, Position, zobrist::Zobrist64};

const NODES: u64 = 5_000;

pub struct Judge {
    stockfish: Analyst,
    file: PathBuf,
    known: HashMap<u64, f32>,
}

impl Judge {
    pub fn open(file: PathBuf) -> Result<Self> {
        let known = fs::read(&file).map_or(Ok(HashMap::new()), |it| serde_json::from_slice(&it))?;
        Ok(Self {
            stockfish: Analyst::uci(&find_stockfish().context("Stockfish is not installed")?),
            file,
            known,
        })
    }

    /// The win-percent points that `mv` loses.
    pub fn loss(&mut self, position: &Chess, mv: Move) -> f32 {
        (self.chances(position) + self.chances(&after(position, mv)) - 100.0).max(0.0)
    }

    fn chances(&mut self, position: &Chess) -> f32 {
        let Zobrist64(key) = position.zobrist_hash(EnPassantMode::Legal);
        *self.known.entry(key).or_insert_with(|| {
            let lines = self.stockfish.analyse(&Query {
                start: position,
                moves: &[],
                limit: Limit::nodes(NODES),
                lines: 1,
            });
            let over = if position.is_check() { 0.0 } else { 50.0 };
            lines.first().map_or(over, |line| line.score.win_percent())
        })
    }

    pub fn save(&self) -> Result<()> {
        if let Some(failure) = self.stockfish.failure() {
            anyhow::bail!("{failure}");
        }
        Ok(fs::write(&self.file, serde_json::to_vec(&self.known)?)?)
    }
}
