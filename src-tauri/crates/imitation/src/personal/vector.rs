//! A player in a few numbers: their style, how well they calculate, and which tactics they miss.

use serde::{Deserialize, Serialize};

use super::style::{STYLES, Style, Styles};
use crate::calculation::{SKILLS, Skills};

const LENGTH: usize = STYLES + SKILLS;
/// The variance of a style around that of the players most like it.
const OWN_VARIANCE: f32 = 0.3;
/// The standard deviation of each skill between players of one rating, in logits.
const SKILL_SPREAD: f32 = 0.22;
/// In games.
const HALF_LIFE: f32 = 400.0;

/// A move's share in each of the numbers.
pub type Traits = [f32; LENGTH];

pub fn traits(style: Style, skills: Option<&Skills>) -> Traits {
    std::array::from_fn(|index| match index.checked_sub(STYLES) {
        None => style[index],
        Some(skill) => skills.map_or(0.0, |skills| skills[skill] * SKILL_SPREAD),
    })
}

/// Each number is in standard deviations between players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlayerVector(Traits);

impl PlayerVector {
    pub fn add_to(&self, scores: &mut [f32], traits: &[Traits]) {
        for (score, traits) in scores.iter_mut().zip(traits) {
            *score += traits
                .iter()
                .zip(self.0)
                .map(|(share, weight)| share * weight)
                .sum::<f32>();
        }
    }

    pub fn is_sane(&self) -> bool {
        self.0.iter().all(|weight| weight.abs() < 100.0)
    }
}

/// The slope and the curvature of the likelihood of a player's moves, at a vector of zeros.
#[derive(Clone, Copy, Default)]
pub struct Evidence {
    slopes: Traits,
    curvatures: Traits,
}

impl Evidence {
    /// `log_probs` are those of anyone of the player's rating.
    pub fn add(&mut self, log_probs: &[f32], traits: &[Traits], played: usize, weight: f32) {
        let (mut means, mut squares) = ([0.0; LENGTH], [0.0; LENGTH]);
        for (log_prob, traits) in log_probs.iter().zip(traits) {
            let probability = log_prob.exp();
            for index in 0..LENGTH {
                means[index] += probability * traits[index];
                squares[index] += probability * traits[index] * traits[index];
            }
        }
        for index in 0..LENGTH {
            self.slopes[index] += weight * (traits[played][index] - means[index]);
            self.curvatures[index] += weight * (squares[index] - means[index].powi(2)).max(0.0);
        }
    }

    /// Makes what is known so far a game older.
    pub fn age(&mut self) {
        let kept = 0.5_f32.powf(1.0 / HALF_LIFE);
        for sum in self.slopes.iter_mut().chain(&mut self.curvatures) {
            *sum *= kept;
        }
    }

    /// One Newton step from the known players' styles, each weighed by how well it fits.
    pub fn vector(&self) -> PlayerVector {
        let players = &Styles::embedded().players;
        let fit = |style: &Style| -> f32 {
            let terms = style.iter().zip(self.slopes).zip(self.curvatures);
            let term = |((at, slope), curvature): ((&f32, f32), f32)| {
                at * (slope - curvature * at / 2.0) / (1.0 + curvature * OWN_VARIANCE)
            };
            terms.map(term).sum()
        };
        let mut start = [0.0; LENGTH];
        let likenesses = crate::softmax::log_softmax(players.iter().map(fit).collect());
        for (style, likeness) in players.iter().zip(likenesses) {
            let weight = likeness.exp();
            for (sum, at) in start.iter_mut().zip(style) {
                *sum += weight * at;
            }
        }
        PlayerVector(std::array::from_fn(|index| {
            let variance = if index < STYLES { OWN_VARIANCE } else { 1.0 };
            (self.slopes[index] + start[index] / variance)
                / (self.curvatures[index] + 1.0 / variance)
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A player who, between two moves that their peers find equal, takes the first in `share` of
    /// `count` decisions. It alone has the trait at `index`.
    fn learned(index: usize, share: f32, count: usize) -> f32 {
        let mut traits = [[0.0; LENGTH]; 2];
        traits[0][index] = 0.1;
        let mut evidence = Evidence::default();
        for decision in 0..count {
            let played = usize::from(decision as f32 >= share * count as f32);
            evidence.add(&[0.5_f32.ln(); 2], &traits, played, 1.0);
        }
        let mut scores = [0.0; 2];
        evidence.vector().add_to(&mut scores, &traits);
        1.0 / (1.0 + (scores[1] - scores[0]).exp())
    }

    #[test]
    fn a_leaning_is_learned_from_many_moves_and_doubted_from_few() {
        for index in [0, STYLES + 3] {
            let [many, few] = [20_000, 20].map(|count| learned(index, 0.55, count));
            assert!(
                (many - 0.55).abs() < 0.005 && (few - 0.5).abs() < 0.01,
                "{many} {few}"
            );
        }
    }
}
