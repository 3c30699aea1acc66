//! How much a player calculates: more the stronger they are, and the more time they have.

use copychess_engine::Limit;

use crate::position_context::PositionContext;

pub const STAGES: usize = 4;
/// The level from which each stage is reached. Zero is a player of 2200 with six seconds a move.
const LEVELS: [f32; STAGES] = [0.0, 1.2, 2.3, 3.3];
/// From this level, each of the next `MAX_EXTRA_DEPTH` takes the last stage so many plies deeper, and
/// the one before it half as many.
const EXTRA_DEPTH_FROM: f32 = 4.5;
const MAX_EXTRA_DEPTH: f32 = 3.0;
const PLIES_A_LEVEL: f32 = 2.0;
/// Keeps a move under a second.
const MAX_NODES: u64 = 550_000;
/// Masters know so many plies by heart, and spend nothing more on them than others do.
const KNOWN_PLIES: f32 = 12.0;
/// The moves that each stage keeps, its depth, and the nodes at which it gives up on that depth.
const PLANS: [(usize, u8, u64); STAGES] = [
    (64, 1, 2_000),
    (10, 4, 6_000),
    (7, 6, 15_000),
    (5, 9, 50_000),
];

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct SearchBudget(f32);

impl SearchBudget {
    pub const NONE: Self = Self(-1.0);
    /// A look at every move, which costs about as much as the base network does.
    pub const SHALLOW: Self = Self(LEVELS[0]);
    /// Every stage, but no deeper than an ordinary tournament player goes.
    pub const ORDINARY: Self = Self(EXTRA_DEPTH_FROM);
    pub const ANY: Self = Self(f32::INFINITY);

    pub(crate) fn of(context: &PositionContext) -> Self {
        let rating = f32::from(context.setting.ratings[context.mover()]);
        let budget =
            Self((rating - 2200.0) / 300.0 + 0.8 * (context.seconds_a_move() / 6.0).log2());
        budget.at_most(if f32::from(context.ply) < KNOWN_PLIES {
            Self::ORDINARY
        } else {
            Self::ANY
        })
    }

    pub fn at_most(self, most: Self) -> Self {
        Self(self.0.min(most.0))
    }

    /// How far it is beyond an ordinary tournament player's, in levels.
    fn extra_depth(self) -> f32 {
        (self.0 - EXTRA_DEPTH_FROM).clamp(0.0, MAX_EXTRA_DEPTH)
    }

    pub fn stages(self) -> usize {
        LEVELS.partition_point(|&level| level <= self.0)
    }

    /// For each stage, how many moves it keeps and how far it searches them.
    pub(super) fn plans(self) -> impl Iterator<Item = (usize, Limit)> {
        let extra = (self.extra_depth() * PLIES_A_LEVEL) as u8;
        // The deeper sifting lets the last stage spend its nodes on fewer moves.
        let sifted = usize::from(extra / 2).min(2);
        let changes = [(0, 0), (0, 0), (extra / 2, 0), (extra, sifted)];
        let plans = PLANS.into_iter().zip(changes).take(self.stages());
        plans.map(|((moves, depth, nodes), (extra, sifted))| {
            let mut limit = Limit::depth(depth + extra);
            limit.nodes = Some(MAX_NODES.min(nodes << extra));
            (moves - sifted, limit)
        })
    }
}
