//! Lichess's rules for judging a move and for a game's accuracy.

use copychess_engine::Score;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The win-percent points that an inaccuracy, a mistake and a blunder lose at least.
pub(crate) const INACCURACY: f32 = 5.0;
pub(crate) const MISTAKE: f32 = 10.0;
pub(crate) const BLUNDER: f32 = 15.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Grade {
    /// Not graded, as the player did not choose it.
    Given,
    Brilliant,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    /// Those that a chosen move can get.
    pub(crate) const ALL: [Self; 5] = [
        Self::Brilliant,
        Self::Good,
        Self::Inaccuracy,
        Self::Mistake,
        Self::Blunder,
    ];

    /// Judges a move by the mover's score before and after it.
    pub fn of(before: Score, after: Score) -> Self {
        let by_margin = |centipawns| match centipawns {
            1000.. => Self::Inaccuracy,
            701.. => Self::Mistake,
            _ => Self::Blunder,
        };
        match (before, after) {
            (Score::Centipawns(before), Score::Mated(_)) => by_margin(-before),
            (Score::Mates(_), Score::Centipawns(after)) => by_margin(after),
            _ => match loss(before, after) {
                BLUNDER.. => Self::Blunder,
                MISTAKE.. => Self::Mistake,
                INACCURACY.. => Self::Inaccuracy,
                _ => Self::Good,
            },
        }
    }

    pub fn is_error(self) -> bool {
        self > Self::Good
    }

    /// Whether a move with this grade is a key moment.
    pub(crate) fn is_notable(self) -> bool {
        !matches!(self, Self::Given | Self::Good)
    }

    pub(crate) fn name(self) -> &'static str {
        [
            "Given",
            "Brilliant",
            "Good",
            "Inaccuracy",
            "Mistake",
            "Blunder",
        ][self as usize]
    }
}

/// The win-percent points between the mover's score before and after a move.
pub(crate) fn loss(before: Score, after: Score) -> f32 {
    (before.win_percent() - after.win_percent()).max(0.0)
}

fn move_accuracy(loss: f32) -> f32 {
    (103.166_81 * (-0.043_544_154 * loss).exp() - 2.166_924_7).clamp(0.0, 100.0)
}

/// How much each move counts towards accuracy: more where the game swings.
/// `chances` has White's winning chances in every position, the start included.
pub(crate) fn volatility(chances: &[f32]) -> Vec<f32> {
    let plies = chances.len() - 1;
    let width = (plies / 10).clamp(2, 8);
    let weight = |ply: usize| {
        let window = &chances[(ply + 2).saturating_sub(width)..][..width];
        let mean = window.iter().sum::<f32>() / width as f32;
        let variance = window
            .iter()
            .map(|chance| (chance - mean).powi(2))
            .sum::<f32>()
            / width as f32;
        variance.sqrt().clamp(0.5, 12.0)
    };
    (0..plies).map(weight).collect()
}

/// The accuracy of moves given as `(loss, volatility)`, from 0 to 100.
pub(crate) fn accuracy(moves: impl Iterator<Item = (f32, f32)>) -> Option<f32> {
    let (mut count, mut weighted, mut weights, mut inverses) = (0.0, 0.0, 0.0, 0.0);
    for (loss, weight) in moves {
        let accuracy = move_accuracy(loss);
        count += 1.0;
        weighted += weight * accuracy;
        weights += weight;
        inverses += 1.0 / accuracy.max(1.0);
    }
    (count > 0.0).then(|| (weighted / weights + count / inverses) / 2.0)
}

#[cfg(test)]
mod tests {
    use copychess_engine::Score::{Centipawns, Mated, Mates};

    use super::*;

    #[test]
    fn grades_follow_lichess() {
        for (before, after, grade) in [
            (Centipawns(0), Centipawns(-54), Grade::Good),
            (Centipawns(0), Centipawns(-55), Grade::Inaccuracy),
            (Centipawns(0), Centipawns(-111), Grade::Mistake),
            (Centipawns(0), Centipawns(-169), Grade::Blunder),
            (Centipawns(900), Centipawns(700), Grade::Good),
            (Centipawns(-700), Mated(3), Grade::Blunder),
            (Centipawns(-701), Mated(3), Grade::Mistake),
            (Centipawns(-1000), Mated(3), Grade::Inaccuracy),
            (Mates(2), Centipawns(1000), Grade::Inaccuracy),
            (Mates(2), Centipawns(0), Grade::Blunder),
            (Mates(2), Mated(1), Grade::Blunder),
            (Mates(2), Mates(6), Grade::Good),
            (Mated(6), Mated(1), Grade::Good),
        ] {
            assert_eq!(Grade::of(before, after), grade, "{before} to {after}");
        }
    }

    #[test]
    fn accuracy_averages_the_weighted_and_harmonic_means() {
        // A loss of 20 points scores 41.02: weighted (100 + 3 × 41.02) / 4, harmonic 58.17.
        let found = accuracy([(0.0, 1.0), (20.0, 3.0)].into_iter()).unwrap();
        assert!((found - 56.97).abs() < 0.02, "{found}");
        assert_eq!(accuracy(std::iter::empty()), None);
    }

    #[test]
    fn swings_weigh_more() {
        assert_eq!(volatility(&[50.0, 50.0, 60.0, 0.0]), [0.5, 5.0, 12.0]);
        assert!(volatility(&[50.0]).is_empty());
    }
}
