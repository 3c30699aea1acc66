//! Fits the temperature at which play errs as people do, in loss, mistakes and blunders.

mod sample;

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::{Result, ensure};
use copychess_imitation::fitting::TemperatureWeights;
use rayon::prelude::*;

use self::sample::Decision;
use crate::trial::sum;

const TERMS: usize = TemperatureWeights::TERMS;
type Weights = [f32; TERMS + 1];

/// A group with fewer decisions is too noisy to say anything.
const MIN_DECISIONS: usize = 250;
/// How far a weight may stray from zero at the cost of one standard error in one figure.
const PRIOR_SPREAD: Weights = [3.0, 3.0, 3.0, 3.0, 3.0, 3.0, 0.5];
const MAX_STEPS: usize = 60;
/// Past these, play would be no draw from a person's odds, and the fit has gone wrong.
const MAX_POWER: f32 = 6.0;
const MAX_PENALTY: f32 = 10.0;

fn unflatten(weights: &Weights) -> TemperatureWeights {
    TemperatureWeights {
        sharpness: std::array::from_fn(|term| weights[term]),
        log_penalty: weights[TERMS],
    }
}

/// How far each figure of each group is from people's, in standard errors, and then the priors.
fn residuals(groups: &[Vec<Decision>], weights: &Weights) -> Vec<f32> {
    let unflattened = unflatten(weights);
    let of_group = |group: &Vec<Decision>| {
        let ours = sum(group.iter().map(|it| it.errors_in_play(&unflattened)));
        let real = sum(group.iter().map(|it| it.trial.real));
        let squares = sum(group
            .iter()
            .map(|it| it.trial.real.map(|error| error * error)));
        let off = move |at: usize| (ours[at] - real[at]) / (squares[at] + 1.0).sqrt();
        // A group that no temperature can match must not pull all the others with it.
        (0..3).map(off).map(f32::asinh)
    };
    let mut residuals: Vec<_> = groups.par_iter().flat_map_iter(of_group).collect();
    let prior = |(place, weight): (usize, &f32)| weight / PRIOR_SPREAD[place];
    residuals.extend(weights.iter().enumerate().map(prior));
    residuals
}

/// The point with the least sum of squared `residuals`, by Gauss and Newton's method.
fn least_squares<const N: usize>(residuals: impl Fn(&[f32; N]) -> Vec<f32>) -> Result<[f32; N]> {
    const NUDGE: f32 = 0.01;
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let mut point = [0.0; N];
    for _ in 0..MAX_STEPS {
        let mut left = residuals(&point);
        let slopes: [Vec<f32>; N] = std::array::from_fn(|axis| {
            let mut nudged = point;
            nudged[axis] += NUDGE;
            let pairs = residuals(&nudged).into_iter().zip(&left);
            pairs
                .map(|(after, before)| (after - before) / NUDGE)
                .collect()
        });
        // The linear problem is small enough to solve one axis at a time.
        let mut step = [0.0; N];
        for (axis, slopes) in slopes.iter().enumerate().cycle().take(2_000 * N) {
            let change = -dot(slopes, &left) / dot(slopes, slopes);
            step[axis] += change;
            for (residual, slope) in left.iter_mut().zip(slopes) {
                *residual += change * slope;
            }
        }
        if dot(&step, &step).sqrt() < NUDGE {
            return Ok(point);
        }
        // Half a step does not overshoot.
        point = std::array::from_fn(|axis| point[axis] + step[axis] / 2.0);
    }
    anyhow::bail!("the fit has not settled after {MAX_STEPS} steps")
}

fn report(group: &[Decision], weights: &TemperatureWeights) {
    let (real, count) = (sum(group.iter().map(|it| it.trial.real)), group.len());
    let ratios = |ours: [f32; 3]| {
        let ratio = |measure: usize| format!("{:.2}", ours[measure] / real[measure]);
        [0, 1, 2].map(ratio).join(", ")
    };
    let [power, penalty] = [0, 1].map(|which| {
        let values = group
            .iter()
            .map(|it| it.temperature.power_and_penalty(weights)[which]);
        crate::data::mean(values)
    });
    let (speed, band) = group[0].group;
    println!(
        "| {} | {band} | {count} | {:.2} | {} | {power:.2} | {penalty:.2} | {} |",
        speed.map_or("Over the board", |speed| speed.name()),
        real[0] / count as f32,
        ratios(sum(group.iter().map(Decision::errors_of_a_plain_draw))),
        ratios(sum(group.iter().map(|it| it.errors_in_play(weights)))),
    );
}

pub fn fit(files: &[PathBuf]) -> Result<Vec<u8>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for decision in sample::of(files)? {
        groups.entry(decision.group).or_default().push(decision);
    }
    let groups = Vec::from_iter(groups.into_values().filter(|it| it.len() >= MIN_DECISIONS));
    let weights = unflatten(&least_squares(|weights| residuals(&groups, weights))?);
    println!(
        "| Pace | Band | Positions | Loss | A plain draw's ratios | Power | Penalty | Ratios |"
    );
    groups.iter().for_each(|group| report(group, &weights));
    // A forced move has no losses, and no temperature can change it.
    let temperatures = groups.iter().flatten().map(|it| &it.temperature);
    for temperature in temperatures.filter(|it| !it.losses.is_empty()) {
        let [power, penalty] = temperature.power_and_penalty(&weights);
        ensure!(
            power < MAX_POWER && penalty < MAX_PENALTY,
            "the fit is out of bounds at a rating of {} and {} s a move: a power of {power}, and a penalty of {penalty}",
            temperature.rating,
            temperature.seconds_a_move
        );
    }
    Ok(weights.to_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn least_squares_finds_a_curve_and_fails_where_there_is_no_best_point() {
        let curve = |[height, rate]: [f32; 2], x: f32| (height + rate * x).exp();
        let off = |point: &[f32; 2]| {
            let off = |x| curve(*point, x) - curve([0.5, -0.8], x);
            [-1.0, 0.0, 1.0, 2.0].map(off).into()
        };
        let [height, rate] = least_squares(off).unwrap();
        assert!((height - 0.5).abs() < 0.02 && (rate + 0.8).abs() < 0.02);
        assert!(least_squares(|[x]| vec![(-x).exp()]).is_err());
    }
}
