//! One decision as anyone of the mover's rating sees it: by pattern, and then by calculation.

use copychess_chess::Game;
use copychess_engine::{Limit, Query};
use shakmaty::Move;

use crate::{
    Maia,
    blend::Blend,
    calculation::{Calculation, CandidateSearch, Reranker, SearchBudget, Temperature},
    features::Patterns,
    network::{Encoded, Network},
    position_context::PositionContext,
    softmax::log_softmax,
};

/// All its lists are in the order of the shortlist.
pub(crate) struct ScoredMoves {
    pub ply: usize,
    pub context: PositionContext,
    pub encoded: Encoded,
    pub patterns: Vec<Patterns>,
    /// The network's log-probabilities.
    pub own: Vec<f32>,
    /// What the prior and the calculation add to its share of each score.
    pub offsets: Vec<f32>,
    pub calculation: Calculation,
    blend: Blend,
}

/// Who is asked.
#[derive(Clone, Copy)]
pub(crate) struct PolicyStack<'a> {
    pub network: &'a Network,
    pub prior: Option<&'a Maia>,
    pub blend: Blend,
}

impl<'a> PolicyStack<'a> {
    /// With no prior.
    pub fn of(network: &'a Network) -> Self {
        Self {
            network,
            prior: None,
            blend: Blend::new(0, false),
        }
    }

    /// By pattern alone. `contexts` are of `game`, each with its ply.
    pub fn base_policy(
        self,
        game: &Game,
        contexts: Vec<(usize, PositionContext)>,
    ) -> Vec<ScoredMoves> {
        let (encoded, patterns): (Vec<_>, Vec<_>) = contexts
            .iter()
            .map(|(_, context)| Encoded::new(&self.network.patterns, context))
            .unzip();
        let own = self.network.log_probs(&encoded.iter().collect::<Vec<_>>());
        let priors = self.prior.map(|prior| {
            let plies = contexts
                .iter()
                .zip(&encoded)
                .map(|((ply, _), encoded)| (*ply, &encoded.shortlist.moves[..]));
            prior.log_probs(game, &plies.collect::<Vec<_>>())
        });
        let mut priors = priors.into_iter().flatten();
        let parts = contexts.into_iter().zip(encoded).zip(patterns).zip(own);
        parts
            .map(|((((ply, context), encoded), patterns), own)| ScoredMoves {
                ply,
                context,
                encoded,
                patterns,
                offsets: self.blend.offsets(priors.next().as_deref(), own.len()),
                own,
                calculation: Calculation::default(),
                blend: self.blend,
            })
            .collect()
    }
}

/// A query for the position before `ply`, with no limit of its own.
pub(crate) fn query_at<'a>(game: &'a Game, moves: &'a [Move], ply: usize) -> Query<'a> {
    Query::new(&game.start, &moves[..ply], Limit::NONE)
}

impl ScoredMoves {
    pub fn moves(&self) -> &[Move] {
        &self.encoded.shortlist.moves
    }

    pub fn log_probs(&self) -> Vec<f32> {
        log_softmax(self.blend.scores(&self.own, &self.offsets))
    }

    /// What the engine finds with the budget that the mover would have, or with `most`.
    pub fn search(&self, query: &Query<'_>, most: SearchBudget) -> Option<CandidateSearch> {
        let budget = SearchBudget::of(&self.context).at_most(most);
        CandidateSearch::run(query, budget, self.moves(), &self.log_probs())
    }

    pub fn calculate(&mut self, query: &Query<'_>, most: SearchBudget) {
        if let Some(search) = self.search(query, most) {
            let inputs = search.inputs(&self.context, self.moves(), &self.log_probs());
            let correction = |inputs| Reranker::embedded().forward(inputs).1;
            self.apply(Calculation {
                stages: search.stages(),
                corrections: inputs.iter().map(correction).collect(),
                losses: search.losses(),
            });
        }
    }

    pub fn apply(&mut self, calculation: Calculation) {
        for (offset, correction) in self.offsets.iter_mut().zip(&calculation.corrections) {
            *offset += correction;
        }
        self.calculation = calculation;
    }

    pub fn temperature(&self) -> Temperature {
        Temperature::of(&self.context, &self.calculation)
    }

    /// The same, with the losses that play needs. `query` is for this position.
    pub fn temperature_in_play(&self, query: &Query<'_>) -> Temperature {
        (self.temperature()).with_losses(query, self.moves(), &self.log_probs())
    }
}
