//! `copychess match`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, Result, ensure};
use copychess_chess::Game;
use copychess_games::{TimeControl, prelude::*};
use copychess_opponents::{OpponentSpec, Series, SeriesScore};
use rayon::prelude::*;

use crate::who::player;

/// Games for each thread between two writes. They are written in order, whichever ends first.
const BATCH: u32 = 4;

/// Play games between two opponents, and write them as PGN.
#[derive(clap::Args)]
pub struct Args {
    /// Has White in the first game: a model file, a built-in opponent's name, or a rating
    #[arg(value_name = "A")]
    first: OpponentSpec<PathBuf>,
    /// The other side, likewise
    #[arg(value_name = "B")]
    second: OpponentSpec<PathBuf>,
    /// How many games; colours alternate
    #[arg(long, default_value_t = 2, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The time control, in minutes and seconds a move: 3+2, 90+30. Without it, each side plays as at its usual one
    #[arg(long, value_name = "MINUTES+SECONDS", value_parser = time_control)]
    clock: Option<TimeControl>,
    /// Makes the games repeatable
    #[arg(long)]
    seed: Option<u64>,
    /// The moves that every game starts with, as PGN: "1. e4 c5"
    #[arg(long, value_name = "MOVES")]
    opening: Option<String>,
    /// A folder of Maia-1 files, to blend in as a prior
    #[arg(long, value_name = "DIR")]
    maia: Option<PathBuf>,
    /// The UCI engine behind an engine opponent
    #[arg(long, value_name = "PATH")]
    engine: Option<PathBuf>,
}

fn time_control(text: &str) -> Result<TimeControl> {
    let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
    let (minutes, seconds) = (minutes.parse::<f32>().ok().zip(seconds.parse().ok()))
        .context("write minutes and seconds a move, as in 15+10")?;
    TimeControl::from_seconds((minutes * 60.0).round() as u32, seconds).context(TimeControl::LIMITS)
}

pub fn run(args: Args) -> Result<()> {
    let opening = args.opening.as_deref().map(Game::from_pgn).transpose();
    let opening = opening
        .context("cannot read the opening")?
        .unwrap_or_default();
    ensure!(
        opening.board_ending().is_none(),
        "the opening already ends the game"
    );
    let load = |who| player(who, args.maia.as_deref(), args.engine.as_deref());
    let (first, second) = (load(&args.first)?, load(&args.second)?);
    let series = Series {
        first: &first,
        second: &second,
        opening: &opening,
        control: args.clock,
        seed: args.seed.unwrap_or_else(rand::random),
    };

    let mut score = SeriesScore::default();
    let batch = BATCH * rayon::current_num_threads() as u32;
    for start in (0..args.games).step_by(batch as usize) {
        let numbers = (start..args.games.min(start.saturating_add(batch))).into_par_iter();
        let games: Vec<_> = numbers
            .filter_map(|index| series.play(index, || true))
            .collect();
        for (index, game) in (start..).zip(games) {
            score.add(index, &game);
            io::stdout().write_all(game.to_pgn().as_bytes())?;
        }
    }
    for problem in [&first, &second]
        .into_iter()
        .filter_map(|player| player.problem())
    {
        eprintln!("{problem}");
    }
    let (low, high) = score.interval();
    eprintln!(
        "{} against {}: +{} ={} -{}, {:.1}% (95% interval {:.1} to {:.1})",
        first.name(),
        second.name(),
        score.wins,
        score.draws,
        score.losses,
        100.0 * score.share().unwrap_or_default(),
        100.0 * low,
        100.0 * high
    );
    Ok(())
}
