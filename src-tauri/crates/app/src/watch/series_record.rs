//! A series as it is stored and shown. Each game is saved as it ends.

use copychess_chess::Game;
use copychess_games::prelude::*;
use copychess_opponents::{SeriesScore, first_players_side};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Matchup, matchup::Pairing};
use crate::{Error, Result, store::records};

/// The games are under keys that begin with this one.
const KEY: &str = "series-1";

#[derive(Clone, Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SeriesView {
    /// Who had White in the first game. The score is theirs.
    pub first: String,
    pub second: String,
    pub seed: u32,
    /// How many games were asked for.
    pub length: u32,
    pub games: Vec<SeriesGame>,
    pub score: SeriesScore,
    /// The share of the points, from 0 to 1. None before the first game.
    pub share: Option<f64>,
    /// The 95% interval of the share.
    pub interval: (f64, f64),
    /// False once one of its rivals is deleted.
    pub can_resume: bool,
    pub problem: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SeriesGame {
    /// "1-0", "0-1" or "1/2-1/2".
    pub result: String,
    /// None for a draw.
    pub first_won: Option<bool>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SeriesRecord {
    /// With the seed that was drawn, so that the rest can be played later.
    pub matchup: Matchup,
    first: String,
    second: String,
    pub length: u32,
    games: Vec<SeriesGame>,
    score: SeriesScore,
    /// Why an outside engine was not playing.
    pub problem: Option<String>,
}

fn game_key(index: u32) -> String {
    format!("{KEY}/{index}")
}

impl SeriesRecord {
    pub fn new(matchup: &Matchup, pairing: &Pairing, length: u32) -> Self {
        Self {
            matchup: Matchup {
                seed: Some(pairing.seed),
                ..matchup.clone()
            },
            first: pairing.players.white.name.clone(),
            second: pairing.players.black.name.clone(),
            length,
            games: Vec::new(),
            score: SeriesScore::default(),
            problem: pairing.problem(),
        }
    }

    pub fn load(db: &Connection) -> Result<Option<Self>> {
        // In two steps, so that a record of another shape is reported as damage.
        let stored = records::load::<serde_json::Value>(db, KEY)?;
        Ok(stored.map(Self::deserialize).transpose()?)
    }

    pub fn existing(db: &Connection) -> Result<Self> {
        Self::load(db)?.ok_or_else(|| Error::not_found("There is no series."))
    }

    pub fn save(&self, db: &Connection) -> Result<()> {
        records::save(db, KEY, self)
    }

    /// Removes the stored series and its games, readable or not.
    pub fn clear(db: &Connection) -> Result<()> {
        records::forget_all_from(db, KEY)
    }

    pub fn pgn(db: &Connection, index: u32) -> Result<String> {
        records::load(db, &game_key(index))?
            .ok_or_else(|| Error::not_found("The series has no such game."))
    }

    pub fn played(&self) -> u32 {
        self.score.games()
    }

    pub fn outcome(&self) -> String {
        let Self { first, second, .. } = self;
        let SeriesScore {
            wins,
            draws,
            losses,
        } = self.score;
        format!("{first} won {wins}, drew {draws} and lost {losses} against {second}")
    }

    /// Counts and saves the next game.
    pub fn add(&mut self, db: &Connection, game: &Game) -> Result<()> {
        let (index, outcome) = (self.played(), game.outcome());
        self.score.add(index, game);
        self.games.push(SeriesGame {
            result: outcome.to_string(),
            first_won: outcome
                .winner()
                .map(|side| side == first_players_side(index)),
        });
        records::save(db, &game_key(index), &game.to_pgn())?;
        self.save(db)
    }

    pub fn view(self, can_resume: bool) -> SeriesView {
        SeriesView {
            first: self.first,
            second: self.second,
            seed: self.matchup.seed.unwrap_or_default(),
            length: self.length,
            games: self.games,
            score: self.score,
            share: self.score.share(),
            interval: self.score.interval(),
            can_resume,
            problem: self.problem,
        }
    }
}
