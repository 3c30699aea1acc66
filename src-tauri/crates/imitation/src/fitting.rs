//! What the tools need to fit the re-ranker and the sharpness.

use copychess_chess::Game;
use shakmaty::Move;

use crate::{
    Base,
    blend::Blend,
    calculation::Effort,
    moment::{Moment, Setting},
    thought::{Mind, Thought, query_at},
};
pub use crate::{
    calculation::{HIDDEN, INPUTS, Inputs, Reranker, Sharpness},
    softmax::{is_first, log_softmax},
};

/// As `train-base` is given it, for masters from before there were ratings.
const UNRATED: u16 = 2600;

/// A real decision: log-probabilities, each with what more is known of its move.
pub struct Lesson<T> {
    pub log_probs: Vec<f32>,
    pub known: Vec<T>,
    pub played: usize,
}

fn thoughts(game: &Game, wanted: impl Fn(usize, &Moment) -> bool) -> Vec<Thought> {
    let moments = Moment::all(game, Setting::of(game, UNRATED)).take(game.plies.len());
    let mind = Mind {
        network: &Base::embedded().network,
        prior: None,
        blend: Blend::new(0, false),
    };
    let moments = moments
        .enumerate()
        .filter(|(ply, moment)| wanted(*ply, moment));
    mind.recognise(game, moments.collect())
}

fn played(game: &Game, thought: &Thought) -> Option<usize> {
    thought
        .encoded
        .shortlist
        .place_of(game.plies[thought.ply].mv)
}

/// The base's policy and the re-ranker's inputs, at those `plies` at which the mover calculates.
pub fn calculations(game: &Game, plies: impl Fn(usize) -> bool) -> Vec<Lesson<Inputs>> {
    let moves = game.moves();
    let wanted = |ply, moment: &Moment| plies(ply) && Effort::of(moment).stages() > 0;
    let lesson = |thought: Thought| {
        let calculation = thought.search(&query_at(game, &moves, thought.ply), Effort::ANY)?;
        let log_probs = thought.log_probs();
        Some(Lesson {
            known: calculation.inputs(&thought.moment, thought.moves(), &log_probs),
            log_probs,
            played: played(game, &thought)?,
        })
    };
    thoughts(game, wanted)
        .into_iter()
        .filter_map(lesson)
        .collect()
}

/// The whole policy at `ply`, and its [place](Sharpness::place) among the knots of sharpness.
pub fn policy_in_play(game: &Game, ply: usize) -> Option<(Lesson<Move>, f32)> {
    let mut thought = thoughts(game, |at, _| at == ply).pop()?;
    thought.calculate(&query_at(game, &game.moves(), ply), Effort::ANY);
    let rating = thought.moment.setting.ratings[thought.moment.mover()];
    let lesson = Lesson {
        log_probs: thought.log_probs(),
        known: thought.moves().into(),
        played: played(game, &thought)?,
    };
    Some((lesson, Sharpness::place(rating, thought.stages())))
}
