//! Fits the opponents' embedded tables, builds the legends, and measures both.
//! `docs/opponents.md` and `docs/figures.md` give the commands.

mod errors;
mod judge;
mod legends;
mod manners;
mod mates;
mod search_cost;
mod timing;

use std::{fs, path::Path};

use anyhow::{Context, Result};
use clap::Parser;
use copychess_chess::Game;
use copychess_games::{People, PlayerGame, games_of, prelude::*, read_path};
use copychess_imitation::{Imitator, PlayerModel};
use copychess_opponents::Player;
use shakmaty::Color;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(Parser)]
enum Task {
    Errors(errors::Args),
    FitTiming(timing::FitArgs),
    Timing(timing::Args),
    FitManners(manners::FitArgs),
    Manners(manners::Args),
    Mates(mates::Args),
    Legends(legends::Args),
    SearchCost(search_cost::Args),
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Errors(args) => errors::run(args),
        Task::FitTiming(args) => timing::fit(args),
        Task::Timing(args) => timing::run(args),
        Task::FitManners(args) => manners::fit(args),
        Task::Manners(args) => manners::run(args),
        Task::Mates(args) => mates::run(args),
        Task::Legends(args) => legends::run(args),
        Task::SearchCost(args) => search_cost::run(args),
    }
}

fn games(file: &Path) -> Result<Vec<Game>> {
    let entries = read_path(file).with_context(|| file.display().to_string())?;
    Ok(entries.flatten().flat_map(|entry| entry.game).collect())
}

/// The games of whoever has the most in a file.
fn owners_games(file: &Path) -> Result<Vec<PlayerGame>> {
    let games = games(file)?;
    let owner = People::in_games(&games)
        .players()
        .first()
        .context("no games")?
        .alias
        .clone();
    Ok(games_of(games, &owner.name)?)
}

/// Both sides of every game, each with its rating, where it has one.
fn rated_sides(files: &[impl AsRef<Path>]) -> Result<Vec<(PlayerGame, u16)>> {
    let mut sides = Vec::new();
    for file in files {
        for game in games(file.as_ref())? {
            sides.extend(Color::ALL.into_iter().filter_map(|side| {
                let game = game.clone();
                game.common_rating(side)
                    .map(|rating| (PlayerGame { game, side }, rating))
            }));
        }
    }
    Ok(sides)
}

/// A model, and games of its player that it has not seen.
struct Subject {
    model: PlayerModel,
    held_back: Vec<PlayerGame>,
}

impl Subject {
    /// `pairs` are a model file and a PGN file in turn.
    fn all(pairs: &[impl AsRef<Path>]) -> Result<Vec<Self>> {
        let subject = |pair: &[_]| {
            let [model, games] = pair else {
                anyhow::bail!("give a model and a PGN file for each player");
            };
            Ok(Self {
                model: PlayerModel::from_bytes(&fs::read(model)?)?,
                held_back: owners_games(AsRef::as_ref(games))?,
            })
        };
        pairs.chunks(2).map(subject).collect()
    }

    fn player(&self) -> Player {
        let model = &self.model;
        Player::copy(
            model.player(),
            model.rating(),
            Imitator::of(model, None),
            model.games(),
        )
    }
}

/// `game` as it stood before `ply`.
fn before(game: &Game, ply: usize) -> Game {
    Game {
        plies: game.plies[..ply].to_vec(),
        ..game.clone()
    }
}
