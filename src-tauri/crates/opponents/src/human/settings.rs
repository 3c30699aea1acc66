//! How much a player of a rating calculates, and how much they trust it.

/// How a copied or typical player joins a search with their policy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SearchSettings {
    /// The policy is raised to this power.
    pub sharpness: f32,
    /// The centipawns that make a move e times less likely.
    pub tolerance: f32,
    /// Moves under this share of the first move's probability are not looked at.
    pub least_share: f32,
    /// For a move of ordinary difficulty.
    pub nodes: f32,
    /// The chance, at each move, of proper technique against a beaten opponent.
    pub technique: f32,
}

const fn row(
    rating: u16,
    [sharpness, tolerance, least_share, nodes]: [f32; 4],
) -> (u16, SearchSettings) {
    let settings = SearchSettings {
        sharpness,
        tolerance,
        least_share,
        nodes,
        technique: if rating < 1000 { 0.3 } else { 1.0 },
    };
    (rating, settings)
}

/// Fitted with `copychess-tools errors`, so that each level errs as much as people of that rating do.
const BY_RATING: [(u16, SearchSettings); 7] = [
    row(600, [0.85, 3000.0, 0.01, 1_000.0]),
    row(1200, [0.97, 1100.0, 0.01, 1_500.0]),
    row(1600, [1.0, 480.0, 0.01, 2_000.0]),
    row(2000, [1.0, 165.0, 0.01, 5_500.0]),
    row(2400, [1.0, 70.0, 0.01, 12_000.0]),
    row(2600, [1.1, 42.0, 0.005, 25_000.0]),
    row(SearchSettings::MASTERY, [3.0, 4.0, 0.001, 260_000.0]),
];

/// A player's own model has less doubt to take out than the base has. Fitted likewise.
const OWN_MODEL_TOLERANCE: f32 = 1.5;

const MOST_EFFORT: f32 = 1.7;
const LEAST_EFFORT: f32 = 0.4;
/// Keeps the hardest move of the strongest player under a second.
const MOST_NODES: f32 = 280_000.0;

impl SearchSettings {
    /// The rating from which a player gets all the look-ahead that there is.
    pub const MASTERY: u16 = 2900;

    pub fn at(rating: u16) -> Self {
        let above = BY_RATING.partition_point(|&(row, _)| row < rating);
        let above = above.clamp(1, BY_RATING.len() - 1);
        let ((from, low), (to, high)) = (BY_RATING[above - 1], BY_RATING[above]);
        let way = (f32::from(rating.saturating_sub(from)) / f32::from(to - from)).min(1.0);
        let between =
            |field: fn(&Self) -> f32| field(&low) * (field(&high) / field(&low)).powf(way);
        Self {
            sharpness: between(|settings| settings.sharpness),
            tolerance: between(|settings| settings.tolerance),
            least_share: between(|settings| settings.least_share),
            nodes: between(|settings| settings.nodes),
            technique: between(|settings| settings.technique),
        }
    }

    /// For a model that was trained on the player's own games.
    pub(crate) fn with_own_model(self) -> Self {
        Self {
            tolerance: self.tolerance * OWN_MODEL_TOLERANCE,
            ..self
        }
    }

    /// For a move that takes `difficulty` times the usual thought.
    pub(crate) fn scaled(self, difficulty: f32) -> Self {
        Self {
            nodes: (self.nodes * difficulty.clamp(LEAST_EFFORT, MOST_EFFORT)).min(MOST_NODES),
            ..self
        }
    }
}
