//! The policy of one kind of player.

use std::{ops::RangeInclusive, sync::Arc};

use copychess_chess::{Game, Policy, PositionKey};
use copychess_engine::Query;
use shakmaty::{Chess, Color, Move, Position};

use crate::{
    Base, Maia, PlayerModel, Precedent, Sample, Score,
    blend::Blend,
    calculation::{SearchBudget, Temperature},
    network::Network,
    personal::{book::Book, habits::Habits, persona::Persona},
    position_context::{DEFAULT_RATING, PositionContext, Setting},
    scored_moves::{PolicyStack, ScoredMoves, query_at},
};

pub const GENERIC_RATINGS: RangeInclusive<u16> = 600..=2600;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveProbability {
    pub mv: Move,
    pub probability: f32,
}

impl MoveProbability {
    /// Likeliest first.
    pub(crate) fn ranked(moves: &[Move], log_probs: Vec<f32>) -> Vec<Self> {
        let entry = |(&mv, log_prob): (&Move, f32)| Self {
            mv,
            probability: log_prob.exp(),
        };
        let mut policy: Vec<_> = moves.iter().zip(log_probs).map(entry).collect();
        policy.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        policy
    }
}

/// Predicts moves. It reads the clocks and time control from the game.
pub struct Imitator {
    network: Arc<Network>,
    /// None to take each side for the player that the game's tags describe.
    persona: Option<Persona>,
    priors: Vec<Maia>,
    max_budget: SearchBudget,
    habits: Option<Habits>,
    book: Book,
}

impl Imitator {
    /// Whoever the tags of each game describe.
    pub fn by_tags(base: &Base) -> Self {
        Self {
            network: base.network.clone(),
            persona: None,
            priors: Vec::new(),
            max_budget: SearchBudget::ANY,
            habits: None,
            book: Book::default(),
        }
    }

    /// A typical player of a rating on the common scale.
    pub fn generic(rating: u16) -> Self {
        Self::as_persona(Persona::generic(rating))
    }

    /// The same with no calculation.
    pub fn generic_by_pattern(rating: u16) -> Self {
        Self::generic(rating).by_pattern()
    }

    pub(crate) fn as_persona(persona: Persona) -> Self {
        Self {
            persona: Some(persona),
            ..Self::by_tags(Base::embedded())
        }
    }

    /// A model plays without the prior that it was tuned with, only a little less like its player.
    pub fn of(model: &PlayerModel, prior: Option<Maia>) -> Self {
        Self {
            network: model
                .network()
                .map_or_else(|| Base::embedded().network.clone(), Arc::new),
            persona: Some(model.persona()),
            priors: prior.into_iter().collect(),
            max_budget: SearchBudget::ANY,
            habits: model.habits(),
            book: Book::of(model.games()),
        }
    }

    /// Blends in, for each move, the one of `priors` that is nearest the mover's rating.
    pub fn with_priors(self, priors: Vec<Maia>) -> Self {
        Self { priors, ..self }
    }

    /// The same player with no calculation, however strong or slow: what comes to mind at once.
    pub fn by_pattern(self) -> Self {
        Self {
            max_budget: SearchBudget::NONE,
            ..self
        }
    }

    /// Every legal move after `so_far`, likeliest first.
    pub fn policy(&self, so_far: &Game) -> Vec<MoveProbability> {
        let mut answers = self.answer(so_far, |ply, _| ply == so_far.plies.len());
        answers.pop().map(|(_, policy)| policy).unwrap_or_default()
    }

    /// The same, sharpened so that a draw from it errs as much as the person does. `query` is for
    /// the end of `so_far`, and its time or its flag cuts the calculation short.
    pub fn policy_in_play(&self, so_far: &Game, query: &Query<'_>) -> Vec<MoveProbability> {
        let scored = self
            .base_policy(so_far, |ply, _| ply == so_far.plies.len())
            .pop();
        scored.map_or_else(Vec::new, |mut scored| {
            scored.calculate(query, self.max_budget);
            self.personalise(&scored, &scored.temperature())
        })
    }

