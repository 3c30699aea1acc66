//! The first stage of training: every position of the player's is put to the
//! base network and the prior, and their habits are learned along the way.

use copychess_chess::PositionKey;
use copychess_games::PlayerGame;
use rayon::prelude::*;

use super::habits::Habits;
use crate::{
    Prior,
    blend::Blend,
    features::{FIRST_RARE, Patterns},
    imitator::{Policies, consult},
    moment::{Moment, Setting},
    network::{Encoded, Network, shortlist::PatternLearner},
    softmax::is_first,
};

const CAUTION: f32 = 3.0;

/// One decision of the player's.
pub struct Decision {
    pub ply: usize,
    pub key: PositionKey,
    pub encoded: Encoded,
    /// The place of the move played in the shortlist.
    pub played: usize,
    /// The prior's and the habits' parts of each move's score.
    pub offsets: Vec<f32>,
    pub generic_found_it: bool,
}

pub struct Study<'a> {
    base: &'a Network,
    prior: Option<&'a Prior>,
    blend: Blend,
    rating: u16,
    learner: PatternLearner,
    pub habits: Habits,
    /// The habits as they stood before the held-back games.
    frozen: Option<Habits>,
    /// By game, oldest first.
    pub decisions: Vec<Vec<Decision>>,
}

impl<'a> Study<'a> {
    pub fn new(base: &'a Network, prior: Option<&'a Prior>, blend: Blend, rating: u16) -> Self {
        let (learner, habits) = (PatternLearner::new(CAUTION), Habits::none());
        Self {
            base,
            prior,
            blend,
            rating,
            learner,
            habits,
            frozen: None,
            decisions: Vec::new(),
        }
    }

    /// Games that are added from now on are scored by the habits learned so far.
    pub fn hold_back(&mut self) {
        self.frozen = Some(self.habits.clone());
    }

    /// Each decision gets the habits as they were before it, so that tuning
    /// never sees a score that already knows the move.
    pub fn add(&mut self, games: &[PlayerGame]) {
        let policies: Vec<_> = games
            .par_iter()
            .map(|played| self.consult(played))
            .collect();
        for (played, policies) in games.iter().zip(policies) {
            let decisions = policies
                .into_iter()
                .filter_map(|policies| self.decide(played, policies))
                .collect();
            self.decisions.push(decisions);
        }
    }

    fn consult(&self, PlayerGame { game, side }: &PlayerGame) -> Vec<Policies> {
        let moments = Moment::all(game, Setting::of(game, self.rating)).take(game.plies.len());
        let own: Vec<_> = moments
            .enumerate()
            .skip(game.given_plies())
            .filter(|(_, moment)| moment.mover() == *side)
            .collect();
        consult(self.base, self.prior, game, own)
    }

    fn decide(&mut self, played: &PlayerGame, policies: Policies) -> Option<Decision> {
        let Policies {
            ply,
            moment,
            encoded,
            patterns,
            own,
            prior,
        } = policies;
        let played = encoded.shortlist.place_of(played.game.plies[ply].mv)?;
        let from_prior = self.blend.offsets(prior.as_deref(), own.len());
        let mut offsets = from_prior.clone();
        self.frozen
            .as_ref()
            .unwrap_or(&self.habits)
            .add_to(&mut offsets, &patterns);
        self.learn_habits(&self.blend.scores(&own, &from_prior), &patterns, played);
        let generic_found_it = is_first(&own, played);
        Some(Decision {
            ply,
            key: PositionKey::of(&moment.position),
            encoded,
            played,
            offsets,
            generic_found_it,
        })
    }

    fn learn_habits(&mut self, scores: &[f32], patterns: &[Patterns], played: usize) {
        // A pattern that tells one move from all others can move far; a general one fires too often for that.
        let rates = std::array::from_fn(|pattern| match pattern {
            0 => 0.12,
            1..FIRST_RARE => 0.028,
            _ => 0.17,
        });
        self.learner
            .learn(&mut self.habits.0, scores, patterns, played, &rates);
    }
}
