//! `copychess level`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Result;
use copychess_chess::Game;
use copychess_coach::{NamedMove, SkillLevel};
use copychess_imitation::Imitator;
use rayon::prelude::*;
use serde::Serialize;

use crate::played::played_games;

const GAMES_AT_ONCE: usize = 32;

/// Estimate the players' strength in each game from its moves alone.
#[derive(clap::Args)]
pub struct Args {
    /// A PGN file, plain or compressed
    file: PathBuf,
    /// Look only at this many plies from the start
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    plies: Option<u32>,
    #[arg(long, value_enum, default_value_t = Method::Board)]
    method: Method,
    /// Print a line of JSON for each game
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Method {
    /// Models of the moves as words
    Ngram,
    /// Those, with the base network, the errors and the habits
    Board,
}

#[derive(Serialize)]
struct LevelJson {
    game: usize,
    #[serde(flatten)]
    level: SkillLevel,
    /// What the level's n-grams expect next.
    next: Vec<Expected>,
}

#[derive(Serialize)]
struct Expected {
    #[serde(flatten)]
    mv: NamedMove,
    probability: f32,
}

impl Args {
    fn plies(&self) -> usize {
        self.plies.map_or(usize::MAX, |plies| plies as usize)
    }

    fn plies_judged(&self) -> usize {
        match self.method {
            Method::Ngram => self.plies(),
            Method::Board => self.plies().min(SkillLevel::BOARD_PLIES),
        }
    }
}

fn line(args: &Args, index: usize, game: &Game) -> Result<String> {
    let plies = args.plies();
    let level = match args.method {
        Method::Ngram => SkillLevel::by_ngrams(game, plies),
        Method::Board => SkillLevel::by_board(game, plies, Imitator::generic_by_pattern),
    };
    if !args.json {
        return Ok(format!(
            "Game {}: level {} of 7, {level}, from {} plies",
            index + 1,
            level.level,
            level.plies
        ));
    }
    let next = level
        .expected_moves(game, plies)
        .into_iter()
        .map(|(mv, probability)| Expected { mv, probability });
    Ok(serde_json::to_string(&LevelJson {
        game: index,
        next: next.collect(),
        level,
    })?)
}

pub fn run(args: Args) -> Result<()> {
    let mut games = played_games(&args.file, args.plies_judged())?.peekable();
    let mut out = io::stdout().lock();
    while games.peek().is_some() {
        let batch = games
            .by_ref()
            .take(GAMES_AT_ONCE)
            .collect::<Result<Vec<_>>>()?;
        let lines: Result<Vec<_>> = batch
            .par_iter()
            .map(|(index, game)| line(&args, *index, game))
            .collect();
        writeln!(out, "{}", lines?.join("\n"))?;
    }
    Ok(())
}
