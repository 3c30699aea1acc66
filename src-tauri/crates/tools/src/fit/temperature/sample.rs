//! Real decisions of every rating and pace, judged by Stockfish.

use std::{collections::BTreeMap, ops::Range, path::PathBuf};

use anyhow::Result;
use copychess_chess::Game;
use copychess_games::{Speed, prelude::*};
use copychess_imitation::fitting::{Temperature, TemperatureWeights, decisions_in_play};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use rayon::prelude::*;

use crate::{
    data::games,
    judge::{self, Judge},
    trial::{Errors, Trial, band, band_of, nodes_to_judge},
};

/// Each game gives so many plies in a row, which share the judge's searches.
const RUN: usize = 6;
const FIRST_PLY: usize = 10;
/// Lichess's ratings meant something else before.
const FIRST_YEAR_ONLINE: u16 = 2018;
const GAMES_OVER_THE_BOARD: usize = 600;
const GAMES_ONLINE: usize = 500;
const GAMES_FOR_ONE_JUDGE: usize = 40;

/// The speed of a game online, or None over the board, and a band of ratings.
pub type Group = (Option<Speed>, u16);

pub struct Decision {
    pub group: Group,
    pub temperature: Temperature,
    log_probs: Vec<f32>,
    pub trial: Trial,
}

impl Decision {
    pub fn errors_in_play(&self, weights: &TemperatureWeights) -> Errors {
        let log_probs = self.temperature.apply(weights, &self.log_probs);
        self.trial.expected(|place| log_probs[place].exp())
    }

    pub fn errors_of_a_plain_draw(&self) -> Errors {
        self.trial.expected(|place| self.log_probs[place].exp())
    }
}

fn group(game: &Game) -> Option<Group> {
    let speed = match game.is_over_the_board() {
        true => None,
        false if game.date().is_some_and(|it| it.year < FIRST_YEAR_ONLINE) => return None,
        false => Some(game.time_control()?.speed()),
    };
    Some((speed, band_of(game)?))
}

fn decisions(
    game: &Game,
    plies: Range<usize>,
    judge: &mut Judge,
    rng: &mut StdRng,
) -> Vec<Decision> {
    let mut decisions = Vec::new();
    for (ply, example, temperature) in decisions_in_play(game, plies) {
        let Some((speed, _)) = group(game) else { break };
        let probabilities = example.log_probs.iter().map(|it| it.exp());
        let odds = Vec::from_iter(example.known.into_iter().zip(probabilities));
        // Whatever the fit finds, most of the odds fall on these two.
        let loss = |place: usize| temperature.losses.get(place).copied().unwrap_or(0.0);
        let likely = [0.0, 20.0].map(|penalty| {
            let score = |&place: &usize| example.log_probs[place] - penalty * loss(place);
            let places = 0..odds.len();
            places
                .max_by(|a, b| score(a).total_cmp(&score(b)))
                .unwrap_or(0)
        });
        let position = game.beginning(ply).final_position();
        decisions.push(Decision {
            group: (speed, band(temperature.rating)),
            trial: Trial::of(judge, &position, &odds, game.plies[ply].mv, &likely, rng),
            temperature,
            log_probs: example.log_probs,
        });
    }
    decisions
}

/// From the first games of each group in `files`.
pub fn of(files: &[PathBuf]) -> Result<Vec<Decision>> {
    let mut chosen = BTreeMap::<_, Vec<_>>::new();
    let rng = &mut StdRng::seed_from_u64(1);
    for file in files {
        for game in games(file)? {
            // A long game is the likelier to reach this, so every ply has the same chance.
            let first = FIRST_PLY + RUN * rng.random_range(0..25);
            let Some(group) = group(&game).filter(|_| first < game.plies.len()) else {
                continue;
            };
            let nodes = nodes_to_judge(&game);
            let wanted = match nodes {
                // The very best see further than the judge, who would count depth as error.
                judge::THOROUGH => 0,
                judge::CAREFUL => GAMES_OVER_THE_BOARD,
                _ => GAMES_ONLINE,
            };
            let games = chosen.entry((nodes, group)).or_default();
            if games.len() < wanted {
                games.push((game, first));
            }
        }
    }
    let parts = chosen.iter().flat_map(|((nodes, _), games)| {
        (games.chunks(GAMES_FOR_ONE_JUDGE)).map(move |part| (*nodes, part))
    });
    let parts = Vec::from_iter(parts).into_par_iter().enumerate();
    let parts = parts.with_max_len(1).map(|(index, (nodes, games))| {
        let (mut judge, mut rng) = (Judge::new(nodes)?, StdRng::seed_from_u64(index as u64));
        let of_game = |(game, first): &(Game, usize)| {
            decisions(game, *first..first + RUN, &mut judge, &mut rng)
        };
        let decisions: Vec<_> = games.iter().flat_map(of_game).collect();
        judge.finish().map(|()| decisions)
    });
    let parts: Result<Vec<_>> = parts.collect();
    Ok(parts?.into_iter().flatten().collect())
}
