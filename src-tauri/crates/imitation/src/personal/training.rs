//! From a player's games to their model.
//!
//! A first round tunes on all but the newest games, which tell how many passes
//! help and give the likeness card. A second makes those passes over all games.

use std::ops::{ControlFlow, Range};

use copychess_games::PlayerGame;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    book::Book,
    checkpoint::{Checkpoint, Validation},
    likeness::{Likeness, Trial},
    persona::{Persona, typical_rating},
    study::{Decision, Study},
    tuning,
};
use crate::{
    Base, PlayerModel, Prior,
    blend::Blend,
    model::Weights,
    network::{Network, packing::Packed},
    softmax::is_first,
};

pub const MIN_GAMES: usize = 5;
/// With fewer, the held-back games cannot tell whether tuning helps.
const MIN_GAMES_TO_TUNE: usize = 20;
const MOST_HELD_BACK: usize = 100;
const MOST_PASSES: usize = 2;
/// Bounds memory, at about 5 KB each. Older games still enter the book.
const MOST_DECISIONS: usize = if cfg!(any(target_os = "android", target_os = "ios")) {
    30_000
} else {
    120_000
};
const GAMES_AT_ONCE: usize = 16;

pub struct Training {
    pub player: String,
    /// Oldest first.
    pub games: Vec<PlayerGame>,
    pub prior: Option<Prior>,
    /// Zero for one on each core.
    pub threads: usize,
    /// The last bytes given to [`Watcher::checkpoint`] by an unfinished run.
    pub checkpoint: Option<Vec<u8>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Stage {
    /// Putting each position to the base network and the prior.
    Studying,
    /// Tuning on the older games, and scoring on the newest.
    Tuning,
    /// Tuning on all games.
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
    #[error("a model needs at least {MIN_GAMES} games with moves by the player, and there {}", if *found == 1 { "is 1".into() } else { format!("are {found}") })]
    TooFewGames { found: usize },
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
        mut games,
        prior,
        threads,
        checkpoint,
    } = training;
    games.retain(|played| decisions_in(played) > 0);
    if games.len() < MIN_GAMES {
        return Err(TrainError::TooFewGames { found: games.len() });
    }
    let prior_id = prior.as_ref().map(Prior::id);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let trained = pool
        .map_err(|error| TrainError::Threads(error.to_string()))?
        .install(|| {
            let rating = typical_rating(&games);
            let run = Run {
                games: &games,
                held_back: (games.len() / 5).min(MOST_HELD_BACK),
                base: &Base::embedded().network,
                prior: prior.as_ref(),
                blend: Blend::new(rating, prior.is_some()),
                state: Checkpoint::resume(checkpoint.as_deref(), &games, prior_id),
                watcher,
            };
            run.complete(rating).map_continue(|(weights, likeness)| {
                (Persona::of(&games, rating), weights, likeness)
            })
        });
    let (persona, weights, likeness) = trained.continue_value().ok_or(TrainError::Cancelled)?;
    Ok(PlayerModel::new(
        player, persona, games, prior_id, likeness, weights,
    ))
}

fn decisions_in(PlayerGame { game, side }: &PlayerGame) -> usize {
    game.plies_chosen_by(*side).len()
}

struct Run<'a> {
    games: &'a [PlayerGame],
    held_back: usize,
    base: &'a Network,
    prior: Option<&'a Prior>,
    blend: Blend,
    state: Checkpoint,
    watcher: &'a mut (dyn Watcher + Send),
}

impl<'a> Run<'a> {
    fn complete(mut self, rating: u16) -> ControlFlow<(), (Weights, Likeness)> {
        let Study {
            decisions, habits, ..
        } = self.study(rating)?;
        let Validation {
            useful_passes,
            likeness,
        } = match self.state.validation.clone() {
            Some(validation) => validation,
            None => self.try_out(&decisions)?,
        };
        while self.state.passes < useful_passes {
            let tuned = self.pass(Stage::Finishing, &decisions, useful_passes)?;
            self.keep(tuned);
        }
        self.report(Stage::Finishing, 1.0)?;
        ControlFlow::Continue((
            Weights {
                tuning: self.state.tuning,
                habits: Packed::of_change(habits.0),
            },
            likeness,
        ))
    }