    /// The player's own games in which they made `mv` in `position`, if there are any.
    pub fn precedent(&self, position: &Chess, mv: Move) -> Option<Precedent> {
        self.book.precedent(PositionKey::of(position), mv)
    }

    /// The policy before each ply of one side, or of both, from what was known then.
    pub fn policy_by_ply(
        &self,
        game: &Game,
        side: Option<Color>,
    ) -> Vec<(usize, Vec<MoveProbability>)> {
        self.answer(game, |ply, mover| {
            ply < game.plies.len() && side.is_none_or(|side| side == mover)
        })
    }

    pub fn score(&self, game: &Game, sample: Sample) -> Score {
        let answers = self.answer(game, |ply, mover| sample.has(game, ply, mover));
        let score =
            |(ply, policy): (usize, Vec<MoveProbability>)| Score::of(&policy, game.plies[ply].mv);
        answers.into_iter().map(score).sum()
    }

    fn answer(
        &self,
        game: &Game,
        wanted: impl Fn(usize, Color) -> bool,
    ) -> Vec<(usize, Vec<MoveProbability>)> {
        let moves = game.moves();
        let answer = |mut scored: ScoredMoves| {
            scored.calculate(&query_at(game, &moves, scored.ply), self.max_budget);
            (scored.ply, self.personalise(&scored, &Temperature::NONE))
        };
        self.base_policy(game, wanted)
            .into_iter()
            .map(answer)
            .collect()
    }

    /// In the order of their plies.
    fn base_policy(&self, game: &Game, wanted: impl Fn(usize, Color) -> bool) -> Vec<ScoredMoves> {
        let contexts: Box<dyn Iterator<Item = PositionContext>> = match self.persona {
            Some(persona) => Box::new(persona.contexts(game)),
            None => Box::new(PositionContext::all(
                game,
                Setting::of(game, DEFAULT_RATING),
            )),
        };
        let asked = contexts
            .enumerate()
            .filter(|(ply, context)| wanted(*ply, context.mover()));
        let (white, black): (Vec<_>, Vec<_>) = asked
            .filter(|(_, context)| !context.position.legal_moves().is_empty())
            .partition(|(_, context)| context.mover().is_white());

        let mut scored_plies = Vec::new();
        for contexts in [white, black] {
            let Some(rating) = contexts
                .first()
                .map(|(_, context)| context.setting.ratings[context.mover()])
            else {
                continue;
            };
            let prior = Maia::nearest(&self.priors, rating);
            let stack = PolicyStack {
                network: &self.network,
                prior,
                blend: Blend::new(rating, prior.is_some()),
            };
            scored_plies.extend(stack.base_policy(game, contexts));
        }
        scored_plies.sort_by_cached_key(|scored| scored.ply);
        scored_plies
    }

    /// Adds the person. The book comes last, so that no `temperature` bends their own proportions.
    fn personalise(&self, scored: &ScoredMoves, temperature: &Temperature) -> Vec<MoveProbability> {
        let mut scores = scored.log_probs();
        if let Some(habits) = &self.habits {
            habits.add_to(&mut scores, &scored.patterns);
        }
        let mut log_probs = temperature.apply(&scores);
        let key = PositionKey::of(&scored.context.position);
        self.book.adjust(key, scored.moves(), &mut log_probs);
        MoveProbability::ranked(scored.moves(), log_probs)
    }
}

impl Policy for Imitator {
    fn policy(&self, so_far: &Game) -> Vec<(Move, f32)> {
        let entries = Imitator::policy(self, so_far).into_iter();
        entries.map(|it| (it.mv, it.probability)).collect()
    }

    /// In one batch, which is quicker.
    fn odds_of_moves(&self, game: &Game) -> Vec<f32> {
        let played = |(ply, odds): (usize, Vec<MoveProbability>)| {
            let found = odds.iter().find(|it| it.mv == game.plies[ply].mv);
            found.map_or(0.0, |it| it.probability)
        };
        let by_ply = self.policy_by_ply(game, None);
        by_ply.into_iter().map(played).collect()
    }
}
