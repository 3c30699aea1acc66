//! The first look at a position: a linear model ranks every legal move, so that
//! only the likeliest few need to be searched and run through the head.

use shakmaty::{Move, Position};

use crate::{
    features::{CANDIDATES, Context, PATTERN_SLOTS, PATTERNS, Patterns, SLOTS, patterns},
    softmax::{log_softmax, log_sum_exp},
};

/// The log-probability of a slot that holds no move.
const EMPTY_SLOT: f32 = -40.0;

/// Every legal move, likeliest first.
pub struct Shortlist {
    pub moves: Vec<Move>,
    pub log_probs: Vec<f32>,
}

impl Shortlist {
    /// Also returns the patterns of the moves, in the same order.
    pub fn rank(weights: &[f32], context: &Context) -> (Self, Vec<Patterns>) {
        let legal = context.position_context.position.legal_moves();
        let patterns = patterns(context, &legal);
        let log_probs = log_softmax(
            patterns
                .iter()
                .map(|patterns| score(weights, patterns))
                .collect(),
        );
        let mut order: Vec<usize> = (0..legal.len()).collect();
        order.sort_by(|&a, &b| log_probs[b].total_cmp(&log_probs[a]));
        let shortlist = Self {
            moves: order.iter().map(|&index| legal[index]).collect(),
            log_probs: order.iter().map(|&index| log_probs[index]).collect(),
        };
        (
            shortlist,
            order.iter().map(|&index| patterns[index]).collect(),
        )
    }

    pub fn place_of(&self, mv: Move) -> Option<usize> {
        self.moves.iter().position(|&listed| listed == mv)
    }

    /// Each move's log-probability, given the head's correction of each slot.
    pub fn corrected(&self, corrections: &[f32; SLOTS]) -> Vec<f32> {
        let moves = self.log_probs.iter().enumerate();
        log_softmax(
            moves
                .map(|(place, log_prob)| log_prob + corrections[slot_of(place)])
                .collect(),
        )
    }
}

pub fn slot_of(place: usize) -> usize {
    place.min(CANDIDATES)
}

/// Pools log-probabilities by move into log-probabilities by slot.
pub fn by_slot(log_probs: &[f32]) -> [f32; SLOTS] {
    std::array::from_fn(|slot| match log_probs.get(slot..) {
        None | Some([]) => EMPTY_SLOT,
        Some(rest) if slot == CANDIDATES => log_sum_exp(rest),
        Some([log_prob, ..]) => *log_prob,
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
        for (place, log_prob) in log_softmax(scores.collect()).into_iter().enumerate() {
            let error = log_prob.exp() - f32::from(place == played);
            for (&slot, rate) in patterns[place].iter().zip(rates) {
                let squared = &mut self.squared_errors[slot as usize];
                *squared += error * error;
                weights[slot as usize] -= rate * error / squared.sqrt();
            }
        }
    }
}
