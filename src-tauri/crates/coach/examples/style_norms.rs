//! Fits and scores the stylometry on a folder with `players/` and `masters/`.
//!
//! `style_norms fit DATA NORMS` measures the tuning players and
//! writes the norms. `style_norms identify DATA tuning|all` picks out each
//! player from their last 50 games.

use std::{collections::BTreeMap, env, fs, ops::ControlFlow, path::Path};

use anyhow::{Context, Result, bail};
use copychess_chess::Game;
use copychess_coach::{
    GAMES_MEASURED, Repertoire,
    fitting::{GAMES_SEARCHED, NORMS, Norm, Norms, Sample, TRAITS, Tally},
};
use copychess_games::{People, PlayerGame, games_of, prelude::*, read_path};
use shakmaty::{ByColor, Position};

const REPORT_PLAYERS: [u32; 14] = [8, 10, 16, 21, 24, 26, 27, 29, 32, 34, 35, 36, 37, 43];
const LEGENDS: [(&str, &str); 8] = [
    ("Fischer", "Fischer"),
    ("Carlsen", "Carlsen"),
    ("Kasparov", "Kasparov"),
    ("Tal", "Tal"),
    ("Karpov", "Karpov"),
    ("Capablanca", "Capablanca"),
    ("Morphy", "Morphy"),
    ("Judit Polgar", "PolgarJ"),
];
/// The newest games of these masters are kept for reports.
const HELD_BACK: [&str; 4] = ["Fischer", "Carlsen", "Tal", "Karpov"];
const QUERY_GAMES: usize = 50;
/// How many plies of each game count as its opening when identifying.
const OPENING_PLIES: usize = 10;

/// The games of the commonest player in a file, oldest first.
fn owner_games(path: &Path) -> Result<Vec<PlayerGame>> {
    let games: Vec<Game> = read_path(path)?
        .filter_map(|entry| entry.ok()?.game.ok())
        .collect();
    let owner = People::in_games(&games)
        .players()
        .first()
        .context("no games")?
        .alias
        .name
        .clone();
    Ok(games_of(games, &owner)?)
}

fn amateurs(data: &Path, all: bool) -> impl Iterator<Item = Result<Vec<PlayerGame>>> {
    let numbers = (1..=44).filter(move |number| all || !REPORT_PLAYERS.contains(number));
    numbers.map(|number| owner_games(&data.join(format!("players/player{number:02}.pgn.zst"))))
}

