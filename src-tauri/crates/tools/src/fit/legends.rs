//! Training the legends as any other model is.

use std::{collections::HashSet, ops::ControlFlow, path::Path};

use anyhow::{Context, Result};
use copychess_chess::Game;
use copychess_games::{Duplicates, PlayerGame, Speed, prelude::*};
use copychess_imitation::{Progress, Training, Watcher, train};
use copychess_opponents::Legend;

use crate::data::{REPORT_MASTERS, games, owners_games};

const MAX_GAMES: usize = 700;
const MAX_BYTES: usize = 1_000_000;

/// The file, and the last year of the player's prime.
fn source(legend: Legend) -> (&'static str, u16) {
    match legend {
        Legend::Fischer => ("Fischer", 1972),
        Legend::Carlsen => ("Carlsen", 2019),
        Legend::Kasparov => ("Kasparov", 2001),
        Legend::Tal => ("Tal", 1966),
        Legend::Karpov => ("Karpov", 1988),
        Legend::Capablanca => ("Capablanca", 1939),
        Legend::Morphy => ("Morphy", 1869),
        Legend::Polgar => ("PolgarJ", 2005),
    }
}

/// A customary estimate of the peak rating of those who played before there were any. Moves alone
/// cannot tell a world champion from a master.
fn estimate(legend: Legend) -> Option<u16> {
    match legend {
        Legend::Fischer => Some(2780),
        Legend::Capablanca => Some(2725),
        Legend::Tal => Some(2700),
        Legend::Morphy => Some(2690),
        _ => None,
    }
}

struct Unwatched;

impl Watcher for Unwatched {
    fn progress(&mut self, _: Progress) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn checkpoint(&mut self, _: &[u8]) {}
}

/// A model plays as at the control of its newest games, so one rapid event would weaken it.
fn is_serious(game: &Game) -> bool {
    game.likely_speed() == Some(Speed::Classical)
}

/// A model file for each of [`Legend::ALL`].
pub fn fit(data: &Path, split: &Path) -> Result<Vec<Vec<u8>>> {
    let mut left_out = HashSet::new();
    for master in REPORT_MASTERS {
        let file = split.join(format!("report/{master}.test.pgn"));
        left_out.extend(games(&file)?.iter().map(Game::moves_digest));
    }
    let mut models = Vec::new();
    for legend in Legend::ALL {
        let (file, last_year) = source(legend);
        let mut played = owners_games(&data.join(format!("masters/{file}.pgn.zst")))?;
        let mut duplicates = Duplicates::default();
        played.retain(|PlayerGame { game, .. }| {
            game.date().is_none_or(|date| date.year <= last_year)
                && is_serious(game)
                && !left_out.contains(&game.moves_digest())
                && duplicates.first_copy(game).is_none()
        });
        for PlayerGame { game, side } in &mut played {
            if let (None, Some(rating)) = (game.rating(*side), estimate(legend)) {
                game.tags
                    .set(side.fold_wb("WhiteElo", "BlackElo"), rating.to_string());
            }
        }
        let training = Training {
            player: legend.name().into(),
            games: played.split_off(played.len().saturating_sub(MAX_GAMES)),
            prior: None,
            threads: 0,
            checkpoint: None,
        };
        let mut model = train(training, &mut Unwatched)?;
        while model.to_bytes().len() > MAX_BYTES {
            model.coarsen();
        }
        let bytes = model.to_bytes();
        let (games, rating) = (model.games().len(), model.rating());
        let card = model.likeness().context("too few games for a card")?;
        println!(
            "{file}: {games} games, rated {rating}, {} bytes, top-1 {:.3} against {:.3}, tuned: {}, {:?}",
            bytes.len(),
            card.all.model.value,
            card.all.generic.value,
            !card.leans_on_base,
            card.errors
        );
        models.push(bytes);
    }
    Ok(models)
}
