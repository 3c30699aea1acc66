//! Trains and scores the skill-level models.
//!
//! - `levels ngrams OUTPUT GAMES...` trains the n-grams.
//! - `levels scales OUTPUT GAMES...` then fits the board method, on games that the n-grams left aside.
//! - `levels report COUNT GAMES` scores both, the slow parts on `COUNT` games a level.

mod report;
mod scales;

use std::{env, fs, path::Path};

use anyhow::{Result, bail};
use copychess_chess::Game;
use copychess_coach::fitting::{BOUNDS, LEVELS, train, words};
use copychess_games::{prelude::*, read_path};
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};
use shakmaty::{Chess, Color};

/// Every level gets the same number of games, or the largest model would seem to fit best.
const NGRAM_GAMES: usize = 10_000;
const SCALE_GAMES: usize = 300;

fn level_of(rating: f32) -> usize {
    BOUNDS[1..LEVELS].partition_point(|&bound| f32::from(bound) < rating)
}

fn mean_rating(game: &Game, sides: &[Color]) -> Option<f32> {
    let total: Option<f32> = sides
        .iter()
        .map(|&side| game.rating(side).map(f32::from))
        .sum();
    Some(total? / sides.len() as f32)
}

/// The rated games of each level, shuffled the same way every time.
fn games_by_level(files: &[String]) -> Result<[Vec<Game>; LEVELS]> {
    let mut levels: [Vec<Game>; LEVELS] = Default::default();
    for file in files {
        for game in read_path(Path::new(file))?.filter_map(|entry| entry.ok()?.game.ok()) {
            if let Some(rating) =
                mean_rating(&game, &Color::ALL).filter(|_| game.start == Chess::new())
            {
                levels[level_of(rating)].push(game);
            }
        }
    }
    levels
        .iter_mut()
        .for_each(|games| games.shuffle(&mut StdRng::seed_from_u64(1)));
    Ok(levels)
}

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [command, argument, files @ ..] = arguments.as_slice() else {
        bail!("usage: levels ngrams|scales OUTPUT GAMES..., or levels report COUNT GAMES");
    };
    let levels = games_by_level(files)?;
    match command.as_str() {
        "ngrams" => {
            let model = |games: &Vec<Game>| {
                train(
                    &games
                        .iter()
                        .skip(SCALE_GAMES)
                        .take(NGRAM_GAMES)
                        .map(words)
                        .collect::<Vec<_>>(),
                )
            };
            fs::write(argument, levels.iter().flat_map(model).collect::<Vec<_>>())?;
        }
        "scales" => {
            let games: Vec<&Game> = levels
                .iter()
                .flat_map(|games| games.iter().take(SCALE_GAMES))
                .collect();
            fs::write(
                argument,
                serde_json::to_string(&scales::fit_all(&games))? + "\n",
            )?;
        }
        "report" => report::print(&levels, argument.parse()?),
        _ => bail!("unknown command {command}"),
    }
    Ok(())
}
