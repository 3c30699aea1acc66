//! How well real moves were predicted, by us or by Maia-1 alone.

use copychess_chess::Game;
use shakmaty::{Color, Move, Position};

use crate::{
    Maia, MoveProbability,
    position_context::{DEFAULT_RATING, Setting},
};

/// Which of a game's moves are scored. Those that were given never are.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    pub side: Option<Color>,
    pub from_ply: usize,
}

impl Sample {
    pub fn of(side: Color) -> Self {
        Self {
            side: Some(side),
            from_ply: 0,
        }
    }

    pub(crate) fn has(self, game: &Game, ply: usize, mover: Color) -> bool {
        (self.from_ply.max(game.given_plies())..game.plies.len()).contains(&ply)
            && self.side.is_none_or(|side| side == mover)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub positions: usize,
    /// Positions in which the move played was strictly the likeliest.
    pub hits: usize,
    /// The summed negative logarithms of the played moves' probabilities.
    pub loss: f64,
}

impl Score {
    pub(crate) fn of(policy: &[MoveProbability], played: Move) -> Self {
        let played = policy.iter().find(|entry| entry.mv == played);
        let played = played.map_or(0.0, |entry| entry.probability);
        let as_likely = policy.iter().filter(|entry| entry.probability >= played);
        Self {
            positions: 1,
            hits: usize::from(as_likely.count() == 1),
            loss: -f64::from(played.max(1e-9).ln()),
        }
    }

    /// Maia-1 alone: for each side, the one of `priors` that is nearest its rating.
    pub fn of_priors(priors: &[Maia], game: &Game, sample: Sample) -> Self {
        let ratings = Setting::of(game, DEFAULT_RATING).ratings;
        let of_side = |side| {
            let positions = game.positions().map(|(position, _)| position).enumerate();
            let own =
                positions.filter(|(ply, at)| at.turn() == side && sample.has(game, *ply, side));
            let legal: Vec<_> = own
                .map(|(ply, at)| (ply, at.legal_moves().to_vec()))
                .collect();
            let plies: Vec<_> = legal
                .iter()
                .map(|(ply, moves)| (*ply, &moves[..]))
                .collect();
            let log_probs = Maia::nearest(priors, ratings[side])?.log_probs(game, &plies);
            let score = |(&(ply, moves), log_probs): (&(usize, _), _)| {
                Self::of(
                    &MoveProbability::ranked(moves, log_probs),
                    game.plies[ply].mv,
                )
            };
            Some(plies.iter().zip(log_probs).map(score).sum::<Self>())
        };
        Color::ALL.into_iter().filter_map(of_side).sum()
    }
}

impl std::iter::Sum for Score {
    fn sum<I: Iterator<Item = Self>>(scores: I) -> Self {
        scores.fold(Self::default(), |a, b| Self {
            positions: a.positions + b.positions,
            hits: a.hits + b.hits,
            loss: a.loss + b.loss,
        })
    }
}
