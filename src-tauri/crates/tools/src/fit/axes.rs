//! Weighs the counts of each axis of style so that a player's 50 games agree best with their next 50.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::Result;
use copychess_chess::Game;
use copychess_coach::style::{AXES, AxisNorm, Circumstances, Field, FittedAxis, SideCounts, dot};
use copychess_games::{GameDate, prelude::*};
use rayon::prelude::*;
use shakmaty::Color;

use super::json;
use crate::data::{amateurs, games, mean, newest};

const HALF: usize = 50;
/// One tournament player in so many is left out of the fit, to measure it.
const ONE_HELD_OUT_IN: usize = 4;
/// One online game in so many says what is usual at its rating.
const ONE_ONLINE_GAME_IN: usize = 3;
const STEPS: usize = 5_000;
const STEP: f32 = 0.02;

/// A player's games, oldest first.
type Player = Vec<SideCounts>;

fn counts(game: &Game, side: Color) -> Option<SideCounts> {
    SideCounts::of(game, side, game.common_rating(side)?)
}

/// The tournament players with two halves of games, and single online games.
fn read(crowd: &[PathBuf]) -> Result<(Vec<Player>, Vec<SideCounts>)> {
    type Named = (String, Option<GameDate>, SideCounts);
    let of_file = |file: &PathBuf| -> Result<Vec<Named>> {
        let mut sides = Vec::new();
        for (number, game) in games(file)?.iter().enumerate() {
            if game.is_over_the_board() || number % ONE_ONLINE_GAME_IN == 0 {
                let named =
                    |side| Some((game.player(side).into(), game.date(), counts(game, side)?));
                sides.extend(Color::ALL.into_iter().filter_map(named));
            }
        }
        Ok(sides)
    };
    let (mut by_name, mut online) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    let files: Result<Vec<_>> = crowd.par_iter().map(of_file).collect();
    for (name, date, counts) in files?.into_iter().flatten() {
        match counts.field {
            Field::Board => by_name.entry(name).or_default().push((date, counts)),
            _ => online.push(counts),
        }
    }
    let regulars = by_name.into_values().filter(|it| it.len() >= 2 * HALF);
    let newest = regulars.map(|mut games| {
        games.sort_by_key(|(date, _)| *date);
        let newest = games.split_off(games.len() - 2 * HALF);
        newest.into_iter().map(|(_, counts)| counts).collect()
    });
    Ok((newest.collect(), online))
}

/// What each of the circumstances adds to `value`, by least squares.
fn regress(games: &[&SideCounts], value: impl Fn(&SideCounts) -> f32) -> Circumstances {
    const N: usize = size_of::<Circumstances>() / size_of::<f32>();
    let (mut products, mut targets) = ([[0.0; N]; N], [0.0; N]);
    for game in games {
        let (x, y) = (game.circumstances.map(f64::from), f64::from(value(game)));
        for row in 0..N {
            targets[row] += x[row] * y;
            (0..N).for_each(|column| products[row][column] += x[row] * x[column]);
        }
    }
    // Gauss-Seidel.
    let mut solved = [0.0; N];
    for row in (0..N).cycle().take(N * STEPS) {
        let explained: f64 = products[row].iter().zip(solved).map(|(a, b)| a * b).sum();
        solved[row] += (targets[row] - explained) / products[row][row];
    }
    solved.map(|it| it as f32)
}

