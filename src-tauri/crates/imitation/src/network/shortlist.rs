//! The first look at a position: a linear model ranks every legal move, so that
//! only the likeliest few need to be searched and run through the head.

use shakmaty::{Move, Position};

use crate::{
    features::{CANDIDATES, Outlook, PATTERN_SLOTS, PATTERNS, Patterns, SLOTS, patterns},
    odds::{log_sum_exp, normalise},
};

/// The log-odds of a slot that holds no move.
const EMPTY_SLOT: f32 = -40.0;

/// Every legal move, likeliest first.
pub struct Shortlist {
    pub moves: Vec<Move>,
    pub log_odds: Vec<f32>,
}

impl Shortlist {
    /// Also returns the patterns of the moves, in the same order.
    pub fn rank(weights: &[f32], outlook: &Outlook) -> (Self, Vec<Patterns>) {
        let legal = outlook.moment.position.legal_moves();
        let patterns = patterns(outlook, &legal);
        let log_odds = normalise(
            patterns
                .iter()
                .map(|patterns| score(weights, patterns))
                .collect(),
        );
        let mut order: Vec<usize> = (0..legal.len()).collect();
        order.sort_by(|&a, &b| log_odds[b].total_cmp(&log_odds[a]));
        let shortlist = Self {
            moves: order.iter().map(|&index| legal[index]).collect(),
            log_odds: order.iter().map(|&index| log_odds[index]).collect(),
        };
        (
            shortlist,
            order.iter().map(|&index| patterns[index]).collect(),
        )
    }

    pub fn place_of(&self, mv: Move) -> Option<usize> {
        self.moves.iter().position(|&listed| listed == mv)
    }

    /// Each move's log-odds, given the head's correction of each slot.
    pub fn corrected(&self, corrections: &[f32; SLOTS]) -> Vec<f32> {
        let moves = self.log_odds.iter().enumerate();
        normalise(
            moves
                .map(|(place, odds)| odds + corrections[slot_of(place)])
                .collect(),
        )
    }
}

pub fn slot_of(place: usize) -> usize {
    place.min(CANDIDATES)
}

/// Pools log-odds by move into log-odds by slot.
pub fn by_slot(log_odds: &[f32]) -> [f32; SLOTS] {
    std::array::from_fn(|slot| match log_odds.get(slot..) {
        None | Some([]) => EMPTY_SLOT,
        Some(rest) if slot == CANDIDATES => log_sum_exp(rest),
        Some([odds, ..]) => *odds,
    })
}

pub fn score(weights: &[f32], patterns: &Patterns) -> f32 {
    patterns.iter().map(|&slot| weights[slot as usize]).sum()
}

/// Fits pattern weights by Adagrad, one position at a time.
pub struct PatternLearner {
    squared_errors: Vec<f32>,
}

impl PatternLearner {
    /// The greater `caution`, the more sightings a pattern needs to get a weight.
    pub fn new(caution: f32) -> Self {
        Self {
            squared_errors: vec![caution; PATTERN_SLOTS],
        }
    }

    /// The weights learn to correct `baseline`, a score for each move. `rates` is by pattern.
    pub fn learn(
        &mut self,
        weights: &mut [f32],
        baseline: &[f32],
        patterns: &[Patterns],
        played: usize,
        rates: &[f32; PATTERNS],
    ) {
        let scores = patterns
            .iter()
            .zip(baseline)
            .map(|(patterns, baseline)| baseline + score(weights, patterns));
        for (place, odds) in normalise(scores.collect()).into_iter().enumerate() {
            let error = odds.exp() - f32::from(place == played);
            for (&slot, rate) in patterns[place].iter().zip(rates) {
                let squared = &mut self.squared_errors[slot as usize];
                *squared += error * error;
                weights[slot as usize] -= rate * error / squared.sqrt();
            }
        }
    }
}
