//! The policy of one kind of player.

use std::{ops::RangeInclusive, sync::Arc};

use copychess_chess::{Game, Policy, PositionKey};
use copychess_engine::Query;
use copychess_games::{Rating, TimeControl};
use shakmaty::{Chess, Color, Move, Position};

use crate::{
    Base, Maia, PlayerModel, Precedent, Sample, Score,
    blend::Blend,
    calculation::{SearchBudget, Temperature, log_probs_at},
    network::Network,
    opening::{Books, Situation},
    personal::{habits::Habits, persona::Persona},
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
    books: Option<Books<'static>>,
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
            books: Some(Books::of(&[])),
        }
    }

    /// A typical player of a rating on the common scale.
    pub fn generic(rating: u16) -> Self {
        Self::as_persona(Persona::generic(rating))
    }

    /// A typical player among those of the rating's own pool, such as over the board.
    pub fn typical(rating: Rating) -> Self {
        Self::as_persona(Persona::typical(rating))
    }

    /// A generic player by the base network alone.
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
            books: Some(Books::of(model.games())),
        }
    }

    /// The same player, who plays a game without a clock as if at `control`.
    pub fn usually_at(self, control: TimeControl) -> Self {
        Self {
            persona: self.persona.map(|persona| persona.usually_at(control)),
            ..self
        }
    }

    /// Blends in, for each move, the one of `priors` that is nearest the mover's rating.
    pub fn with_priors(self, priors: Vec<Maia>) -> Self {
        Self { priors, ..self }
    }

    /// The same player with no calculation, however strong or slow: what comes to mind at once.
    /// A person keeps their openings, and for anyone else that leaves the network alone.
    pub fn by_pattern(self) -> Self {
        Self {
            max_budget: SearchBudget::NONE,
            books: self.books.filter(|books| !books.own.is_empty()),
            ..self
        }
    }

    /// The same player with neither the crowd's openings nor their own.
    pub fn without_books(self) -> Self {
        Self {
            books: None,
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
            self.calculate(&mut scored, query);
            self.personalise(&scored, Some(&scored.temperature_in_play(query)))
        })
    }

    /// The player's own games in which they made `mv` in `position`, if there are any.
    pub fn precedent(&self, position: &Chess, mv: Move) -> Option<Precedent> {
        self.books
            .as_ref()?
            .own
            .precedent(PositionKey::of(position), mv)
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
            let query = query_at(game, &moves, scored.ply);
            self.calculate(&mut scored, &query);
            (scored.ply, self.personalise(&scored, None))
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

    fn calculate(&self, scored: &mut ScoredMoves, query: &Query<'_>) {
        let most = (self.books.as_ref()).map_or(self.max_budget, |books| {
            books.budget(&scored.context, self.max_budget)
        });
        scored.calculate(query, most);
    }

    /// Adds the person's habits, and then the books.
    fn personalise(
        &self,
        scored: &ScoredMoves,
        temperature: Option<&Temperature>,
    ) -> Vec<MoveProbability> {
        let mut scores = scored.log_probs();
        if let Some(habits) = &self.habits {
            habits.add_to(&mut scores, &scored.patterns);
        }
        let log_probs = match &self.books {
            Some(books) => books.weigh(
                Situation::of(&scored.context).as_ref(),
                scored.moves(),
                scores,
                scored.calculation.stages,
                temperature,
            ),
            None => log_probs_at(temperature, &scores),
        };
        MoveProbability::ranked(scored.moves(), log_probs)
    }
}

impl Policy for Imitator {
    fn policy(&self, so_far: &Game) -> Vec<(Move, f32)> {
        let entries = Imitator::policy(self, so_far).into_iter();
        entries.map(|it| (it.mv, it.probability)).collect()
    }

    fn policy_in_play(&self, so_far: &Game) -> Vec<(Move, f32)> {
        let moves = so_far.moves();
        let entries =
            Imitator::policy_in_play(self, so_far, &query_at(so_far, &moves, moves.len()));
        entries.iter().map(|it| (it.mv, it.probability)).collect()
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