fn newest(games: &[PlayerGame], count: usize) -> &[PlayerGame] {
    &games[games.len().saturating_sub(count)..]
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// The least-squares line through `points`, as its height at 0 and its slope, and the residuals.
fn regress(points: &[(f32, f32)]) -> (f32, f32, Vec<f32>) {
    let (x0, y0) = (
        mean(points.iter().map(|point| point.0)),
        mean(points.iter().map(|point| point.1)),
    );
    let slope = mean(points.iter().map(|(x, y)| (x - x0) * (y - y0)))
        / mean(points.iter().map(|(x, _)| (x - x0).powi(2)));
    (
        y0 - slope * x0,
        slope,
        points
            .iter()
            .map(|(x, y)| y - y0 - slope * (x - x0))
            .collect(),
    )
}

/// `players` has each one's rating, in thousands above 1500, and tally in each game.
fn fit_trait(players: &[(f32, Vec<Tally>)]) -> Norm {
    let (mut whole, mut odd, mut even) = (Vec::new(), Vec::new(), Vec::new());
    let (mut squares, mut occasions) = (0.0, 0.0);
    for (rating, games) in players {
        let half = |first| {
            games
                .iter()
                .copied()
                .skip(first)
                .step_by(2)
                .sum::<Tally>()
                .mean()
        };
        let (Some(all), Some(a), Some(b)) = (
            games.iter().copied().sum::<Tally>().mean(),
            half(0),
            half(1),
        ) else {
            continue;
        };
        whole.push((*rating, all));
        odd.push((*rating, a));
        even.push((*rating, b));
        for game in games {
            squares += (game.sum - all * game.occasions as f32).powi(2);
            occasions += game.occasions as f32;
        }
    }
    let (at_1500, per_1000, residuals) = regress(&whole);
    let (odd, even) = (regress(&odd).2, regress(&even).2);
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    Norm {
        at_1500,
        per_1000,
        spread: (dot(&residuals, &residuals) / (whole.len() as f32 - 2.0)).sqrt(),
        noise: (squares / occasions).sqrt(),
        stability: dot(&odd, &even) / (dot(&odd, &odd) * dot(&even, &even)).sqrt(),
        players: whole.len(),
    }
}

fn legends(data: &Path) -> Result<BTreeMap<String, BTreeMap<String, f32>>> {
    let read = |file| owner_games(&data.join(format!("masters/{file}.pgn.zst")));
    let mut held_back = Vec::new();
    for file in HELD_BACK {
        held_back.extend(
            newest(&read(file)?, 100)
                .iter()
                .map(|own| own.game.moves_digest()),
        );
    }
    let mut totals = Vec::new();
    for (_, file) in LEGENDS {
        let mut games = read(file)?;
        games.retain(|own| !held_back.contains(&own.game.moves_digest()));
        totals.push(Sample::new(&games).totals());
    }
    let leanings = |own: &Vec<Tally>| {
        let leaning = |index: usize| {
            Some(own[index].mean()? - mean(totals.iter().filter_map(|other| other[index].mean())))
        };
        TRAITS
            .iter()
            .enumerate()
            .filter_map(|(index, known)| Some((known.id.to_owned(), leaning(index)?)))
            .collect()
    };
    Ok(LEGENDS
        .iter()
        .map(|(name, _)| name.to_string())
        .zip(totals.iter().map(leanings))
        .collect())
}

fn fit(data: &Path, output: &str) -> Result<()> {
    let mut by_trait = vec![Vec::new(); TRAITS.len()];
    for games in amateurs(data, false) {
        let games = games?;
        let games = newest(&games, GAMES_MEASURED);
        let rating = mean(
            games
                .iter()
                .filter_map(|own| own.game.common_rating(own.side))
                .map(f32::from),
        );
        let mut sample = Sample::new(games);
        sample.search(GAMES_SEARCHED, &mut |_| ControlFlow::Continue(()))?;
        for (index, players) in by_trait.iter_mut().enumerate() {
            players.push(((rating - 1500.0) / 1000.0, sample.by_game(index).collect()));
        }
    }
    let mut norms = Norms {
        legends: legends(data)?,
        ..Norms::default()
    };
    for (known, players) in TRAITS.iter().zip(&by_trait) {
        let norm = fit_trait(players);
        println!(
            "{:<20} split-half {:.2} over {} players",
            known.name, norm.stability, norm.players
        );
        norms.traits.insert(known.id.to_owned(), norm);
    }
    Ok(fs::write(
        output,
        serde_json::to_string_pretty(&norms)? + "\n",
    )?)
}

/// How surprising the player's own opening moves in `games` would be from `repertoire`.
fn opening_surprisal(games: &[PlayerGame], repertoire: &ByColor<Repertoire>) -> f32 {
    let surprisals = games.iter().flat_map(|own| {
        let ours = own
            .game
            .positions()
            .take(OPENING_PLIES)
            .filter(|(position, _)| position.turn() == own.side);
        ours.map(|(position, ply)| {
            let (times, reached) = repertoire.get(own.side).frequency(&position, ply.mv);
            -((times as f32 + 0.1) / (reached as f32 + 1.0)).ln()
        })
    });
    mean(surprisals)
}

fn identify(data: &Path, all: bool) -> Result<()> {
    let (mut known, mut queries) = (Vec::new(), Vec::new());
    for games in amateurs(data, all) {
        let mut games = games?;
        queries.push(games.split_off(games.len() - QUERY_GAMES));
        let earlier = newest(&games, GAMES_MEASURED);
        known.push((
            Sample::new(earlier).totals(),
            ByColor::new_with(|side| Repertoire::of(earlier, side)),
        ));
    }
    for (label, opening_weight) in [("traits alone", 0.0), ("traits and opening moves", 4.0)] {
        let mut right = 0;
        for (owner, games) in queries.iter().enumerate() {
            let totals = Sample::new(games).totals();
            let distances = known.iter().map(|(usual, repertoire)| {
                let traits = NORMS
                    .distance(&totals, |index| usual[index].mean())
                    .unwrap_or(f32::MAX);
                traits + opening_weight * opening_surprisal(games, repertoire)
            });
            let nearest = distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
            right += usize::from(nearest.is_some_and(|(player, _)| player == owner));
        }
        println!("{label}: {right} of {} picked out", queries.len());
    }
    Ok(())
}

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["fit", data, output] => fit(Path::new(data), output),
        ["identify", data, who @ ("tuning" | "all")] => identify(Path::new(data), who == "all"),
        _ => bail!("usage: style_norms fit DATA NORMS, or style_norms identify DATA tuning|all"),
    }
}
