//! A model that is ready at once: the player's books, and the habits of their openings.

use copychess_games::PlayerGame;

use super::{
    habits::Habits,
    persona::{Persona, typical_rating},
    study::{Calculations, Study},
    training::{TrainError, newest_within, usable},
};
use crate::{
    Base, PlayerModel, calculation::SearchBudget, model::Weights, network::packing::Packed,
    scored_moves::PolicyStack,
};

/// Most of what habits add to a prediction, they add in these first plies.
const PLIES: usize = 30;
/// Keeps it within a second.
const MAX_DECISIONS: usize = 3_000;

/// It has no tuning, prior or likeness card: [`train`](crate::train) adds those. `games` are oldest first.
pub fn draft(player: String, games: Vec<PlayerGame>) -> Result<PlayerModel, TrainError> {
    let games = usable(games)?;
    let rating = typical_rating(&games);
    let weights = Weights {
        tuning: None,
        habits: Packed::of_change(opening_habits(&games, rating).0),
    };
    let persona = Persona::of(&games, rating);
    Ok(PlayerModel::new(
        player, persona, games, None, None, weights,
    ))
}

pub(crate) fn opening_habits(games: &[PlayerGame], rating: u16) -> Habits {
    let opening = |PlayerGame { game, side }: &PlayerGame| PlayerGame {
        game: game.beginning(PLIES.min(game.plies.len())),
        side: *side,
    };
    let newest = &games[games.len().saturating_sub(MAX_DECISIONS)..];
    let openings = Vec::from_iter(newest.iter().map(opening));
    let studied = &openings[openings.len() - newest_within(&openings, MAX_DECISIONS)..];
    let mut study = Study::new(PolicyStack::of(&Base::embedded().network), rating);
    study.add(
        &Vec::from_iter(studied.iter().map(|played| (played, SearchBudget::NONE))),
        &mut Calculations::new(),
    );
    study.habits
}
