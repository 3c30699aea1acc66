//! One decision as anyone of the mover's rating sees it: by pattern, and then by calculation.

use copychess_chess::Game;
use copychess_engine::{Limit, Query};
use shakmaty::Move;

use crate::{
    Prior,
    blend::Blend,
    calculation::{Calculation, Effort, Reranker, Sharpening},
    features::Patterns,
    moment::Moment,
    network::{Encoded, Network},
    softmax::log_softmax,
};

/// All its lists are in the order of the shortlist.
pub(crate) struct Thought {
    pub ply: usize,
    pub moment: Moment,
    pub encoded: Encoded,
    pub patterns: Vec<Patterns>,
    /// The network's log-probabilities.
    pub own: Vec<f32>,
    /// What the prior and the calculation add to its share of each score.
    pub offsets: Vec<f32>,
    pub calculation: Option<Calculation>,
    blend: Blend,
}

/// Who is asked.
#[derive(Clone, Copy)]
pub(crate) struct Mind<'a> {
    pub network: &'a Network,
    pub prior: Option<&'a Prior>,
    pub blend: Blend,
}

impl Mind<'_> {
    /// By pattern alone. `moments` are of `game`, each with its ply.
    pub fn recognise(self, game: &Game, moments: Vec<(usize, Moment)>) -> Vec<Thought> {
        let (encoded, patterns): (Vec<_>, Vec<_>) = moments
            .iter()
            .map(|(_, moment)| self.network.encode(moment))
            .unzip();
        let own = self.network.log_probs(&encoded.iter().collect::<Vec<_>>());
        let priors = self.prior.map(|prior| {
            let plies = moments
                .iter()
                .zip(&encoded)
                .map(|((ply, _), encoded)| (*ply, &encoded.shortlist.moves[..]));
            prior.log_probs(game, &plies.collect::<Vec<_>>())
        });
        let mut priors = priors.into_iter().flatten();
        let parts = moments.into_iter().zip(encoded).zip(patterns).zip(own);
        parts
            .map(|((((ply, moment), encoded), patterns), own)| Thought {
                ply,
                moment,
                encoded,
                patterns,
                offsets: self.blend.offsets(priors.next().as_deref(), own.len()),
                own,
                calculation: None,
                blend: self.blend,
            })
            .collect()
    }
}

/// A query for the position before `ply`, with no limit of its own.
pub(crate) fn query_at<'a>(game: &'a Game, moves: &'a [Move], ply: usize) -> Query<'a> {
    Query::new(&game.start, &moves[..ply], Limit::NONE)
}

impl Thought {
    pub fn moves(&self) -> &[Move] {
        &self.encoded.shortlist.moves
    }

    pub fn log_probs(&self) -> Vec<f32> {
        log_softmax(self.blend.scores(&self.own, &self.offsets))
    }

    /// What the engine finds with the effort that the mover would make, or with `most`.
    pub fn search(&self, query: &Query<'_>, most: Effort) -> Option<Calculation> {
        let effort = Effort::of(&self.moment).at_most(most);
        Calculation::run(query, effort, self.moves(), &self.log_probs())
    }

    pub fn calculate(&mut self, query: &Query<'_>, most: Effort) {
        self.calculation = self.search(query, most);
        if let Some(calculation) = &self.calculation {
            let inputs = calculation.inputs(&self.moment, self.moves(), &self.log_probs());
            for (offset, inputs) in self.offsets.iter_mut().zip(&inputs) {
                *offset += Reranker::embedded().forward(inputs).1;
            }
        }
    }

    pub fn stages(&self) -> usize {
        self.calculation.as_ref().map_or(0, Calculation::stages)
    }

    pub fn sharpening(&self) -> Sharpening {
        let rating = self.moment.setting.ratings[self.moment.mover()];
        Sharpening::of(rating, self.calculation.as_ref())
    }
}
