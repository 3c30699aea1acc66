//! From a player's games to their model.
//!
//! A first pass tunes on all but the newest games, which tell whether that helps and give the
//! likeness card. If it does, a second goes on through those newest games.

use std::ops::{ControlFlow, Range};

use copychess_games::PlayerGame;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    card::HeldBack,
    checkpoint::{Checkpoint, Validation},
    errors::ErrorRates,
    likeness::Likeness,
    persona::{Persona, typical_rating},
    study::{Decision, Study, own_contexts},
    tuning,
};
use crate::{
    Base, Maia, PlayerModel,
    blend::Blend,
    calculation::SearchBudget,
    model::Weights,
    network::{Network, packing::Packed},
    opening::Books,
    scored_moves::PolicyStack,
};

/// These predict about as well as steps of 1/1024, in a third of the file or less.
const STORED_TUNING_STEP: f32 = 1.0 / 64.0;
const STORED_HABITS_STEP: f32 = 1.0 / 64.0;
/// With fewer, the held-back games cannot tell whether tuning helps.
const MIN_GAMES_TO_TUNE: usize = 20;
const MAX_HELD_BACK: usize = 100;
/// Bounds memory, at about 5 KB each. Older games still enter the book.
const MAX_DECISIONS: usize = 32_000;
/// Bounds time: only so many of the newest decisions get more than a shallow search.
const MAX_CALCULATED: usize = 2_000;
/// The newest games are few, and must not undo what all the others taught.
const FINISHING_RATE_SCALE: f32 = 0.5;
/// Between two reports of progress, and two checkpoints.
const GAMES_AT_ONCE: usize = 8;
const JUDGED_AT_ONCE: usize = 50;

pub struct Training {
    pub player: String,
    /// Oldest first.
    pub games: Vec<PlayerGame>,
    pub prior: Option<Maia>,
    /// Zero for one on each core.
    pub threads: usize,
    /// The last bytes given to [`Watcher::checkpoint`] by an unfinished run.
    pub checkpoint: Option<Vec<u8>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Stage {
    /// Putting each position to the base network, the prior and the engine.
    Studying,
    /// Tuning on the older games.
    Tuning,
    /// Scoring on the newest games.
    Measuring,
    /// Tuning on the newest games too.
    Finishing,
}

#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub stage: Stage,
    /// Of the whole run.
    pub fraction: f32,
}

pub trait Watcher {
    /// Breaking cancels the run.
    fn progress(&mut self, progress: Progress) -> ControlFlow<()>;
    fn checkpoint(&mut self, bytes: &[u8]);
}

#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    #[error("there is no game with a move by the player to learn from")]
    NoGames,
    #[error("training was cancelled")]
    Cancelled,
    #[error("training could not start its threads: {0}")]
    Threads(String),
}

pub fn train(
    training: Training,
    watcher: &mut (dyn Watcher + Send),
) -> Result<PlayerModel, TrainError> {
    let Training {
        player,
        games,
        prior,
        threads,
        checkpoint,
    } = training;
    let games = usable(games)?;
    let prior_id = prior.as_ref().map(Maia::id);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let trained = pool
        .map_err(|error| TrainError::Threads(error.to_string()))?
        .install(|| {
            let rating = typical_rating(&games);
            let run = Run {
                games: &games,
                held_back: held_back(&games, rating),
                rating,
                stack: PolicyStack {
                    network: &Base::embedded().network,
                    prior: prior.as_ref(),
                    blend: Blend::new(rating, prior.is_some()),
                },
                state: Checkpoint::resume(checkpoint.as_deref(), &games, prior_id),
                watcher,
            };
            run.complete().map_continue(|(weights, likeness)| {
                (Persona::of(&games, rating), weights, likeness)
            })
        });
    let (persona, weights, likeness) = trained.continue_value().ok_or(TrainError::Cancelled)?;
    Ok(PlayerModel::new(
        player, persona, games, prior_id, likeness, weights,
    ))
}

