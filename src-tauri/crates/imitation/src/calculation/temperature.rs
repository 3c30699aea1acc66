//! What turns a policy into the odds that play draws from. A plain draw errs more than the person
//! does, as it adds the model's doubt to theirs. So the odds are raised to a power, and each move
//! is penalised for what the engine sees it lose.

use std::sync::LazyLock;

use copychess_engine::Query;
use serde::{Deserialize, Serialize};
use shakmaty::Move;

use super::{Calculation, CandidateSearch, STAGES, SearchBudget};
use crate::{
    embedded,
    position_context::{PositionContext, Venue},
    sealed,
    softmax::log_softmax,
};

/// Beyond these there are too few games to fit on, so the nearest stands in.
const RATINGS: (f32, f32) = (500.0, 3100.0);
const SECONDS_A_MOVE: (f32, f32) = (1.0, 180.0);

/// The fit ends at this rating, as the very best see further than its judge. Their own errors are
/// finer than the search's, so a draw must add next to none.
const GRANDMASTER: f32 = 2700.0;
/// Set by hand: what each rating point past that adds to the penalty, after a full search.
const PENALTY_A_POINT: f32 = 0.1;

/// The power and the penalty rise together, with one sharpness. Errors alone cannot tell them apart.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct TemperatureWeights {
    /// For each of a decision's terms.
    pub sharpness: [f32; Self::TERMS],
    /// The logarithm of the penalty for each unit of sharpness.
    pub log_penalty: f32,
}

impl TemperatureWeights {
    pub const TERMS: usize = 6;

    pub(crate) fn embedded() -> &'static Self {
        static EMBEDDED: LazyLock<TemperatureWeights> = LazyLock::new(|| {
            sealed::decode(embedded::TEMPERATURE).expect("the embedded temperature loads")
        });
        &EMBEDDED
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        sealed::encode(self)
    }
}

/// All that the temperature of one decision depends on.
#[derive(Clone)]
pub struct Temperature {
    /// On the common scale.
    pub rating: u16,
    pub seconds_a_move: f32,
    pub is_over_the_board: bool,
    /// Each stage of calculation removes some doubt at a stroke. Allowing for that is what keeps
    /// the strength smooth in rating and time.
    pub stages: usize,
    /// In pawns, for each move. Empty until the engine has looked.
    pub losses: Vec<f32>,
}

impl Temperature {
    pub(crate) fn of(context: &PositionContext, calculation: &Calculation) -> Self {
        Self {
            rating: context.setting.ratings[context.mover()],
            seconds_a_move: context.seconds_a_move(),
            is_over_the_board: context.setting.venue == Venue::Board,
            stages: calculation.stages,
            losses: calculation.losses.clone(),
        }
    }

    /// Where nothing was calculated, a shallow search finds the losses. `query` is for the
    /// position of `moves`.
    pub(crate) fn with_losses(mut self, query: &Query<'_>, moves: &[Move], scores: &[f32]) -> Self {
        if self.stages == 0 {
            let search = CandidateSearch::run(query, SearchBudget::SHALLOW, moves, scores);
            self.losses = search.map(|search| search.losses()).unwrap_or_default();
        }
        self
    }

    /// The power, and what a pawn's loss takes from a move's score.
    pub fn power_and_penalty(&self, weights: &TemperatureWeights) -> [f32; 2] {
        let points = f32::from(self.rating).clamp(RATINGS.0, RATINGS.1);
        let rating = (points - 1800.0) / 600.0;
        let seconds = (self.seconds_a_move).clamp(SECONDS_A_MOVE.0, SECONDS_A_MOVE.1);
        let time = (seconds / 15.0).ln() / 2.0;
        let stages = self.stages as f32 / STAGES as f32;
        // Over the board, errors rise less as the rating falls below a master's.
        let board = f32::from(self.is_over_the_board);
        let below_master = board * (1.0 - rating).max(0.0);
        let terms = [1.0, rating, time, stages, board, below_master];
        let products = weights.sharpness.iter().zip(terms);
        let sum: f32 = products.map(|(weight, term)| weight * term).sum();
        // Never below zero, as odds flatter than the model's would draw moves that nobody plays.
        let sharpness = sum.exp().ln_1p();
        let mastery = f32::from(self.stages == STAGES) * (points - GRANDMASTER).max(0.0);
        let penalty = weights.log_penalty.exp() * sharpness + PENALTY_A_POINT * mastery;
        [1.0 + sharpness, penalty]
    }

    /// From scores to log-probabilities.
    pub fn apply(&self, weights: &TemperatureWeights, scores: &[f32]) -> Vec<f32> {
        let [power, penalty] = self.power_and_penalty(weights);
        let losses = self.losses.iter().chain(std::iter::repeat(&0.0));
        let sharpen = |(score, loss): (&f32, &f32)| power * score - penalty * loss;
        log_softmax(scores.iter().zip(losses).map(sharpen).collect())
    }
}

/// Log-probabilities for play, or for prediction if there is no `temperature`.
pub(crate) fn log_probs_at(temperature: Option<&Temperature>, scores: &[f32]) -> Vec<f32> {
    match temperature {
        Some(temperature) => temperature.apply(TemperatureWeights::embedded(), scores),
        None => log_softmax(scores.to_vec()),
    }
}
