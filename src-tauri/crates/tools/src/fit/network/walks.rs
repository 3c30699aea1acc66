//! Positions like those at the ends of a search's lines: short walks away from real games.

use copychess_chess::Game;
use copychess_engine::material::{after, exchange};
use rand::{Rng, RngExt, seq::IndexedRandom};
use shakmaty::{Chess, Move, Position};

use super::{sample::Sample, teacher::Teacher};

/// Before this ply, games repeat each other.
const FIRST_PLY: usize = 6;
/// A search tries moves that lose material too.
const CARELESS: f64 = 0.07;
const TRADES: f64 = 0.25;
/// Past this value, positions are kept less and less often.
const LOPSIDED: i32 = 700;

pub fn add_samples(game: &Game, teacher: &mut Teacher, rng: &mut impl Rng, to: &mut Vec<Sample>) {
    if game.start != Chess::default() {
        return;
    }
    for (mut position, _) in game.positions().skip(FIRST_PLY) {
        // Games are given up before most endings, and searches are not.
        let steps = match position.board().occupied().count() {
            ..=9 => 16,
            10..=16 => 8,
            _ => 4,
        };
        for _ in 0..steps {
            let moves = position.legal_moves();
            if moves.is_empty() || position.is_insufficient_material() {
                break;
            }
            let forcing = moves
                .iter()
                .filter(|mv| mv.is_capture() || mv.is_promotion());
            let best = forcing.map(|&mv| (exchange(&position, mv), mv));
            let best = best.max_by_key(|&(gain, _)| gain);
            let mv = match best {
                Some((1.., mv)) => mv,
                _ => {
                    if !position.is_check() {
                        let value = teacher.value(&position);
                        if rng.random_range(0..=value.abs()) <= LOPSIDED {
                            to.push(Sample::new(position.board(), position.turn(), value));
                        }
                    }
                    match best {
                        Some((0, mv)) if rng.random_bool(TRADES) => mv,
                        _ => plausible(&position, &moves, rng),
                    }
                }
            };
            position = after(&position, mv);
        }
    }
}

/// Mostly a move that does not give away the man moved.
fn plausible(position: &Chess, moves: &[Move], rng: &mut impl Rng) -> Move {
    loop {
        if let Some(&mv) = moves.choose(rng)
            && (exchange(position, mv) >= 0 || rng.random_bool(CARELESS))
        {
            return mv;
        }
    }
}
