//! What the tools need to fit the re-ranker and the temperature.

use copychess_chess::Game;
use shakmaty::Move;

use crate::{
    Base,
    blend::Blend,
    calculation::SearchBudget,
    position_context::{PositionContext, Setting},
    scored_moves::{PolicyStack, ScoredMoves, query_at},
};
pub use crate::{
    calculation::{HIDDEN, INPUTS, Inputs, InverseTemperatures, Reranker},
    softmax::{is_first, log_softmax},
};

/// As `train-base` is given it, for masters from before there were ratings.
const UNRATED: u16 = 2600;

/// A real decision: log-probabilities, each with what more is known of its move.
pub struct TrainingExample<T> {
    pub log_probs: Vec<f32>,
    pub known: Vec<T>,
    pub played: usize,
}

fn scored_plies(game: &Game, wanted: impl Fn(usize, &PositionContext) -> bool) -> Vec<ScoredMoves> {
    let contexts = PositionContext::all(game, Setting::of(game, UNRATED)).take(game.plies.len());
    let stack = PolicyStack {
        network: &Base::embedded().network,
        prior: None,
        blend: Blend::new(0, false),
    };
    let contexts = contexts
        .enumerate()
        .filter(|(ply, context)| wanted(*ply, context));
    stack.base_policy(game, contexts.collect())
}

fn played(game: &Game, scored: &ScoredMoves) -> Option<usize> {
    scored.encoded.shortlist.place_of(game.plies[scored.ply].mv)
}

/// The base's policy and the re-ranker's inputs, at those `plies` at which the mover calculates.
pub fn calculations(game: &Game, plies: impl Fn(usize) -> bool) -> Vec<TrainingExample<Inputs>> {
    let moves = game.moves();
    let wanted =
        |ply, context: &PositionContext| plies(ply) && SearchBudget::of(context).stages() > 0;
    let example = |scored: ScoredMoves| {
        let search = scored.search(&query_at(game, &moves, scored.ply), SearchBudget::ANY)?;
        let log_probs = scored.log_probs();
        Some(TrainingExample {
            known: search.inputs(&scored.context, scored.moves(), &log_probs),
            log_probs,
            played: played(game, &scored)?,
        })
    };
    scored_plies(game, wanted)
        .into_iter()
        .filter_map(example)
        .collect()
}

/// The whole policy at `ply`, and its [place](InverseTemperatures::place) among the knots of temperature.
pub fn policy_in_play(game: &Game, ply: usize) -> Option<(TrainingExample<Move>, f32)> {
    let mut scored = scored_plies(game, |at, _| at == ply).pop()?;
    scored.calculate(&query_at(game, &game.moves(), ply), SearchBudget::ANY);
    let rating = scored.context.setting.ratings[scored.context.mover()];
    let example = TrainingExample {
        log_probs: scored.log_probs(),
        known: scored.moves().into(),
        played: played(game, &scored)?,
    };
    Some((example, InverseTemperatures::place(rating, scored.stages())))
}
