//! The first stage of training: every position of the player's is put to the base network, the
//! prior and the engine, and their habits are learned along the way.

use copychess_chess::PositionKey;
use copychess_games::PlayerGame;
use rayon::prelude::*;

use super::{book::Book, habits::Habits};
use crate::{
    calculation::{SearchBudget, Temperature},
    features::{FIRST_RARE, Patterns},
    network::{Encoded, shortlist::PatternLearner},
    position_context::{PositionContext, Setting},
    scored_moves::{PolicyStack, ScoredMoves, query_at},
    softmax::is_first,
};

const CAUTION: f32 = 15.0;

/// One decision of the player's.
pub struct Decision {
    pub ply: usize,
    pub key: PositionKey,
    pub encoded: Encoded,
    /// The place of the move played in the shortlist.
    pub played: usize,
    /// The parts of each move's score that are not the network's.
    pub offsets: Vec<f32>,
    /// How much it counts, by [`Book::sample_weight`].
    pub sample_weight: f32,
    /// Of calculation.
    pub stages: usize,
    pub temperature: Temperature,
    pub generic_found_it: bool,
}

pub struct Study<'a> {
    stack: PolicyStack<'a>,
    rating: u16,
    learner: PatternLearner,
    /// Of the games so far.
    book: Book,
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
            book: Book::default(),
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
    pub fn add(&mut self, games: &[(&PlayerGame, SearchBudget)]) {
        let scored_plies: Vec<_> = games
            .par_iter()
            .map(|&(played, most)| self.think(played, most))
            .collect();
        for ((played, _), scored_plies) in games.iter().zip(scored_plies) {
            let decide = |scored| self.decide(played, scored);
            let decisions = scored_plies.into_iter().filter_map(decide).collect();
            self.book.add(played, self.decisions.len(), 1.0);
            self.decisions.push(decisions);
        }
    }

    fn think(&self, played: &PlayerGame, most: SearchBudget) -> Vec<ScoredMoves> {
        let (game, moves) = (&played.game, played.game.moves());
        let mut scored_plies = self
            .stack
            .base_policy(game, own_contexts(played, self.rating).collect());
        let calculate =
            |scored: &mut ScoredMoves| scored.calculate(&query_at(game, &moves, scored.ply), most);
        scored_plies.par_iter_mut().for_each(calculate);
        scored_plies
    }

    fn decide(&mut self, played: &PlayerGame, scored: ScoredMoves) -> Option<Decision> {
        let mv = played.game.plies[scored.ply].mv;
        let played = scored.encoded.shortlist.place_of(mv)?;
        let key = PositionKey::of(&scored.context.position);
        let (generic, stages) = (scored.log_probs(), scored.stages());
        let sample_weight = self.book.sample_weight(key, mv, generic[played].exp());
        let temperature = scored.temperature();
        let mut offsets = scored.offsets;
        let without_habits = self.stack.blend.scores(&scored.own, &offsets);
        let habits = self.frozen.as_ref().unwrap_or(&self.habits);
        habits.add_to(&mut offsets, &scored.patterns);
        self.learn_habits(&without_habits, &scored.patterns, played, sample_weight);
        Some(Decision {
            ply: scored.ply,
            key,
            encoded: scored.encoded,
            played,
            offsets,
            sample_weight,
            stages,
            temperature,
            generic_found_it: is_first(&generic, played),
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
