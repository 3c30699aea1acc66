//! The first stage of training: every position of the player's is put to the base network, the
//! prior and the engine, and their habits are learned along the way.

use std::collections::BTreeMap;

use copychess_chess::PositionKey;
use copychess_games::PlayerGame;
use rayon::prelude::*;

use super::habits::Habits;
use crate::{
    calculation::{Calculation, SearchBudget, Temperature},
    features::{FIRST_RARE, Patterns},
    network::{Encoded, shortlist::PatternLearner},
    opening::{Books, Situation, own::OwnBook},
    position_context::{PositionContext, Setting},
    scored_moves::{PolicyStack, ScoredMoves, query_at},
    softmax::is_first,
};

const CAUTION: f32 = 15.0;

/// The calculations that take too long to repeat, by the game's place in the study and the ply.
pub type Calculations = BTreeMap<(usize, usize), Calculation>;

/// One decision of the player's.
pub struct Decision {
    pub ply: usize,
    /// None past the opening.
    pub situation: Option<Situation>,
    pub encoded: Encoded,
    /// The place of the move played in the shortlist.
    pub played: usize,
    /// The parts of each move's score that are not the network's.
    pub offsets: Vec<f32>,
    /// How much it counts, by [`OwnBook::sample_weight`].
    pub sample_weight: f32,
    pub temperature: Temperature,
    /// Asked only in the held-back games.
    pub generic_found_it: bool,
}

pub struct Study<'a> {
    stack: PolicyStack<'a>,
    rating: u16,
    learner: PatternLearner,
    /// Of the games so far.
    book: OwnBook,
    /// A typical player's.
    crowd: Books<'static>,
    pub habits: Habits,
    /// As they stood before the held-back games.
    frozen: Option<Habits>,
    /// By game, oldest first.
    pub decisions: Vec<Vec<Decision>>,
}

/// The positions in which the player chose a move, each with its ply.
pub fn own_contexts(
    PlayerGame { game, side }: &PlayerGame,
    rating: u16,
) -> impl Iterator<Item = (usize, PositionContext)> {
    let contexts = PositionContext::all(game, Setting::of(game, rating)).take(game.plies.len());
    let chosen = contexts.enumerate().skip(game.given_plies());
    chosen.filter(|(_, context)| context.mover() == *side)
}

impl<'a> Study<'a> {
    pub fn new(stack: PolicyStack<'a>, rating: u16) -> Self {
        Self {
            stack,
            rating,
            learner: PatternLearner::new(CAUTION),
            book: OwnBook::default(),
            crowd: Books::of(&[]),
            habits: Habits::none(),
            frozen: None,
            decisions: Vec::new(),
        }
    }

    /// Games that are added from now on are scored by what has been learned so far.
    pub fn hold_back(&mut self) {
        self.frozen = Some(self.habits.clone());
    }

    /// Each decision gets the habits as they were before it, so that tuning
    /// never sees a score that already knows the move. Each game has the largest budget it is worth.
    pub fn add(&mut self, games: &[(&PlayerGame, SearchBudget)], known: &mut Calculations) {
        let first = self.decisions.len();
        let scored_plies: Vec<_> = (games.par_iter().enumerate())
            .map(|(index, &(played, most))| {
                self.think(played, most, |ply| known.get(&(first + index, ply)))
            })
            .collect();
        for ((played, _), scored_plies) in games.iter().zip(scored_plies) {
            for scored in scored_plies.iter().filter(|it| it.calculation.stages > 1) {
                let place = (self.decisions.len(), scored.ply);
                known.insert(place, scored.calculation.clone());
            }
            let decide = |scored| self.decide(played, scored);
            let decisions = scored_plies.into_iter().filter_map(decide).collect();
            self.book.add(played);
            self.decisions.push(decisions);
        }
    }

    fn think<'k>(
        &self,
        played: &PlayerGame,
        most: SearchBudget,
        known: impl Fn(usize) -> Option<&'k Calculation> + Sync,
    ) -> Vec<ScoredMoves> {
        let (game, moves) = (&played.game, played.game.moves());
        let mut scored_plies = self
            .stack
            .base_policy(game, own_contexts(played, self.rating).collect());
        let calculate = |scored: &mut ScoredMoves| match known(scored.ply) {
            Some(calculation) => scored.apply(calculation.clone()),
            None => scored.calculate(
                &query_at(game, &moves, scored.ply),
                self.crowd.budget(&scored.context, most),
            ),
        };
        scored_plies.par_iter_mut().for_each(calculate);
        scored_plies
    }

    fn decide(&mut self, played: &PlayerGame, scored: ScoredMoves) -> Option<Decision> {
        let mv = played.game.plies[scored.ply].mv;
        let played = scored.encoded.shortlist.place_of(mv)?;
        let key = PositionKey::of(&scored.context.position);
        let (generic, stages) = (scored.log_probs(), scored.calculation.stages);
        let sample_weight = self.book.sample_weight(key, mv, generic[played].exp());
        let (temperature, situation) = (scored.temperature(), Situation::of(&scored.context));
        let is_held_back = self.frozen.is_some();
        let generic_found_it = is_held_back && {
            let (situation, moves) = (situation.as_ref(), scored.moves());
            let with_crowd = (self.crowd).weigh(situation, moves, generic, stages, None);
            is_first(&with_crowd, played)
        };
        let mut offsets = scored.offsets;
        let without_habits = self.stack.blend.scores(&scored.own, &offsets);
        let habits = self.frozen.as_ref().unwrap_or(&self.habits);
        habits.add_to(&mut offsets, &scored.patterns);
        self.learn_habits(&without_habits, &scored.patterns, played, sample_weight);
        Some(Decision {
            ply: scored.ply,
            situation,
            encoded: scored.encoded,
            played,
            offsets,
            sample_weight,
            temperature,
            generic_found_it,
        })
    }

    fn learn_habits(
        &mut self,
        scores: &[f32],
        patterns: &[Patterns],
        played: usize,
        sample_weight: f32,
    ) {
        // A pattern that tells one move from all others can move far; a general one fires too often for that.
        let rates = std::array::from_fn(|pattern| match pattern {
            0 => 0.1 * sample_weight,
            1..FIRST_RARE => 0.022 * sample_weight,
            FIRST_RARE => 0.11 * sample_weight,
            // These are of the opening alone, and carry a repertoire to its other move orders.
            _ => 0.35,
        });
        self.learner
            .learn(&mut self.habits.0, scores, patterns, played, &rates);
    }
}