    /// The shares of the whole run, as measured on 500 games.
    fn span(&self, stage: Stage) -> Range<f32> {
        let studied = if self.prior.is_some() { 0.45 } else { 0.2 };
        let tuned = (1.0 + studied) / 2.0;
        match stage {
            Stage::Studying => 0.0..studied,
            Stage::Tuning => studied..tuned,
            Stage::Finishing => tuned..1.0,
        }
    }

    fn report(&mut self, stage: Stage, done: f32) -> ControlFlow<()> {
        let Range { start, end } = self.span(stage);
        self.watcher.progress(Progress {
            stage,
            fraction: start + (end - start) * done,
        })
    }

    fn study(&mut self, rating: u16) -> ControlFlow<(), Study<'a>> {
        let (older, newest) = self.games.split_at(self.games.len() - self.held_back);
        let mut room = MOST_DECISIONS;
        let fits = |played: &&PlayerGame| {
            room.checked_sub(decisions_in(played))
                .inspect(|left| room = *left)
                .is_some()
        };
        let older = &older[older.len() - older.iter().rev().take_while(fits).count()..];

        let mut study = Study::new(self.base, self.prior, self.blend, rating);
        for (games, is_held_back) in [(older, false), (newest, true)] {
            if is_held_back {
                study.hold_back();
            }
            for games in games.chunks(GAMES_AT_ONCE) {
                self.report(
                    Stage::Studying,
                    study.decisions.len() as f32 / (older.len() + newest.len()) as f32,
                )?;
                study.add(games);
            }
        }
        ControlFlow::Continue(study)
    }

    fn try_out(&mut self, decisions: &[Vec<Decision>]) -> ControlFlow<(), Validation> {
        let (older, newest) = decisions.split_at(decisions.len() - self.held_back);
        let most_passes = if self.games.len() < MIN_GAMES_TO_TUNE {
            0
        } else {
            MOST_PASSES
        };
        let mut lowest_loss = tuning::loss(&self.network(), newest, self.blend);
        while self.state.passes < most_passes {
            let tuned = self.pass(Stage::Tuning, older, most_passes)?;
            let loss = tuning::loss(&tuned, newest, self.blend);
            if loss.is_nan() || loss >= lowest_loss {
                break;
            }
            lowest_loss = loss;
            self.keep(tuned);
        }

        let useful_passes = self.state.passes;
        let validation = Validation {
            useful_passes,
            likeness: Likeness::of(&self.trials(newest), useful_passes == 0),
        };
        (self.state.passes, self.state.tuning, self.state.validation) =
            (0, None, Some(validation.clone()));
        self.watcher.checkpoint(&self.state.to_bytes());
        ControlFlow::Continue(validation)
    }

    fn trials(&self, newest: &[Vec<Decision>]) -> Vec<Vec<Trial>> {
        let book = Book::of(&self.games[..self.games.len() - self.held_back]);
        let trial = |(mut log_probs, decision): (Vec<f32>, &Decision)| {
            book.adjust(
                decision.key,
                &decision.encoded.shortlist.moves,
                &mut log_probs,
            );
            Trial {
                ply: decision.ply,
                model: is_first(&log_probs, decision.played),
                generic: decision.generic_found_it,
            }
        };
        let games = tuning::log_probs(&self.network(), newest, self.blend)
            .into_iter()
            .zip(newest);
        games
            .map(|(log_probs, decisions)| log_probs.into_iter().zip(decisions).map(trial).collect())
            .collect()
    }

    /// Always rebuilt from the checkpoint's state, so that a resumed run ends as an unbroken one does.
    fn network(&self) -> Network {
        let tuned = self
            .state
            .tuning
            .as_ref()
            .and_then(|change| self.base.changed_by(change));
        tuned.unwrap_or_else(|| self.base.clone())
    }

    fn pass(
        &mut self,
        stage: Stage,
        games: &[Vec<Decision>],
        of: usize,
    ) -> ControlFlow<(), Network> {
        let (network, number, blend) = (self.network(), self.state.passes, self.blend);
        tuning::pass(network, games, blend, number, &mut |done| {
            self.report(stage, (number as f32 + done) / of as f32)
        })
    }

    fn keep(&mut self, tuned: Network) {
        self.state.tuning = Some(tuned.change_from(self.base));
        self.state.passes += 1;
        self.watcher.checkpoint(&self.state.to_bytes());
    }
}