/// The weights, none of them negative, under which the halves of `players` correlate most.
fn weights(players: &[&Player], index: usize) -> Vec<f32> {
    let all = Vec::from_iter(players.iter().copied().flatten());
    let halves_of = |count: usize| {
        let expected = regress(&all, |game| game.counts[index][count]);
        let rest = |it: &SideCounts| it.counts[index][count] - dot(&expected, &it.circumstances);
        [0, HALF].map(|from| {
            Vec::from_iter((players.iter()).map(|it| mean(it[from..][..HALF].iter().map(rest))))
        })
    };
    let halves: Vec<_> = (0..all[0].counts[index].len()).map(halves_of).collect();
    let scales = Vec::from_iter(halves.iter().map(|[a, b]| (dot(a, a) + dot(b, b)).sqrt()));
    // Between the halves if `across` is 1, and within them if it is 0.
    let covariances = |across: usize| -> Vec<Vec<f32>> {
        let scaled = || halves.iter().zip(&scales);
        let row = |(a, one): (&[Vec<f32>; 2], &f32)| {
            let sums = scaled().map(|(b, other)| {
                (dot(&a[0], &b[across]) + dot(&a[1], &b[1 - across])) / (one * other)
            });
            sums.collect()
        };
        scaled().map(row).collect()
    };
    let (between, within) = (covariances(1), covariances(0));
    let mut weights = vec![1.0; halves.len()];
    for _ in 0..STEPS {
        let times =
            |matrix: &[Vec<f32>]| Vec::from_iter(matrix.iter().map(|row| dot(row, &weights)));
        let (shared, whole) = (times(&between), times(&within));
        let variance = dot(&whole, &weights);
        let correlation = dot(&shared, &weights) / variance;
        for (count, weight) in weights.iter_mut().enumerate() {
            let slope = shared[count] - correlation * whole[count];
            *weight = (*weight + STEP * slope).max(0.0) / variance.sqrt();
        }
    }
    let length = (2.0 * players.len() as f32).sqrt();
    (weights
        .iter()
        .zip(scales)
        .map(|(weight, scale)| length * weight / scale))
    .collect()
}

/// The spread among `players` and the noise of one game, and the correlation between their halves.
fn variation(players: &[&Player], index: usize, axis: &FittedAxis) -> (f32, f32, f32) {
    let (mut firsts, mut seconds, mut squares) = (Vec::new(), Vec::new(), Vec::new());
    for games in players {
        let values = Vec::from_iter(games.iter().map(|game| game.residual(index, axis)));
        for (half, means) in values.chunks(HALF).zip([&mut firsts, &mut seconds]) {
            let own = mean(half.iter().copied());
            squares.push(half.iter().map(|it| (it - own).powi(2)).sum::<f32>() / (HALF - 1) as f32);
            means.push(own);
        }
    }
    let noise = mean(squares.into_iter());
    let whole = (dot(&firsts, &firsts) * dot(&seconds, &seconds)).sqrt();
    // A player's style at one time, so that what drifts between the halves counts too.
    let spread = whole / players.len() as f32 - noise / HALF as f32;
    (spread.sqrt(), noise.sqrt(), dot(&firsts, &seconds) / whole)
}

pub fn fit(data: &Path, crowd: &[PathBuf]) -> Result<Vec<u8>> {
    let (board, singles) = read(crowd)?;
    let mut online = Vec::<Player>::new();
    for games in amateurs(data, false) {
        let games = games?;
        let counted = newest(&games, 5 * HALF)
            .iter()
            .filter_map(|it| counts(&it.game, it.side));
        online.push(counted.take(2 * HALF).collect());
    }
    let online = Vec::from_iter(online.iter().filter(|games| games.len() == 2 * HALF));
    let part = |is_held_out: bool| {
        let players = board.iter().enumerate();
        let wanted = players.filter(|(number, _)| (number % ONE_HELD_OUT_IN == 0) == is_held_out);
        Vec::from_iter(wanted.map(|(_, games)| games))
    };
    let (fitted_on, held_out) = (part(false), part(true));
    println!(
        "{} tournament players, {} held out, {} online",
        fitted_on.len(),
        held_out.len(),
        online.len()
    );

    let fit_axis = |index: usize| {
        let weights = weights(&fitted_on, index);
        let norm = |field: Field| {
            let games = fitted_on.iter().copied().flatten().chain(&singles);
            let games = Vec::from_iter(games.filter(|game| game.field == field));
            let norm = AxisNorm {
                expected: regress(&games, |game| dot(&weights, &game.counts[index])),
                spread: 1.0,
                noise: 1.0,
            };
            (field, norm)
        };
        let norms = [Field::Board, Field::Bullet, Field::Blitz, Field::Rapid]
            .map(norm)
            .into();
        let mut axis = FittedAxis { weights, norms };
        let [board, held, online] =
            [&fitted_on, &held_out, &online].map(|it| variation(it, index, &axis));
        for (&field, norm) in &mut axis.norms {
            (norm.spread, norm.noise, _) = if field == Field::Board { board } else { online };
        }
        println!(
            "{:<16} 50 games against the next 50: {:.2} fitted, {:.2} held out, {:.2} online",
            AXES[index].name, board.2, held.2, online.2
        );
        axis
    };
    json(&Vec::from_iter((0..AXES.len()).map(fit_axis)))
}
