//! Which games a model learns from, now and when more are added.

use std::collections::HashMap;

use copychess_games::{GameFilter, PlayerGame};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Whose moves a model learns from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum RivalSubject {
    #[default]
    Player,
    /// Those who beat the player, in the games that they won.
    Nemesis,
    /// The same, with other games of the most frequent winners.
    DeepNemesis,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct RivalRecipe {
    pub subject: RivalSubject,
    pub filter: GameFilter,
}

impl RivalRecipe {
    /// For the formats that held none. In a nemesis's games one loser comes up more often than any
    /// of those whom it copies, and in one player's games nobody can.
    pub(super) fn inferred_from(games: &[PlayerGame]) -> Self {
        let (mut copied, mut losers) = (HashMap::new(), HashMap::new());
        for PlayerGame { game, side } in games {
            *copied.entry(game.player(*side)).or_insert(0) += 1;
            if game.outcome().winner() == Some(*side) && game.player(!*side) != "?" {
                *losers.entry(game.player(!*side)).or_insert(0) += 1;
            }
        }
        let subject = match losers.values().max() > copied.values().max() {
            true => RivalSubject::Nemesis,
            false => RivalSubject::Player,
        };
        Self {
            subject,
            ..Self::default()
        }
    }
}
