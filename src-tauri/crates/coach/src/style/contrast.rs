//! A player beside those who beat them.

use std::fmt;

use copychess_games::PlayerGame;
use serde::Serialize;
use shakmaty::Color;
use ts_rs::TS;

use super::{
    TraitReading,
    catalogue::{Metric, TRAITS, TraitInfo},
    games::lead_from,
    norms::FieldNorms,
    sample::Sample,
    tally::Tally,
};
use crate::{diagnosis::ratio, replay::Replay};

/// The fewest wins, and losses, that are worth comparing.
const ENOUGH_GAMES: usize = 10;
/// In standard errors: how far the winners must be from the player, and from those the player beat.
const FROM_PLAYER: f32 = 2.0;
/// So high, because there are many traits to find something in by chance.
const FROM_BEATEN: f32 = 3.2;
const MAX_SHOWN: usize = 6;
/// The last moves of a short game show its result rather than a habit.
const FINISH_PLIES: usize = 6;

#[derive(Clone, Serialize, TS)]
pub struct Contrast {
    pub losses: usize,
    pub wins: usize,
    /// The clearest first; empty if the winners do not stand out.
    pub differences: Vec<TraitDifference>,
}

#[derive(Clone, Serialize, TS)]
pub struct TraitDifference {
    pub about: TraitInfo,
    pub player: TraitReading,
    pub winners: TraitReading,
    pub beaten: TraitReading,
    /// What the winners do more; it follows "they".
    pub habit: &'static str,
}

/// The game up to where one side is winning, as whoever wins checks and invades more.
fn while_level(own: &PlayerGame) -> PlayerGame {
    let replay = Replay::new(&own.game);
    let leads = Color::ALL
        .into_iter()
        .filter_map(|side| lead_from(&replay, side));
    let end = leads
        .min()
        .unwrap_or(replay.moves.len())
        .saturating_sub(FINISH_PLIES);
    PlayerGame {
        game: own.game.beginning(end),
        side: own.side,
    }
}

impl Contrast {
    pub fn of(games: &[PlayerGame], norms: &FieldNorms) -> Option<Self> {
        let level: Vec<PlayerGame> = games.iter().map(while_level).collect();
        let opponents = |won: bool| -> Vec<PlayerGame> {
            let decided = games.iter().zip(&level).filter(|(own, _)| {
                own.game
                    .outcome()
                    .winner()
                    .is_some_and(|winner| (winner != own.side) == won)
            });
            decided
                .map(|(_, own)| PlayerGame {
                    game: own.game.clone(),
                    side: !own.side,
                })
                .collect()
        };
        let (winners, beaten) = (opponents(true), opponents(false));
        if winners.len().min(beaten.len()) < ENOUGH_GAMES {
            return None;
        }
        let samples = [&level, &winners, &beaten].map(|games| Sample::new(games));
        let comparable = TRAITS
            .iter()
            .enumerate()
            .filter(|(_, known)| matches!(known.metric, Metric::Move(_)));
        let differences = comparable.filter_map(|(index, known)| {
            let norm = norms.of(index)?;
            let [player, winners, beaten] = samples
                .each_ref()
                .map(|group| group.by_game(index).sum::<Tally>());
            // Each game has another opponent, so the games may differ by more than one player's do.
            let estimate = |group: usize| {
                let games: Vec<_> = samples[group]
                    .by_game(index)
                    .map(|game| (game.sum, game.occasions as f32))
                    .collect();
                let (mean, variance) = ratio(&games)?;
                Some((
                    mean,
                    variance
                        .sqrt()
                        .max(norm.standard_error([player, winners, beaten][group])),
                ))
            };
            let (theirs, error) = estimate(1)?;
            let gap =
                |group| estimate(group).map(|(mean, other)| (theirs - mean) / error.hypot(other));
            let (from_player, from_beaten) = (gap(0)?, gap(2)?);
            let from_beaten = from_beaten * from_player.signum();
            let difference = TraitDifference {
                about: *known,
                player: TraitReading::of(known, player)?,
                winners: TraitReading::of(known, winners)?,
                beaten: TraitReading::of(known, beaten)?,
                habit: known.habit(from_player > 0.0),
            };
            let stands_out =
                norm.is_stable() && from_player.abs() >= FROM_PLAYER && from_beaten >= FROM_BEATEN;
            stands_out.then_some((from_player.abs().min(from_beaten), difference))
        });
        let mut differences: Vec<_> = differences.collect();
        differences.sort_by(|a, b| b.0.total_cmp(&a.0));
        let differences = differences
            .into_iter()
            .take(MAX_SHOWN)
            .map(|(_, difference)| difference)
            .collect();
        Some(Self {
            losses: winners.len(),
            wins: beaten.len(),
            differences,
        })
    }
}

impl fmt::Display for TraitDifference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [winners, player, beaten] =
            [&self.winners, &self.player, &self.beaten].map(|group| group.with_sample(&self.about));
        write!(
            f,
            "{}: {winners} for the winners, against {player}, and {beaten} for the beaten.",
            self.about.name
        )
    }
}

impl fmt::Display for Contrast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for difference in &self.differences {
            writeln!(
                f,
                "{difference} That goes with losing, and need not cause it."
            )?;
        }
        Ok(())
    }
}
