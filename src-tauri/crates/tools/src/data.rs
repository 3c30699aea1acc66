//! Reading the game collection, and knowing which of it is kept for reports.

use std::{fs, path::Path};

use anyhow::{Context, Result, bail};
use copychess_chess::Game;
use copychess_games::{People, PlayerGame, games_of, prelude::*, read_path};
use copychess_imitation::{Imitator, PlayerModel};
use copychess_opponents::{Equipment, OpponentId, Player};
use shakmaty::Color;

/// Nothing is fitted on these amateurs. `python/split_games.py` names them too.
const REPORT_PLAYERS: [u32; 14] = [8, 10, 16, 21, 24, 26, 27, 29, 32, 34, 35, 36, 37, 43];
/// The newest games of these masters are kept for reports.
pub const REPORT_MASTERS: [&str; 4] = ["Fischer", "Carlsen", "Tal", "Karpov"];

pub fn games(file: &Path) -> Result<Vec<Game>> {
    let entries = read_path(file).with_context(|| file.display().to_string())?;
    Ok(entries.flatten().flat_map(|entry| entry.game).collect())
}

/// The games of whoever has the most in a file, oldest first.
pub fn owners_games(file: &Path) -> Result<Vec<PlayerGame>> {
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
pub fn rated_sides(files: &[impl AsRef<Path>]) -> Result<Vec<(PlayerGame, u16)>> {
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
pub struct Subject {
    pub model: PlayerModel,
    pub held_back: Vec<PlayerGame>,
}

impl Subject {
    /// `pairs` are a model file and a PGN file in turn.
    pub fn all(pairs: &[impl AsRef<Path>]) -> Result<Vec<Self>> {
        let subject = |pair: &[_]| {
            let [model, games] = pair else {
                bail!("give a model and a PGN file for each player");
            };
            Ok(Self {
                model: PlayerModel::from_bytes(&fs::read(model)?)?,
                held_back: owners_games(AsRef::as_ref(games))?,
            })
        };
        pairs.chunks(2).map(subject).collect()
    }

    pub fn player(&self) -> Player {
        let model = &self.model;
        Player::new(
            model.player(),
            model.rating(),
            Imitator::of(model, None),
            model.games(),
        )
    }
}

/// Each amateur's games.
pub fn amateurs(
    data: &Path,
    with_report_players: bool,
) -> impl Iterator<Item = Result<Vec<PlayerGame>>> {
    let numbers =
        (1..=44).filter(move |number| with_report_players || !REPORT_PLAYERS.contains(number));
    numbers.map(|number| owners_games(&data.join(format!("players/player{number:02}.pgn.zst"))))
}

pub fn newest(games: &[PlayerGame], count: usize) -> &[PlayerGame] {
    &games[games.len().saturating_sub(count)..]
}

pub fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// A typical player of a rating, or a built-in opponent by name.
pub fn opponent(who: &str) -> Result<Player> {
    let opponent = match who.parse() {
        Ok(rating) => OpponentId::generic(rating),
        Err(_) => OpponentId::named(who)?,
    };
    opponent.player(Equipment::default(), |_| bail!("{who} is a rival"))
}
