//! Fits the board method's scales by gradient descent on the log-likelihood.

use std::path::{Path, PathBuf};

use anyhow::Result;
use copychess_chess::Game;
use copychess_coach::level::{BOUNDS, BoardLine, GameFeatures, LEVELS, LONGEST, Scale};
use copychess_imitation::Imitator;
use shakmaty::Color;

use super::json;
use crate::{
    data::{self, mean},
    levels::{SCALE_GAMES, games_by_level, level_of, mean_rating},
};

const STEPS: usize = 1500;
const STEP: f32 = 0.08;
const DECAY: f32 = 0.05;
/// The lengths at which each game is shown to the short scale, and to the long one.
const LENGTHS: [[usize; 2]; 2] = [[12, 16], [40, LONGEST]];

struct Row {
    features: Vec<f32>,
    rating: f32,
}

pub fn fit(files: &[PathBuf], over_the_board: &Path) -> Result<Vec<u8>> {
    let levels = games_by_level(files)?;
    let games = levels
        .iter()
        .flat_map(|games| games.iter().take(SCALE_GAMES));
    let measure = |game: &Game| {
        (
            game.clone(),
            GameFeatures::of(game, Imitator::generic_by_pattern),
        )
    };
    let online: Vec<_> = games.map(measure).collect();
    let board: Vec<_> = data::games(over_the_board)?.iter().map(measure).collect();
    let one_side: &[&[Color]] = &[&[Color::White], &[Color::Black]];
    json(&[one_side, &[&Color::ALL]].map(|groups| {
        LENGTHS.map(|lengths| {
            let mut scale = fit_scale(rows(&online, groups, lengths));
            let board = rows(&board, groups, lengths);
            scale.over_the_board = fit_line(&board, |row| scale.strength(row));
            scale.ngrams_over_the_board = fit_line(&board, |row| scale.ngram_strength(row));
            scale
        })
    }))
}

fn rows(games: &[(Game, GameFeatures)], groups: &[&[Color]], lengths: [usize; 2]) -> Vec<Row> {
    let mut rows = Vec::new();
    for (game, features) in games {
        for (sides, plies) in groups
            .iter()
            .flat_map(|sides| lengths.map(|plies| (sides, plies)))
        {
            rows.extend(mean_rating(game, sides).map(|rating| Row {
                features: features.features(plies, sides),
                rating,
            }));
        }
    }
    rows
}

fn fit_line(rows: &[Row], strength: impl Fn(&[f32]) -> f32) -> BoardLine {
    let points: Vec<_> = rows
        .iter()
        .map(|row| (strength(&row.features), row.rating, 1.0))
        .collect();
    let (intercept, slope) = super::regress(&points);
    BoardLine {
        intercept,
        slope,
        spread: mean(
            points
                .iter()
                .map(|(x, y, _)| (y - intercept - slope * x).powi(2)),
        )
        .sqrt(),
    }
}

fn fit_scale(mut rows: Vec<Row>) -> Scale {
    let (count, width) = (rows.len() as f32, rows[0].features.len());
    // The descent runs on standardised features; the scale then takes raw ones.
    let means: Vec<f32> = (0..width)
        .map(|at| rows.iter().map(|row| row.features[at]).sum::<f32>() / count)
        .collect();
    let spread = |at: usize| {
        (rows
            .iter()
            .map(|row| (row.features[at] - means[at]).powi(2))
            .sum::<f32>()
            / count)
            .sqrt()
    };
    // The n-grams' features share one weight, so they keep their own units.
    let spreads: Vec<f32> = (0..width)
        .map(|at| {
            if at < LEVELS {
                1.0
            } else {
                spread(at).max(1e-6)
            }
        })
        .collect();
    for (at, feature) in rows
        .iter_mut()
        .flat_map(|row| row.features.iter_mut().enumerate())
    {
        *feature = (*feature - means[at]) / spreads[at];
    }
    let mut scale = descend(&rows);
    scale
        .weights
        .iter_mut()
        .zip(&spreads)
        .for_each(|(weight, spread)| *weight /= spread);
    let centre = scale.strength(&means);
    for (level, offset) in scale.offsets.iter_mut().enumerate() {
        *offset -= scale.slopes[level] * centre + scale.own_ngrams * means[level];
    }
    scale
}

fn descend(rows: &[Row]) -> Scale {
    // Each level's middle rating, in steps of 500 from 1700.
    let slopes = std::array::from_fn(|level| {
        (f32::from(BOUNDS[level] + BOUNDS[level + 1]) / 2.0 - 1700.0) / 500.0
    });
    let mut scale = Scale {
        weights: vec![0.0; rows[0].features.len()],
        slopes,
        ..Scale::default()
    };
    let rate = STEP / rows.len() as f32;
    for _ in 0..STEPS {
        let mut next = scale.clone();
        next.weights
            .iter_mut()
            .for_each(|weight| *weight *= 1.0 - STEP * DECAY);
        for Row { features, rating } in rows {
            let (odds, level) = (scale.odds(features), level_of(*rating));
            let mut pull = 0.0;
            for (other, odds) in odds.into_iter().enumerate() {
                let miss = rate * (f32::from(other == level) - odds);
                next.offsets[other] += miss;
                next.own_ngrams += miss * features[other];
                pull += miss * scale.slopes[other];
            }
            next.weights
                .iter_mut()
                .zip(features)
                .for_each(|(weight, feature)| *weight += pull * feature);
        }
        scale = next;
    }
    scale
}
