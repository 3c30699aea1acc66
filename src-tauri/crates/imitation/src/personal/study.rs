//! The first stage of training: every position of the player's is put to the base network, the
//! prior and the engine, and their habits are learned along the way.

use copychess_chess::PositionKey;
use copychess_games::PlayerGame;
use rayon::prelude::*;

use super::{book::Book, habits::Habits};
use crate::{
    calculation::{Effort, Sharpening},
    features::{FIRST_RARE, Patterns},
    moment::{Moment, Setting},
    network::{Encoded, shortlist::PatternLearner},
    softmax::is_first,
    thought::{Mind, Thought, query_at},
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
    /// How much it counts, by [`Book::novelty`].
    pub novelty: f32,
    /// Of calculation.
    pub stages: usize,
    pub sharpening: Sharpening,
    pub generic_found_it: bool,
}

pub struct Study<'a> {
    mind: Mind<'a>,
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

/// The moments at which the player chose a move, each with its ply.
pub fn own_moments(
    PlayerGame { game, side }: &PlayerGame,
    rating: u16,
) -> impl Iterator<Item = (usize, Moment)> {
    let moments = Moment::all(game, Setting::of(game, rating)).take(game.plies.len());
    let chosen = moments.enumerate().skip(game.given_plies());
    chosen.filter(|(_, moment)| moment.mover() == *side)
}

impl<'a> Study<'a> {
    pub fn new(mind: Mind<'a>, rating: u16) -> Self {
        Self {
            mind,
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
    /// never sees a score that already knows the move. Each game has the most effort it is worth.
    pub fn add(&mut self, games: &[(&PlayerGame, Effort)]) {
        let thoughts: Vec<_> = games
            .par_iter()
            .map(|&(played, most)| self.think(played, most))
            .collect();
        for ((played, _), thoughts) in games.iter().zip(thoughts) {
            let decide = |thought| self.decide(played, thought);
            let decisions = thoughts.into_iter().filter_map(decide).collect();
            self.book.add(played, self.decisions.len(), 1.0);
            self.decisions.push(decisions);
        }
    }

    fn think(&self, played: &PlayerGame, most: Effort) -> Vec<Thought> {
        let (game, moves) = (&played.game, played.game.moves());
        let mut thoughts = self
            .mind
            .recognise(game, own_moments(played, self.rating).collect());
        let calculate =
            |thought: &mut Thought| thought.calculate(&query_at(game, &moves, thought.ply), most);
        thoughts.par_iter_mut().for_each(calculate);
        thoughts
    }

    fn decide(&mut self, played: &PlayerGame, thought: Thought) -> Option<Decision> {
        let mv = played.game.plies[thought.ply].mv;
        let played = thought.encoded.shortlist.place_of(mv)?;
        let key = PositionKey::of(&thought.moment.position);
        let (generic, stages) = (thought.log_probs(), thought.stages());
        let novelty = self.book.novelty(key, mv, generic[played].exp());
        let sharpening = thought.sharpening();
        let mut offsets = thought.offsets;
        let without_habits = self.mind.blend.scores(&thought.own, &offsets);
        let habits = self.frozen.as_ref().unwrap_or(&self.habits);
        habits.add_to(&mut offsets, &thought.patterns);
        self.learn_habits(&without_habits, &thought.patterns, played, novelty);
        Some(Decision {
            ply: thought.ply,
            key,
            encoded: thought.encoded,
            played,
            offsets,
            novelty,
            stages,
            sharpening,
            generic_found_it: is_first(&generic, played),
        })
    }

    fn learn_habits(&mut self, scores: &[f32], patterns: &[Patterns], played: usize, novelty: f32) {
        // A pattern that tells one move from all others can move far; a general one fires too often for that.
        let rates = std::array::from_fn(|pattern| match pattern {
            0 => 0.1 * novelty,
            1..FIRST_RARE => 0.022 * novelty,
            FIRST_RARE => 0.11 * novelty,
            // These are of the opening alone, and carry a repertoire to its other move orders.
            _ => 0.35,
        });
        self.learner
            .learn(&mut self.habits.0, scores, patterns, played, &rates);
    }
}
