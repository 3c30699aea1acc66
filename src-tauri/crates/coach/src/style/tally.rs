//! Every trait is a mean over its occasions, so that games can be added up.

use std::iter::Sum;

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub sum: f32,
    pub occasions: u32,
    /// In one game, the highest amount and the first ply that had it.
    pub(super) peak: Option<(f32, usize)>,
}

impl Tally {
    pub(super) fn one(amount: f32, ply: usize) -> Self {
        Self {
            sum: amount,
            occasions: 1,
            peak: (amount > 0.0).then_some((amount, ply)),
        }
    }

    pub fn mean(self) -> Option<f32> {
        (self.occasions > 0).then(|| self.sum / self.occasions as f32)
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |all, next| Self {
            sum: all.sum + next.sum,
            occasions: all.occasions + next.occasions,
            peak: all
                .peak
                .into_iter()
                .chain(next.peak)
                .reduce(|first, later| if later.0 > first.0 { later } else { first }),
        })
    }
}
