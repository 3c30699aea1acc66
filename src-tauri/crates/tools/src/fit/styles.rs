//! Finds the directions in which tournament players differ from the base and from each other.
//!
//! The slope of a player's likelihood along each descriptor of a move says what they like more
//! than the base expects. What their odd and even games agree on is style, and the rest is chance.
//! The directions are the principal components of that agreement.

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::{Result, ensure};
use copychess_chess::Game;
use copychess_imitation::fitting::{DESCRIPTORS, STYLES, Style, Styles, descriptions};
use linfa_linalg::eigh::{EigSort, EighInto};
use ndarray::{Array1, Array2, ArrayView1, Axis};
use rayon::prelude::*;
use shakmaty::Color;

use crate::data::games;

/// A player counts if they have so many games, and no more are read.
const GAMES: usize = 60;
/// The book and the habits see to the opening. Long endings say little of style.
const PLIES: std::ops::Range<usize> = 10..70;
/// The curvature is nearly the same for everyone, so one position in so many is enough for it.
const CURVATURE_STRIDE: usize = 40;
/// Keeps descriptors that hardly vary from being blown up, as a share of the mean variance.
const RIDGE: f64 = 0.002;

struct Survey {
    /// The mean slope in the even games, and in the odd.
    slopes: [Array1<f64>; 2],
    positions: f64,
    curvature: Array2<f64>,
}

fn survey(games: &[(&Game, Color)]) -> Survey {
    let mut halves = [0, 1].map(|_| (Array1::zeros(DESCRIPTORS), 0.0));
    let mut spreads = Vec::new();
    let mut sampled = 0.0;
    for (index, &(game, side)) in games.iter().enumerate() {
        let (slope, count) = &mut halves[index % 2];
        for lesson in descriptions(game, side, PLIES) {
            let mut mean = [0.0; DESCRIPTORS];
            for (log_prob, descriptors) in lesson.log_probs.iter().zip(&lesson.known) {
                let probability = log_prob.exp();
                for (mean, descriptor) in mean.iter_mut().zip(descriptors) {
                    *mean += probability * descriptor;
                }
            }
            let centred = |slot: usize| {
                lesson.known[slot]
                    .iter()
                    .zip(mean)
                    .map(|(at, mean)| f64::from(at - mean))
            };
            *slope += &Array1::from_iter(centred(lesson.played));
            *count += 1.0;
            if (*count as usize).is_multiple_of(CURVATURE_STRIDE) {
                sampled += 1.0;
                for (slot, log_prob) in lesson.log_probs.iter().enumerate() {
                    spreads.extend(
                        centred(slot).map(|from_mean| from_mean * f64::from(log_prob / 2.0).exp()),
                    );
                }
            }
        }
    }
    let spreads = Array2::from_shape_fn(
        (spreads.len() / DESCRIPTORS, DESCRIPTORS),
        |(row, column)| spreads[row * DESCRIPTORS + column],
    );
    Survey {
        positions: halves[0].1 + halves[1].1,
        slopes: halves.map(|(slope, count)| slope / count),
        curvature: spreads.t().dot(&spreads) / sampled,
    }
}

pub fn fit(files: &[PathBuf]) -> Result<Vec<u8>> {
    let mut all = Vec::new();
    for file in files {
        let is_tournament = |game: &Game| game.tags.get("Site") == Some("Over the board");
        all.extend(games(file)?.into_iter().filter(is_tournament));
    }
    let mut by_player = BTreeMap::<_, Vec<_>>::new();
    for (game, side) in all
        .iter()
        .flat_map(|game| Color::ALL.map(|side| (game, side)))
    {
        by_player
            .entry(game.player(side))
            .or_default()
            .push((game, side));
    }
    let regulars: Vec<_> = by_player
        .values()
        .filter_map(|games| games.get(..GAMES))
        .collect();
    ensure!(
        regulars.len() > DESCRIPTORS,
        "the files have too few regular players"
    );
    let surveys: Vec<_> = regulars.par_iter().map(|games| survey(games)).collect();
    let count = surveys.len() as f64;

    // In whitened descriptors, a mean slope is the weight that the player would be given.
    let curvature = surveys
        .iter()
        .fold(Array2::zeros((DESCRIPTORS, DESCRIPTORS)), |sum, it| {
            sum + &it.curvature
        })
        / count;
    let (variances, axes): (Array1<f64>, _) = curvature.eigh_into()?;
    let floor = RIDGE * variances.sum() / DESCRIPTORS as f64;
    let whitening = axes / variances.mapv(|variance| (variance.max(0.0) + floor).sqrt());
    let [even, odd] = [0, 1].map(|half| {
        let slopes = Array2::from_shape_fn((surveys.len(), DESCRIPTORS), |(player, at)| {
            surveys[player].slopes[half][at]
        });
        (&slopes - slopes.sum_axis(Axis(0)) / count).dot(&whitening)
    });
    let agreement = (even.t().dot(&odd) + odd.t().dot(&even)) / (2.0 * count);
    let (variances, components) = agreement.eigh_into()?.sort_eig_desc();
    // Chance alone gives negative variances as large as its positive ones, so they measure it.
    let chance = -variances[DESCRIPTORS - 1];
    let spreads = variances
        .slice_axis(Axis(0), (..STYLES).into())
        .mapv(|variance| (variance - chance / 2.0).max(1e-9).sqrt());
    println!(
        "{count} players; chance gives a variance of {chance:.5}; standard deviations {spreads:.3}"
    );

    let components = components.slice_axis(Axis(1), (..STYLES).into());
    let slopes = ((even + odd) / 2.0).dot(&components) * &spreads;
    let player = |(slopes, survey): (ArrayView1<'_, f64>, &Survey)| -> Style {
        std::array::from_fn(|at| {
            (slopes[at] / (spreads[at].powi(2) + 1.0 / survey.positions)) as f32
        })
    };
    let directions = whitening.dot(&components) * &spreads;
    let styles = Styles {
        directions: directions
            .outer_iter()
            .map(|row| std::array::from_fn(|at| row[at] as f32))
            .collect(),
        players: slopes.outer_iter().zip(&surveys).map(player).collect(),
    };
    Ok(styles.to_bytes())
}
