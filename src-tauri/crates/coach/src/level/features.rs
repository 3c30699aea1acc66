//! What the board method knows about some moves, as a row of numbers.

use copychess_chess::{Game, Ply, Policy, Tags};
use copychess_engine::{Engine, budget};
use copychess_games::{PlayerGame, Speed, prelude::*};
use shakmaty::{Color, Position};

use super::{
    LEVELS, LONGEST, SkillLevel,
    ngram::{Ngrams, words},
    scale::{SCALES, SHORT, ngram_fits},
};
use crate::{
    grading::{INACCURACY, MISTAKE},
    judge::skim,
    replay::Replay,
    style::habits_shown,
};

/// The base network is asked what a player of each of these ratings would do.
const PROBES: [u16; 2] = [1000, 2300];
/// About the mean log-probability of a move played.
const USUAL_LIKELIHOOD: f32 = -1.5;
/// Below this log-probability, a strong player would hardly think of the move.
const ODD_LIKELIHOOD: f32 = -4.0;
/// About the share of moves that are the quick search's own choice.
const USUALLY_BEST: f32 = 0.35;
const OPENING_PLIES: usize = 16;
/// Rates are drawn towards zero as if this many more moves had had none.
const SHRINKING_MOVES: f32 = 8.0;

struct PlyFeatures {
    mover: Color,
    surprisals: [f32; LEVELS],
    /// The base network's log-probability of the move, at each probe.
    likelihoods: [f32; 2],
    is_best: bool,
    loss: f32,
    chances: f32,
}

/// A game's moves, measured once for any length and side.
pub struct GameFeatures {
    game: Game,
    plies: Vec<PlyFeatures>,
    is_over_the_board: bool,
}

impl GameFeatures {
    /// Reads the moves, and whether they were played slowly over the board: no rating, clock time
    /// or evaluation. Given moves do not count. `typical` gives the policy of a rating, by pattern alone.
    pub fn of<P: Policy>(game: &Game, typical: impl Fn(u16) -> P) -> Self {
        let is_over_the_board = is_classical_over_the_board(game);
        let plies = game
            .plies
            .iter()
            .take(LONGEST)
            .map(|ply| Ply::new(ply.mv))
            .collect();
        let mut tags = Tags::default();
        tags.set("GivenPlies", game.given_plies().to_string());
        let start = game.start.clone();
        let game = Game {
            tags,
            start,
            plies,
            ..Game::default()
        };
        let (replay, words) = (Replay::new(&game), words(&game));
        let mut surprisals = Ngrams::embedded().map(|ngrams| ngrams.surprisals(&words));
        let likelihoods = PROBES.map(|rating| typical(rating).odds_of_moves(&game));
        // In stretches, so that the opening is judged the same whatever followed it.
        let mut engine = Engine::built_in();
        let judged = (0..replay.moves.len())
            .step_by(OPENING_PLIES)
            .flat_map(|from| {
                skim(
                    &mut engine,
                    &replay,
                    from..replay.moves.len().min(from + OPENING_PLIES),
                    budget::SKIM,
                )
            });
        let plies = judged.enumerate().map(|(ply, judged)| PlyFeatures {
            mover: replay.mover(ply),
            surprisals: surprisals
                .each_mut()
                .map(|level| level.next().unwrap_or(0.0)),
            likelihoods: likelihoods.each_ref().map(|odds| odds[ply].max(1e-4).ln()),
            is_best: judged.is_best(),
            loss: judged.loss(),
            chances: judged.best.score.win_percent(),
        });
        let plies = plies.collect();
        Self {
            game: game.clone(),
            plies,
            is_over_the_board,
        }
    }

    /// The level of the moves of `sides` within the first `plies`.
    pub fn level(&self, plies: usize, sides: &[Color]) -> SkillLevel {
        let plies = plies.min(self.plies.len());
        let scale = &SCALES[sides.len() - 1][usize::from(plies > SHORT)];
        let counted = self.plies[..plies]
            .iter()
            .skip(self.game.given_plies())
            .filter(|ply| sides.contains(&ply.mover));
        let features = self.features(plies, sides);
        match self.is_over_the_board {
            true => SkillLevel::over_the_board(
                scale.over_the_board,
                scale.strength(&features),
                counted.count(),
            ),
            false => SkillLevel::from_odds(scale.odds(&features), counted.count()),
        }
    }

    /// The numbers for the moves of `sides` within the first `plies`. The first
    /// [`LEVELS`] say how much better than the others each level's n-grams fit.
    pub fn features(&self, plies: usize, sides: &[Color]) -> Vec<f32> {
        let seen = &self.plies[..plies.min(self.plies.len())];
        let ours: Vec<usize> = (self.game.given_plies()..seen.len())
            .filter(|&ply| sides.contains(&seen[ply].mover))
            .collect();
        let totals: [f32; LEVELS] =
            std::array::from_fn(|level| ours.iter().map(|&ply| seen[ply].surprisals[level]).sum());
        let mut features = ngram_fits(totals).to_vec();
        let (opening, later) = ours.split_at(ours.partition_point(|&ply| ply < OPENING_PLIES));
        for stretch in [opening, later] {
            let sum = |amount: &dyn Fn(&PlyFeatures) -> f32| {
                stretch.iter().map(|&ply| amount(&seen[ply])).sum::<f32>()
            };
            let rate = |amount: &dyn Fn(&PlyFeatures) -> f32| {
                sum(amount) / (stretch.len() as f32 + SHRINKING_MOVES)
            };
            let leaning = |ply: &PlyFeatures| ply.likelihoods[1] - ply.likelihoods[0];
            features.extend([
                sum(&leaning).asinh(),
                rate(&leaning),
                rate(&|ply| ply.likelihoods[1] - USUAL_LIKELIHOOD),
                rate(&|ply| f32::from(ply.likelihoods[1] < ODD_LIKELIHOOD)),
                rate(&|ply| f32::from(ply.is_best) - USUALLY_BEST),
                rate(&|ply| ply.loss.sqrt()),
                rate(&|ply| f32::from(ply.loss >= INACCURACY)),
                rate(&|ply| f32::from(ply.loss >= 2.0 * MISTAKE)),
                rate(&|ply| (ply.chances - 50.0).abs()),
            ]);
        }
        let game = self.game.beginning(seen.len());
        // Strong players resign sooner.
        features.push(f32::from(game.final_position().is_checkmate()));
        let played: Vec<_> = sides
            .iter()
            .map(|&side| PlayerGame {
                game: game.clone(),
                side,
            })
            .collect();
        features.extend(habits_shown(&played));
        features
    }
}

pub(super) fn is_classical_over_the_board(game: &Game) -> bool {
    game.is_over_the_board() && game.likely_speed() == Some(Speed::Classical)
}
