//! Joining the network's policy with the prior's.

/// The weights of the two log-probabilities.
#[derive(Clone, Copy)]
pub struct Blend {
    pub own: f32,
    prior: f32,
}

impl Blend {
    /// Maia-1 never saw masters, so it counts for less above its own ratings.
    pub fn new(rating: u16, has_prior: bool) -> Self {
        if !has_prior {
            return Self {
                own: 1.0,
                prior: 0.0,
            };
        }
        let strength = ((f32::from(rating) - 1900.0) / 700.0).clamp(0.0, 1.0);
        let prior = 0.5 - 0.1 * strength;
        Self {
            own: 1.0 - prior,
            prior,
        }
    }

    /// What is added to the network's share of each move's score.
    pub fn offsets(self, prior: Option<&[f32]>, moves: usize) -> Vec<f32> {
        prior.map_or_else(
            || vec![0.0; moves],
            |prior| prior.iter().map(|log_prob| log_prob * self.prior).collect(),
        )
    }

    pub fn scores(self, own: &[f32], offsets: &[f32]) -> Vec<f32> {
        own.iter()
            .zip(offsets)
            .map(|(own, offset)| own * self.own + offset)
            .collect()
    }
}
