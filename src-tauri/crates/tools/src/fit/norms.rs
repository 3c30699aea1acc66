//! What is usual in each trait at each rating, and what the legends were like.

use std::{collections::BTreeMap, ops::ControlFlow, path::Path};

use anyhow::Result;
use copychess_coach::{
    GAMES_MEASURED,
    style::{GAMES_SEARCHED, Norm, Norms, Sample, TRAITS, Tally},
};
use copychess_games::prelude::*;

use crate::data::{REPORT_MASTERS, amateurs, mean, newest, owners_games};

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
    let read = |file| owners_games(&data.join(format!("masters/{file}.pgn.zst")));
    let mut held_back = Vec::new();
    for file in REPORT_MASTERS {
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

pub fn fit(data: &Path) -> Result<Vec<u8>> {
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
    Ok((serde_json::to_string_pretty(&norms)? + "\n").into())
}
