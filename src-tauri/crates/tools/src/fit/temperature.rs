//! Fits the powers at which a draw from the policy loses as much as the real move, by Stockfish.

use std::{
    ops::{Range, RangeInclusive},
    path::Path,
};

use anyhow::{Result, ensure};
use copychess_chess::Game;
use copychess_imitation::fitting::{InverseTemperatures, log_softmax, policy_in_play};
use rand::{
    SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, SliceRandom},
};
use rayon::prelude::*;

use crate::{
    data::games,
    judge::{self, Judge},
};

/// Each file, its positions, and the judge's nodes. The judge must see further than the model does.
const SOURCES: [(&str, usize, u64); 2] = [
    ("levels.pgn", 12_000, judge::QUICK),
    ("tournaments.pgn", 2_400, judge::CAREFUL),
];
/// Besides the likeliest move, this many others are drawn to stand for the rest.
const DRAWS: usize = 2;
const POWERS: Range<f32> = 1.0..3.0;
/// By rating and stage. Equal losses alone leave a typical 1700 hardly stronger than a 1400 in a
/// match, and a 2000 than a 1700.
const LADDER_BOUNDS: [(u16, usize, RangeInclusive<f32>); 3] = [
    (1500, 0, 1.0..=1.2),
    (1900, 0, 1.6..=3.0),
    (2000, 1, 1.9..=3.0),
];

struct Trial {
    place: f32,
    log_probs: Vec<f32>,
    real_loss: f32,
    /// Moves by their place, each with its loss over its chance of being among these.
    judged: Vec<(usize, f32)>,
}

impl Trial {
    fn of(game: &Game, ply: usize, judge: &mut Judge) -> Option<Self> {
        let (example, place) = policy_in_play(game, ply)?;
        let (position, rng) = (
            game.beginning(ply).final_position(),
            &mut StdRng::seed_from_u64(game.plies.len() as u64 * 1000 + ply as u64),
        );
        let mut loss = |at: usize| judge.loss(&position, example.known[at]);
        let mut places: Vec<_> = (0..example.known.len()).collect();
        places.sort_by(|&a, &b| example.log_probs[b].total_cmp(&example.log_probs[a]));
        let (&first, rest) = places.split_first()?;
        let probability = |at: &usize| example.log_probs[*at].exp();
        let (mut judged, share): (_, f32) = (
            vec![(first, loss(first))],
            rest.iter().map(probability).sum(),
        );
        for _ in 0..DRAWS {
            if let Ok(at) = rest.choose_weighted(rng, probability) {
                judged.push((*at, loss(*at) * share / probability(at) / DRAWS as f32));
            }
        }
        Some(Self {
            place,
            real_loss: loss(example.played),
            log_probs: example.log_probs,
            judged,
        })
    }

    fn excess(&self, power: f32) -> f32 {
        let log_probs = log_softmax(self.log_probs.iter().map(|it| it * power).collect());
        let expected = self
            .judged
            .iter()
            .map(|&(at, loss)| log_probs[at].exp() * loss);
        expected.sum::<f32>() - self.real_loss
    }
}

pub fn fit(split: &Path) -> Result<Vec<u8>> {
    let mut trials = Vec::new();
    for (file, count, nodes) in SOURCES {
        let games = games(&split.join(file))?;
        let mut moves: Vec<_> = games
            .iter()
            .flat_map(|game| (0..game.plies.len()).map(move |ply| (game, ply)))
            .collect();
        moves.shuffle(&mut StdRng::seed_from_u64(1));
        moves.truncate(count);
        let of_part = |part: &[(&Game, usize)]| -> Result<Vec<_>> {
            let mut judge = Judge::new(nodes)?;
            let trials = part
                .iter()
                .filter_map(|&(game, ply)| Trial::of(game, ply, &mut judge))
                .collect();
            judge.finish().map(|()| trials)
        };
        let parts: Result<Vec<_>> = moves.par_chunks(300).map(of_part).collect();
        trials.extend(parts?.into_iter().flatten());
    }
    let mut powers = [1.0; InverseTemperatures::KNOTS];
    for (knot, power) in powers.iter_mut().enumerate() {
        let weight = |trial: &Trial| (1.0 - (trial.place - knot as f32).abs()).max(0.0);
        let near: Vec<_> = trials.iter().filter(|trial| weight(trial) > 0.0).collect();
        ensure!(near.len() > 100, "too few positions at knot {knot}");
        let sum = |of: &dyn Fn(&Trial) -> f32| {
            near.iter()
                .map(|trial| weight(trial) * of(trial))
                .sum::<f32>()
        };
        let excess = |power| sum(&|trial| trial.excess(power)) / sum(&|trial| trial.real_loss);
        let mut range = POWERS;
        for _ in 0..12 {
            *power = range.start.midpoint(range.end);
            *(if excess(*power) > 0.0 {
                &mut range.start
            } else {
                &mut range.end
            }) = *power;
        }
        println!(
            "knot {knot}: {} positions, a plain draw loses {:.2} times as much, power {power:.2}",
            near.len(),
            1.0 + excess(1.0)
        );
    }
    for (rating, stage, bounds) in LADDER_BOUNDS {
        let power = &mut powers[InverseTemperatures::place(rating, stage) as usize];
        *power = power.clamp(*bounds.start(), *bounds.end());
    }
    Ok(InverseTemperatures(powers).to_bytes())
}
