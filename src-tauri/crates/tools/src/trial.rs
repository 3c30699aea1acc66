//! What a person's move lost, beside what a model's draw would lose in the same position.

use std::{collections::BTreeMap, ops::Range};

use copychess_chess::Game;
use copychess_games::prelude::*;
use rand::{Rng, seq::IndexedRandom};
use shakmaty::{Chess, Color, Move};

use crate::judge::{self, Judge};

/// In points of winning chances.
const MISTAKE: f32 = 10.0;
const BLUNDER: f32 = 15.0;
const BAND: u16 = 300;
/// The lowest and the highest band begin here, and take in everyone beyond.
const BANDS: Range<u16> = 600..2700;

/// The loss, the mistakes and the blunders.
pub type Errors = [f32; 3];

fn errors(loss: f32) -> Errors {
    [loss, f32::from(loss >= MISTAKE), f32::from(loss >= BLUNDER)]
}

/// The lowest rating of the band that `rating` is in.
pub fn band(rating: u16) -> u16 {
    rating.clamp(BANDS.start, BANDS.end) / BAND * BAND
}

/// That of the two players' mean, on the common scale.
pub fn band_of(game: &Game) -> Option<u16> {
    let [white, black] = Color::ALL.map(|side| game.common_rating(side));
    Some(band(white?.midpoint(black?)))
}

/// The judge must see further than the model does.
pub fn nodes_to_judge(game: &Game) -> u64 {
    match (game.is_over_the_board(), band_of(game)) {
        (true, Some(2700..)) => judge::THOROUGH,
        (true, _) => judge::CAREFUL,
        (false, _) => judge::QUICK,
    }
}

pub struct Trial {
    pub real: Errors,
    /// Moves by their place, each with its errors over its chance of being among these.
    judged: BTreeMap<usize, Errors>,
}

impl Trial {
    /// Judges the move that was `played`, those in `likely`, and one of the rest, drawn by `odds`
    /// to stand for them all. That is far steadier than one plain draw, for little more time.
    pub fn of(
        judge: &mut Judge,
        position: &Chess,
        odds: &[(Move, f32)],
        played: Move,
        likely: &[usize],
        rng: &mut impl Rng,
    ) -> Self {
        let mut errors_of = |mv| errors(judge.loss(position, mv));
        let (certain, rest): (Vec<_>, Vec<_>) =
            (0..odds.len()).partition(|place| likely.contains(place) || odds[*place].0 == played);
        let mut judged =
            BTreeMap::from_iter((certain.into_iter()).map(|at| (at, errors_of(odds[at].0))));
        if let Ok(&drawn) = rest.choose_weighted(rng, |&place| odds[place].1) {
            let (mv, chance) = odds[drawn];
            let weight = rest.iter().map(|&place| odds[place].1).sum::<f32>() / chance;
            judged.insert(drawn, errors_of(mv).map(|error| error * weight));
        }
        Self {
            real: errors_of(played),
            judged,
        }
    }

    /// Of a draw that gives the move at each place this `probability`.
    pub fn expected(&self, probability: impl Fn(usize) -> f32) -> Errors {
        let weighted = |(&place, errors): (_, &Errors)| errors.map(|it| it * probability(place));
        sum(self.judged.iter().map(weighted))
    }
}

pub fn sum(errors: impl Iterator<Item = Errors>) -> Errors {
    errors.fold([0.0; 3], |sum, more| {
        std::array::from_fn(|measure| sum[measure] + more[measure])
    })
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::StdRng};
    use shakmaty::{CastlingMode, Position, fen::Fen};

    use super::*;

    #[test]
    fn the_drawn_move_stands_for_the_rest() {
        // White must take the queen.
        let fen: Fen = "6k1/5ppp/8/3q4/8/8/5PPP/3R2K1 w - - 0 1".parse().unwrap();
        let position: Chess = fen.into_position(CastlingMode::Standard).unwrap();
        let moves = position.legal_moves();
        let capture = *moves.iter().find(|mv| mv.is_capture()).unwrap();
        let odds = |mv: Move| match mv == capture {
            true => 0.75,
            false => 0.25 / (moves.len() - 1) as f32,
        };
        let odds = Vec::from_iter(moves.iter().map(|&mv| (mv, odds(mv))));
        let (judge, rng) = (
            &mut Judge::new(judge::QUICK).unwrap(),
            &mut StdRng::seed_from_u64(1),
        );
        let trial = Trial::of(judge, &position, &odds, capture, &[], rng);
        assert_eq!(trial.real[2], 0.0);
        let [_, _, blunders] = trial.expected(|place| odds[place].1);
        assert!((blunders - 0.25).abs() < 1e-4, "{blunders}");
    }
}
