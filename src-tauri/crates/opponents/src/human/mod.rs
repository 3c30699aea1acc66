//! Choosing as a person does: from the repertoire, or among the moves that come to mind.

mod settings;

use std::time::Duration;

use copychess_chess::Game;
use copychess_engine::{Limit, Query, Score, analyse_afresh, best_with_bonus, material};
use copychess_imitation::Imitator;
use rand::{Rng, RngExt, seq::IndexedRandom};
use rand_distr::Exp1;
use shakmaty::{Chess, Move, Position};

pub use self::settings::SearchSettings;

/// Leaving the repertoire counts as this many games.
const NOVELTY: f32 = 0.5;
/// Enough to mate with a rook.
const TECHNIQUE_NODES: u64 = 20_000;

/// A move that the player has made here, in their own proportions. The better they know the
/// position, the likelier it is that they do not think afresh.
pub fn from_repertoire(imitator: &Imitator, so_far: &Game, rng: &mut impl Rng) -> Option<Move> {
    let position = so_far.final_position();
    let played = imitator.repertoire(&position);
    let games: f32 = played.iter().map(|(_, games)| games).sum();
    let (mv, _) = *played.choose_weighted(rng, |(_, games)| *games).ok()?;
    (rng.random::<f32>() < games / (games + NOVELTY) && position.is_legal(mv)).then_some(mv)
}

/// Draws a move from the policy, each lowered by what a search finds that the move gives away.
pub fn think(
    imitator: &Imitator,
    settings: SearchSettings,
    so_far: &Game,
    time: Option<Duration>,
    rng: &mut impl Rng,
) -> Option<Move> {
    let moves = so_far.moves();
    let query = |nodes| Query {
        start: &so_far.start,
        moves: &moves,
        limit: Limit::nodes(nodes).within(time),
        lines: 1,
    };
    let nodes = settings.nodes as u64;
    let best = || {
        Some(
            analyse_afresh(&query(nodes.max(TECHNIQUE_NODES)))
                .first()?
                .moves[0],
        )
    };
    let has_technique = rng.random::<f32>() < settings.technique;
    if has_technique && is_mopping_up(&so_far.final_position()) {
        return best();
    }

    let policy = imitator.policy(so_far);
    let least = policy.first()?.probability * settings.least_share;
    // With Gumbel noise, the highest of some scores is a draw from their softmax.
    let bonuses: Vec<_> = policy
        .iter()
        .take_while(|entry| entry.probability >= least)
        .map(|entry| {
            let noise = -rng.sample::<f32, _>(Exp1).ln();
            let logit = settings.sharpness * entry.probability.ln() + noise;
            (entry.mv, settings.tolerance * logit)
        })
        .collect();
    if let [(only, _)] = bonuses[..] {
        return Some(only);
    }
    let line = best_with_bonus(&query(nodes), &bonuses)?;
    match line.score {
        // A preference among mating moves could put the mate off for ever.
        Score::Mates(2..) if has_technique => best(),
        _ => Some(line.moves[0]),
    }
}

/// Far ahead of an opponent who has next to nothing. People have a method here, and the policy has none.
fn is_mopping_up(position: &Chess) -> bool {
    let board = position.board();
    let lead = material::balance(board, position.turn());
    match (position.them() & !board.pawns() & !board.kings()).count() {
        0 => lead >= 4,
        1 => lead >= 10,
        _ => false,
    }
}
