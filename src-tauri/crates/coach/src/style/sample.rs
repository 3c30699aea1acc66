//! A player's games, measured.

use copychess_engine::{Engine, budget};
use copychess_games::PlayerGame;
use shakmaty::Color;

use super::{
    catalogue::{Metric, TRAITS},
    games::LastChoices,
    moves::Turn,
    norms::Field,
    tally::Tally,
};
use crate::{
    Cancelled, OnProgress, TacticRole, grading::MISTAKE, judge::skim, replay::Replay,
    workers::par_map_built_in,
};

/// How far from even the winning chances of an undecided position can be.
const UNDECIDED: f32 = 35.0;

/// A tally of each trait for each game.
pub struct Sample<'a> {
    pub(super) games: &'a [PlayerGame],
    tallies: Vec<Vec<Tally>>,
    pub(super) searched_games: usize,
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
        }
    }

    /// Adds the traits that need a search, from the `newest` games.
    pub fn search(&mut self, newest: usize, on_progress: OnProgress<'_>) -> Result<(), Cancelled> {
        let indices: Vec<usize> =
            (self.games.len().saturating_sub(newest)..self.games.len()).collect();
        let work = |engine: &mut Engine, &index: &usize| {
            search_game(engine, &self.games[index], self.tallies[index].clone())
        };
        for (&index, tallies) in indices
            .iter()
            .zip(par_map_built_in(&indices, work, on_progress)?)
        {
            self.tallies[index] = tallies;
        }
        self.searched_games = indices.len();
        Ok(())
    }

    /// One trait's tally in each game.
    pub fn by_game(&self, index: usize) -> impl Iterator<Item = Tally> + Clone {
        self.tallies.iter().map(move |game| game[index])
    }

    /// Each trait's tally over all the games.
    pub fn totals(&self) -> Vec<Tally> {
        (0..TRAITS.len())
            .map(|index| self.by_game(index).sum())
            .collect()
    }
}

/// For each trait of single moves, how far `games` lie from what is typical at 1500.
pub(crate) fn habits_shown(games: &[PlayerGame]) -> Vec<f32> {
    let totals = Sample::new(games).totals();
    let of_moves =
        (0..TRAITS.len()).filter(|&index| matches!(TRAITS[index].metric, Metric::Move(_)));
    let surprise = |index| {
        let norm = Field::Blitz.norms().of(index)?;
        norm.surprise(totals[index], norm.at_1500)
    };
    of_moves
        .map(|index| surprise(index).unwrap_or(0.0).asinh())
        .collect()
}

fn measure(replay: &Replay<'_>, side: Color, choices: &mut LastChoices) -> Vec<Tally> {
    let turns: Vec<_> = replay
        .plies_of(side)
        .map(|ply| (ply, Turn::new(replay, ply, replay.moves[ply])))
        .collect();
    let tally = |metric| match metric {
        Metric::Move(metric) => turns
            .iter()
            .filter_map(|(ply, turn)| Some(Tally::one(metric(turn)?, *ply)))
            .sum(),
        Metric::Result(metric) | Metric::Clock(metric) => metric(replay, side).unwrap_or_default(),
        Metric::Breadth => choices.changes(replay, side),
        Metric::Accuracy(_) | Metric::MissedTactics => Tally::default(),
    };
    TRAITS.iter().map(|known| known.metric).map(tally).collect()
}

fn search_game(engine: &mut Engine, own: &PlayerGame, mut tallies: Vec<Tally>) -> Vec<Tally> {
    let replay = Replay::new(&own.game);
    let mut judged = skim(engine, &replay, 0..replay.moves.len(), budget::SKIM);
    for ply in replay.plies_of(own.side) {
        let judged = &mut judged[ply];
        // In a decided position, nearly any move is as good as the best.
        if (judged.best.score.win_percent() - 50.0).abs() > UNDECIDED && judged.loss() < MISTAKE {
            continue;
        }
        // The quick search also sees mistakes that are none.
        if judged.loss() >= MISTAKE {
            *judged = skim(engine, &replay, ply..ply + 1, budget::PROBE).remove(0);
        }
        let (phase, erred) = (replay.phases[ply], judged.loss() >= MISTAKE);
        let tactic = judged
            .main_tactic()
            .filter(|&(role, _)| erred || role == TacticRole::Found);
        for (known, tally) in TRAITS.iter().zip(&mut tallies) {
            let counts = match (known.metric, tactic) {
                (Metric::Accuracy(within), _) if within == phase => !erred,
                (Metric::MissedTactics, Some((TacticRole::Found | TacticRole::Missed, _))) => erred,
                _ => continue,
            };
            // They get no peak, as so short a search is no ground for an example.
            tally.sum += f32::from(counts);
            tally.occasions += 1;
        }
    }
    tallies
}
