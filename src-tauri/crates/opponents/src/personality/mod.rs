//! Three characters on one tree search.

mod mcts;
mod threat;

use copychess_chess::Game;
use copychess_engine::Query;
use copychess_imitation::MoveProbability;
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};
use shakmaty::Move;
use ts_rs::TS;

use crate::technique;

const PRODIGY_WHIM: f64 = 0.1;
const OLD_RELIABLE_OVERSIGHT: f64 = 0.5;
/// Lets the search reach a move that the network rules out.
const MIN_PRIOR: f32 = 0.004;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Personality {
    SteadyEddie,
    Prodigy,
    OldReliable,
}

impl Personality {
    pub const ALL: [Self; 3] = [Self::SteadyEddie, Self::Prodigy, Self::OldReliable];

    /// The name on the command line.
    pub fn key(self) -> &'static str {
        match self {
            Self::SteadyEddie => "steady-eddie",
            Self::Prodigy => "prodigy",
            Self::OldReliable => "old-reliable",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::SteadyEddie => "Steady Eddie",
            Self::Prodigy => "The Prodigy",
            Self::OldReliable => "Old Reliable",
        }
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::SteadyEddie => "Always plays the move that he trusts most",
            Self::Prodigy => "Looks twice as hard, and now and then follows a whim",
            Self::OldReliable => "For learners: overlooks half of your big threats",
        }
    }

    /// On the common scale, by matches.
    pub fn rating(self) -> u16 {
        match self {
            Self::SteadyEddie => 2250,
            Self::Prodigy => 2150,
            Self::OldReliable => 1050,
        }
    }

    /// The rating at which the base network orders the moves.
    pub(crate) fn taste(self) -> u16 {
        match self {
            Self::SteadyEddie => 2100,
            Self::Prodigy => 2200,
            Self::OldReliable => 1000,
        }
    }

    fn simulations(self) -> u32 {
        match self {
            Self::SteadyEddie => 400,
            Self::Prodigy => 800,
            Self::OldReliable => 150,
        }
    }

    pub(crate) fn choose(
        self,
        so_far: &Game,
        query: &Query<'_>,
        policy: &[MoveProbability],
        rng: &mut impl Rng,
    ) -> Option<Move> {
        let position = so_far.final_position();
        if technique::is_mopping_up(&position) {
            return technique::best_move(query);
        }
        let prior = |entry: &MoveProbability| (entry.mv, entry.probability + MIN_PRIOR);
        let mut priors: Vec<_> = policy.iter().map(prior).collect();
        if self == Self::OldReliable
            && rng.random_bool(OLD_RELIABLE_OVERSIGHT)
            && let Some(ignoring) = threat::moves_that_ignore(query)
        {
            priors.retain(|(mv, _)| ignoring.contains(mv));
        }
        let visited = mcts::visits(so_far, priors, self.simulations());
        let place = usize::from(self == Self::Prodigy && rng.random_bool(PRODIGY_WHIM));
        visited.get(place).or(visited.first()).map(|&(mv, _)| mv)
    }
}

#[cfg(test)]
mod tests {
    use copychess_imitation::Imitator;

    use super::*;

    #[test]
    fn each_simulation_visits_one_move_of_the_root() {
        let game = Game::default();
        let policy = Imitator::generic(1500).policy(&game);
        let visits = Personality::ALL.map(|personality| {
            let priors = policy.iter().map(|entry| (entry.mv, entry.probability));
            let visited = mcts::visits(&game, priors.collect(), personality.simulations());
            assert!(visited.is_sorted_by(|a, b| a.1 >= b.1));
            visited.iter().map(|(_, visits)| visits).sum::<u32>()
        });
        assert_eq!(visits, [400, 800, 150]);
    }
}
