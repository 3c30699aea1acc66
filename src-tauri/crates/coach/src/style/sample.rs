//! A player's games, measured.

use copychess_engine::{Analyst, Motif};
use copychess_games::PlayerGame;
use shakmaty::Color;

use super::{
    catalogue::{Gauge, TRAITS},
    games::LastChoices,
    moves::Turn,
    tally::Tally,
};
use crate::{
    Cancelled, OnProgress, Phase, TacticRole,
    grading::move_accuracy,
    judge::{Judged, skim},
    replay::Replay,
    workers::share_built_in,
};

/// The quick search sees simple tactics, and gets through a game in a blink.
/// The norms hold for this number only.
const QUICK_NODES: u64 = 600;

/// An error that the quick search saw.
pub(super) struct Slip {
    pub game: usize,
    pub ply: usize,
    pub phase: Phase,
    pub judged: Judged,
    pub tactic: Option<(TacticRole, Motif)>,
}

/// A tally of each trait for each game.
pub struct Sample<'a> {
    pub(super) games: &'a [PlayerGame],
    tallies: Vec<Vec<Tally>>,
    pub(super) searched_games: usize,
    pub(super) slips: Vec<Slip>,
}

impl<'a> Sample<'a> {
    /// Measures all that needs no search. `games` are oldest first.
    pub fn new(games: &'a [PlayerGame]) -> Self {
        let mut choices = LastChoices::default();
        let tallies = games
            .iter()
            .map(|own| measure(&Replay::new(&own.game), own.side, &mut choices));
        Self {
            games,
            tallies: tallies.collect(),
            searched_games: 0,
            slips: Vec::new(),
        }
    }

    /// Adds the traits that need a search, from the `newest` games.
    pub fn search(&mut self, newest: usize, on_progress: OnProgress<'_>) -> Result<(), Cancelled> {
        let indices: Vec<usize> =
            (self.games.len().saturating_sub(newest)..self.games.len()).collect();
        let work = |analyst: &mut Analyst, &index: &usize| {
            search_game(
                analyst,
                &self.games[index],
                index,
                self.tallies[index].clone(),
            )
        };
        for (&index, (tallies, slips)) in
            indices
                .iter()
                .zip(share_built_in(&indices, work, on_progress)?)
        {
            self.tallies[index] = tallies;
            self.slips.extend(slips);
        }
        self.searched_games = indices.len();
        Ok(())
    }

    /// One trait's tally in each game.
    pub fn by_game(&self, index: usize) -> impl Iterator<Item = Tally> + Clone {
        self.tallies.iter().map(move |game| game[index])
    }

    /// Each trait's tally in one game.
    pub(super) fn game(&self, index: usize) -> &[Tally] {
        &self.tallies[index]
    }

    /// Each trait's tally over all the games.
    pub fn totals(&self) -> Vec<Tally> {
        (0..TRAITS.len())
            .map(|index| self.by_game(index).sum())
            .collect()
    }
}

fn measure(replay: &Replay<'_>, side: Color, choices: &mut LastChoices) -> Vec<Tally> {
    let turns: Vec<_> = replay
        .plies_of(side)
        .map(|ply| (ply, Turn::new(replay, ply, replay.moves[ply])))
        .collect();
    let tally = |gauge| match gauge {
        Gauge::Move(gauge) => turns
            .iter()
            .filter_map(|(ply, turn)| Some(Tally::one(gauge(turn)?, *ply)))
            .sum(),
        Gauge::Result(gauge) | Gauge::Clock(gauge) => gauge(replay, side).unwrap_or_default(),
        Gauge::Breadth => choices.changes(replay, side),
        Gauge::Accuracy(_) | Gauge::MissedTactics => Tally::default(),
    };
    TRAITS.iter().map(|known| known.gauge).map(tally).collect()
}

fn search_game(
    analyst: &mut Analyst,
    own: &PlayerGame,
    game: usize,
    mut tallies: Vec<Tally>,
) -> (Vec<Tally>, Vec<Slip>) {
    let replay = Replay::new(&own.game);
    let judged = skim(analyst, &replay, 0..replay.moves.len(), QUICK_NODES);
    let ours: Vec<_> = replay
        .plies_of(own.side)
        .map(|ply| (ply, &judged[ply], judged[ply].main_tactic()))
        .collect();
    for (known, tally) in TRAITS.iter().zip(&mut tallies) {
        let amounts =
            ours.iter()
                .filter_map(|&(ply, judged, tactic)| match (known.gauge, tactic) {
                    (Gauge::Accuracy(phase), _) if replay.phases[ply] == phase => {
                        Some(move_accuracy(judged.loss()) / 100.0)
                    }
                    (Gauge::MissedTactics, Some((TacticRole::Found, _))) => Some(0.0),
                    (Gauge::MissedTactics, Some((TacticRole::Missed, _))) => Some(1.0),
                    _ => None,
                });
        // Their examples are errors, which a longer search must confirm: see `drills`.
        let unplaced = amounts.map(|sum| Tally {
            sum,
            occasions: 1,
            peak: None,
        });
        *tally = unplaced.chain([*tally]).sum();
    }
    let errors = ours
        .into_iter()
        .filter(|(_, judged, _)| judged.grade().is_error());
    let slips = errors.map(|(ply, judged, tactic)| Slip {
        game,
        ply,
        phase: replay.phases[ply],
        judged: judged.clone(),
        tactic,
    });
    (tallies, slips.collect())
}