/// Those in which the player chose a move.
pub(super) fn usable(mut games: Vec<PlayerGame>) -> Result<Vec<PlayerGame>, TrainError> {
    games.retain(|played| decisions_in(played) > 0);
    match games.is_empty() {
        true => Err(TrainError::NoGames),
        false => Ok(games),
    }
}

fn decisions_in(PlayerGame { game, side }: &PlayerGame) -> usize {
    game.plies_chosen_by(*side).len()
}

/// How many of the newest games have `most` decisions at most between them.
pub(super) fn newest_within(games: &[PlayerGame], most: usize) -> usize {
    let totals = games.iter().rev().scan(0, |total, played| {
        *total += decisions_in(played);
        Some(*total)
    });
    totals.take_while(|&total| total <= most).count()
}

/// Whether the newest game takes longer to calculate than to put to the network.
fn calculates_deeply(games: &[PlayerGame], rating: u16) -> bool {
    let first = games
        .last()
        .and_then(|played| own_contexts(played, rating).next());
    first.is_some_and(|(_, context)| SearchBudget::of(&context).stages() > 2)
}

/// The card is of the model as it plays, so these games are calculated in full.
fn held_back(games: &[PlayerGame], rating: u16) -> usize {
    let most = if calculates_deeply(games, rating) {
        MAX_CALCULATED
    } else {
        MAX_DECISIONS / 2
    };
    (games.len() / 5)
        .min(MAX_HELD_BACK)
        .min(newest_within(games, most).max(1))
}

struct Run<'a> {
    games: &'a [PlayerGame],
    held_back: usize,
    rating: u16,
    stack: PolicyStack<'a>,
    state: Checkpoint,
    watcher: &'a mut (dyn Watcher + Send),
}

impl<'a> Run<'a> {
    fn complete(mut self) -> ControlFlow<(), (Weights, Option<Likeness>)> {
        let study = self.study()?;
        let (older, newest) = study
            .decisions
            .split_at(study.decisions.len() - self.held_back);
        let Validation {
            mut tuning,
            likeness,
        } = match self.state.validation.clone() {
            Some(validation) => validation,
            None => self.try_out(older, newest)?,
        };
        // Rebuilt from what the checkpoint has, so that a resumed run ends as an unbroken one does.
        let base = self.stack.network;
        if let Some(tuned) = tuning.as_ref().and_then(|change| base.changed_by(change)) {
            let finished = self.pass(Stage::Finishing, tuned, newest, FINISHING_RATE_SCALE)?;
            tuning = Some(Packed::tight(
                finished.change_from(base),
                STORED_TUNING_STEP,
            ));
        }
        self.report(Stage::Finishing, 1.0)?;
        let weights = Weights {
            tuning,
            habits: Packed::tight(study.habits.0, STORED_HABITS_STEP),
        };
        ControlFlow::Continue((weights, likeness))
    }

    /// The shares of the whole run, roughly.
    fn span(&self, stage: Stage) -> Range<f32> {
        let studied = match (calculates_deeply(self.games, self.rating), self.stack.prior) {
            (true, _) => 0.7,
            (false, Some(_)) => 0.6,
            (false, None) => 0.35,
        };
        let [tuned, measured] = [0.4, 0.9].map(|share| studied + (1.0 - studied) * share);
        match stage {
            Stage::Studying => 0.0..studied,
            Stage::Tuning => studied..tuned,
            Stage::Measuring => tuned..measured,
            Stage::Finishing => measured..1.0,
        }
    }

    fn report(&mut self, stage: Stage, done: f32) -> ControlFlow<()> {
        let Range { start, end } = self.span(stage);
        // A resumed run soon catches up with what it had done.
        let fraction = self.state.fraction.max(start + (end - start) * done);
        self.state.fraction = fraction;
        self.watcher.progress(Progress { stage, fraction })
    }

    fn save(&mut self) {
        self.watcher.checkpoint(&self.state.to_bytes());
    }

