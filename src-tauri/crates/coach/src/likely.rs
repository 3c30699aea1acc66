//! How a person's likeliest moves turn out.

use copychess_chess::Game;
use copychess_engine::{Engine, Score};
use shakmaty::Move;

use crate::judge::Evaluation;

/// How many of a person's likeliest moves are searched, at most.
const WEIGHED: usize = 5;
/// Moves less likely than this are not searched.
const UNLIKELY: f32 = 0.04;

/// A move that a person may well choose, and how it turns out for them.
pub(crate) struct Likely {
    pub mv: Move,
    pub probability: f32,
    pub score: Score,
}

/// Searches the likeliest of `policy`, which is for the end of `so_far`.
pub(crate) fn weigh(
    engine: &mut Engine,
    so_far: &Game,
    policy: &[(Move, f32)],
    nodes: u64,
) -> Vec<Likely> {
    let played: Vec<Move> = so_far.moves();
    let likely = policy
        .iter()
        .take(WEIGHED)
        .filter(|&&(_, probability)| probability >= UNLIKELY);
    let weighed = likely.map(|&(mv, probability)| {
        let reply = Evaluation::of(
            engine,
            &so_far.start,
            &[played.as_slice(), &[mv]].concat(),
            nodes,
        );
        Likely {
            mv,
            probability,
            score: -reply.score,
        }
    });
    weighed.collect()
}
