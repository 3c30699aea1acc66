//! Trying a model on the held-back games, for its likeness card.

use copychess_chess::Game;
use copychess_games::PlayerGame;

use super::{errors, likeness::Trial, study::Decision};
use crate::{calculation::Temperature, opening::Books, scored_moves::query_at, softmax::is_first};

pub struct HeldBack<'a> {
    /// Of the games before these.
    pub books: Books<'static>,
    pub games: &'a [PlayerGame],
    pub decisions: &'a [Vec<Decision>],
    /// The model's before its books, for each game and decision.
    pub log_probs: &'a [Vec<Vec<f32>>],
}

/// A decision that the engine is to judge.
pub type Judged<'a> = (&'a Game, &'a Decision, &'a [f32]);

impl<'a> HeldBack<'a> {
    fn weighed(
        &self,
        decision: &Decision,
        log_probs: &[f32],
        temperature: Option<&Temperature>,
    ) -> Vec<f32> {
        self.books.weigh(
            decision.situation.as_ref(),
            &decision.encoded.shortlist.moves,
            log_probs.to_vec(),
            decision.temperature.stages,
            temperature,
        )
    }

    /// By game.
    pub fn trials(&self) -> Vec<Vec<Trial>> {
        let trial = |(decision, log_probs): (&Decision, &Vec<f32>)| Trial {
            ply: decision.ply,
            model: is_first(&self.weighed(decision, log_probs, None), decision.played),
            generic: decision.generic_found_it,
        };
        let games = self.decisions.iter().zip(self.log_probs);
        games
            .map(|(decisions, log_probs)| decisions.iter().zip(log_probs).map(trial).collect())
            .collect()
    }

    /// Spread evenly over the games.
    pub fn to_judge(&self) -> Vec<Judged<'a>> {
        let mut all = Vec::new();
        for ((played, decisions), log_probs) in
            self.games.iter().zip(self.decisions).zip(self.log_probs)
        {
            let pairs = decisions.iter().zip(log_probs);
            all.extend(pairs.map(|(decision, log_probs)| (&played.game, decision, &log_probs[..])));
        }
        let step = all.len().div_ceil(errors::JUDGED).max(1);
        all.into_iter().step_by(step).collect()
    }

    /// What the player's move lost, and what one drawn as in play does.
    pub fn losses(&self, &(game, decision, log_probs): &Judged<'_>) -> [f32; 2] {
        let (played, moves) = (game.moves(), &decision.encoded.shortlist.moves);
        let query = query_at(game, &played, decision.ply);
        let temperature = (decision.temperature.clone()).with_losses(&query, moves, log_probs);
        let in_play = self.weighed(decision, log_probs, Some(&temperature));
        let odds = Vec::from_iter(moves.iter().copied().zip(in_play.into_iter().map(f32::exp)));
        errors::losses(game, decision.ply, &odds, decision.temperature.stages > 2)
    }
}