    fn study(&mut self) -> ControlFlow<(), Study<'a>> {
        let count = newest_within(self.games, MAX_DECISIONS).max(self.held_back);
        let calculated = newest_within(self.games, MAX_CALCULATED).max(self.held_back);
        let budget = |age| {
            if age < calculated {
                SearchBudget::ORDINARY
            } else {
                SearchBudget::SHALLOW
            }
        };
        let studied = self.games[self.games.len() - count..]
            .iter()
            .zip((0..count).rev());
        let studied: Vec<_> = studied.map(|(played, age)| (played, budget(age))).collect();
        let is_deep = calculates_deeply(self.games, self.rating);
        let cost = |games: &[(_, SearchBudget)]| -> f32 {
            let cost = |&(_, most): &(_, SearchBudget)| {
                if is_deep && most > SearchBudget::SHALLOW {
                    50.0
                } else {
                    1.0
                }
            };
            games.iter().map(cost).sum()
        };

        let mut study = Study::new(self.stack, self.rating);
        let (older, newest) = studied.split_at(count - self.held_back);
        for (games, is_held_back) in [(older, false), (newest, true)] {
            if is_held_back {
                study.hold_back();
            }
            for games in games.chunks(GAMES_AT_ONCE) {
                self.report(
                    Stage::Studying,
                    cost(&studied[..study.decisions.len()]) / cost(&studied),
                )?;
                let known = self.state.calculations.len();
                study.add(games, &mut self.state.calculations);
                if self.state.calculations.len() > known {
                    self.save();
                }
            }
        }
        ControlFlow::Continue(study)
    }

    fn try_out(
        &mut self,
        older: &[Vec<Decision>],
        newest: &[Vec<Decision>],
    ) -> ControlFlow<(), Validation> {
        let PolicyStack {
            network: base,
            blend,
            ..
        } = self.stack;
        let (mut log_probs, mut tuning) = (tuning::log_probs(base, newest, blend), None);
        if self.games.len() >= MIN_GAMES_TO_TUNE {
            let tuned = self.pass(Stage::Tuning, base.clone(), older, 1.0)?;
            let tuned_log_probs = tuning::log_probs(&tuned, newest, blend);
            if tuning::loss(&tuned_log_probs, newest) < tuning::loss(&log_probs, newest) {
                (log_probs, tuning) = (
                    tuned_log_probs,
                    Some(Packed::of_change(tuned.change_from(base))),
                );
            }
        }
        let likeness = match newest {
            [] => None,
            _ => Some(self.card(newest, &log_probs, tuning.is_none())?),
        };
        let validation = Validation { tuning, likeness };
        self.state.validation = Some(validation.clone());
        self.save();
        ControlFlow::Continue(validation)
    }

    fn card(
        &mut self,
        decisions: &[Vec<Decision>],
        log_probs: &[Vec<Vec<f32>>],
        leans_on_base: bool,
    ) -> ControlFlow<(), Likeness> {
        let (older, games) = self.games.split_at(self.games.len() - self.held_back);
        let held_back = HeldBack {
            books: Books::of(older),
            games,
            decisions,
            log_probs,
        };
        let all = held_back.to_judge();
        for some in all[self.state.losses.len()..].chunks(JUDGED_AT_ONCE) {
            let done = self.state.losses.len() as f32 / all.len() as f32;
            self.report(Stage::Measuring, done)?;
            let losses = some.par_iter().map(|judged| held_back.losses(judged));
            self.state.losses.par_extend(losses);
            self.save();
        }
        let errors = ErrorRates::of(&self.state.losses);
        ControlFlow::Continue(Likeness::of(&held_back.trials(), leans_on_base, errors))
    }

    fn pass(
        &mut self,
        stage: Stage,
        network: Network,
        games: &[Vec<Decision>],
        learning_rate_scale: f32,
    ) -> ControlFlow<(), Network> {
        let blend = self.stack.blend;
        tuning::pass(network, games, blend, learning_rate_scale, &mut |done| {
            self.report(stage, done)
        })
    }
}
