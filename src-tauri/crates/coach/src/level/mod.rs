//! Skill level from the moves alone.

mod features;
mod ngram;
mod scale;

use std::fmt;

use copychess_chess::{BothSides, Game, Policy};
use copychess_games::{RatingPool, RatingScale, prelude::*};
use serde::{Deserialize, Serialize};
use shakmaty::Color;
use ts_rs::TS;

pub use self::{
    features::GameFeatures,
    ngram::{Entry, Ngrams, ORDER, START, STEPS_PER_NAT, VOCABULARY, Word, gram_key, words},
    scale::{BoardLine, Scale},
};
use self::{
    features::is_classical_over_the_board,
    scale::{SCALES, SHORT, ngram_fits, softmax},
};
use crate::{NamedMove, notation::counted};

/// How many skill levels there are.
pub const LEVELS: usize = 7;
/// A level reaches from above one bound up to the next. The outer two only serve to give a rating.
pub const BOUNDS: [u16; LEVELS + 1] = [700, 1000, 1400, 1600, 1800, 2000, 2250, 2600];
/// Later plies are not looked at by the board method, which was fitted on no more.
pub const LONGEST: usize = 100;
/// N-grams take each move for fresh evidence, and would be far too sure; this tempers their odds.
const NGRAM_TEMPERATURE: f32 = 8.0;
/// The standard deviations either side of a mean that hold four cases in five.
const FOUR_IN_FIVE: f32 = 1.3;
/// With fewer moves than this, one side's level is not worth telling.
const ENOUGH_MOVES: usize = 8;

/// An estimate of playing strength, on Lichess's scale.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct SkillLevel {
    /// The likeliest level, from 1 to 7.
    pub level: usize,
    pub rating: u16,
    /// The ratings between which the truth lies four times in five.
    pub range: (u16, u16),
    /// For a classical game over the board: the rating and the range on FIDE's scale.
    pub fide: Option<[u16; 3]>,
    /// The probability of each level.
    pub odds: Vec<f32>,
    /// How many plies it rests on. With none, it says nothing of the game.
    pub plies: usize,
}

impl SkillLevel {
    /// How far into a game [`SkillLevel::by_board`] looks.
    pub const BOARD_PLIES: usize = LONGEST;

    /// From the probability of each level, taking ratings to be even within a level.
    fn from_odds(odds: [f32; LEVELS], plies: usize) -> Self {
        let quantile = |mut share: f32| {
            let mut level = 0;
            while level < LEVELS - 1 && share > odds[level] {
                share -= odds[level];
                level += 1;
            }
            let rating = f32::from(BOUNDS[level])
                + f32::from(BOUNDS[level + 1] - BOUNDS[level]) * share / odds[level];
            10 * (rating / 10.0).round() as u16
        };
        let likeliest = (0..LEVELS)
            .max_by(|&a, &b| odds[a].total_cmp(&odds[b]))
            .unwrap_or(0);
        Self {
            level: likeliest + 1,
            rating: quantile(0.5),
            range: (quantile(0.1), quantile(0.9)),
            fide: None,
            odds: odds.to_vec(),
            plies,
        }
    }

    fn over_the_board(line: BoardLine, strength: f32, plies: usize) -> Self {
        let middle = line.intercept + line.slope * strength;
        // The logistic curve that is nearest the normal distribution's.
        let below = |level: usize| match level {
            0 => 0.0,
            LEVELS => 1.0,
            _ => 1.0 / (1.0 + (1.7 * (middle - f32::from(BOUNDS[level])) / line.spread).exp()),
        };
        let tens = |rating: f32| 10 * (rating / 10.0).round() as u16;
        let ratings @ [rating, low, high] =
            [0.0, -1.0, 1.0].map(|side| tens(middle + side * FOUR_IN_FIVE * line.spread));
        let fide = RatingPool::new(RatingScale::Fide, None);
        Self {
            rating,
            range: (low, high),
            fide: Some(ratings.map(|rating| tens(fide.equivalent(rating).value.into()))),
            ..Self::from_odds(
                std::array::from_fn(|level| below(level + 1) - below(level)),
                plies,
            )
        }
    }

    /// The level whose n-grams are least surprised by the first `plies` plies.
    pub fn by_ngrams(game: &Game, plies: usize) -> Self {
        let is_over_the_board = is_classical_over_the_board(game);
        let most = if is_over_the_board { LONGEST } else { plies };
        let game = game.beginning(plies.min(most));
        let (words, given) = (words(&game), game.given_plies());
        let totals =
            Ngrams::embedded().map(|ngrams| ngrams.surprisals(&words).skip(given).sum::<f32>());
        let counted = game.plies.len() - given;
        if !is_over_the_board {
            return Self::from_odds(
                softmax(totals.map(|total| -total / NGRAM_TEMPERATURE)),
                counted,
            );
        }
        let scale = &SCALES[1][usize::from(game.plies.len() > SHORT)];
        let strength = scale.ngram_strength(&ngram_fits(totals));
        Self::over_the_board(scale.ngrams_over_the_board, strength, counted)
    }

    /// The level by the base network, the errors, the habits and the n-grams together.
    /// `typical` gives the policy of a rating, by pattern alone.
    pub fn by_board<P: Policy>(game: &Game, plies: usize, typical: impl Fn(u16) -> P) -> Self {
        GameFeatures::of(&game.beginning(plies), typical).level(plies, &Color::ALL)
    }

    /// The three moves that this level's n-grams expect after the first `plies` plies.
    pub fn expected_moves(&self, game: &Game, plies: usize) -> Vec<(NamedMove, f32)> {
        let game = game.beginning(plies);
        let position = game.final_position();
        let odds =
            Ngrams::embedded()[self.level.clamp(1, LEVELS) - 1].predict(&words(&game), &position);
        odds.into_iter()
            .take(3)
            .map(|(mv, probability)| (NamedMove::new(&position, mv), probability))
            .collect()
    }
}

impl fmt::Display for SkillLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some([rating, low, high]) = self.fide {
            return write!(f, "about {rating} FIDE (likely {low} to {high})");
        }
        write!(
            f,
            "about {} on Lichess (likely {} to {})",
            self.rating, self.range.0, self.range.1
        )
    }
}

/// The level that each side's own moves in one game suggest; missing in a very short game.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct PlayedLike(pub BothSides<Option<SkillLevel>>);

impl PlayedLike {
    /// `typical` is as for [`SkillLevel::by_board`].
    pub fn of<P: Policy>(game: &Game, typical: impl Fn(u16) -> P) -> Self {
        let chosen = (game.plies.len().min(LONGEST)).saturating_sub(game.given_plies());
        let is_fide_rated = game.rating_scale() == RatingScale::Fide
            && Color::ALL.iter().any(|&side| game.rating(side).is_some());
        let is_tournament = game.is_over_the_board() || is_fide_rated;
        // One tournament game leaves a range of some 700 points, which says nothing.
        let features =
            (chosen >= 2 * ENOUGH_MOVES && !is_tournament).then(|| GameFeatures::of(game, typical));
        Self(BothSides::new(|side| {
            features
                .as_ref()
                .map(|features| features.level(LONGEST, &[side]))
        }))
    }
}

impl fmt::Display for PlayedLike {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, level) in ["White", "Black"].into_iter().zip(self.0.both()) {
            if let Some(level) = level {
                writeln!(
                    f,
                    "{name} played like {level}, over {}.",
                    counted(level.plies, "move")
                )?;
            }
        }
        Ok(())
    }
}
