//! Playing a series in the background. It can be stopped, and resumed even after a quit.

use std::{num::NonZero, thread};

use copychess_chess::Game;
use copychess_opponents::Series;
use serde::Serialize;
use tokio_util::sync::{CancellationToken, DropGuard};
use ts_rs::TS;

use super::{
    Matchup, SeriesView,
    matchup::{Pairing, tagged},
    series_record::SeriesRecord,
};
use crate::{Error, Event, OpponentId, Result, lock, watch::Watch};

const LONGEST_SERIES: u32 = 1000;
const MOST_GAMES_AT_ONCE: usize = 4;

/// Emitted whenever [`Watch::series`] has a new answer.
#[derive(Clone, Debug, Serialize, TS)]
pub struct SeriesChanged {
    /// Whether the change is that the last game has ended.
    pub finished: bool,
}

impl Event for SeriesChanged {
    const NAME: &'static str = "series-changed";
}

#[derive(Default)]
pub(super) struct Runner {
    /// The games being played, which stop when this is dropped.
    work: Option<DropGuard>,
    problem: Option<String>,
}

impl Watch {
    /// Starts a series of `length` games, in place of the last one.
    pub fn start_series(&self, matchup: &Matchup, length: u32) -> Result<()> {
        if !(1..=LONGEST_SERIES).contains(&length) {
            return Err(Error::invalid(format!(
                "A series has from 1 to {LONGEST_SERIES} games."
            )));
        }
        let pairing = matchup.load(&self.opponents)?;
        let record = SeriesRecord::new(matchup, &pairing, length);
        self.change_series(|runner| {
            self.session.store().write(|db| {
                SeriesRecord::clear(db)?;
                record.save(db)
            })?;
            *runner = self.run_series(record, pairing);
            Ok(())
        })
    }

    /// The games that have ended are kept.
    pub fn stop_series(&self) -> Result<()> {
        self.change_series(|runner| {
            runner.work = None;
            Ok(())
        })
    }

    pub fn resume_series(&self) -> Result<()> {
        self.change_series(|runner| {
            let record = self.session.store().read(SeriesRecord::existing)?;
            if record.is_finished() {
                return Err(Error::invalid("The series is over."));
            }
            let pairing = record.matchup.load(&self.opponents)?;
            *runner = self.run_series(record, pairing);
            Ok(())
        })
    }

    pub fn discard_series(&self) -> Result<()> {
        self.change_series(|runner| {
            self.session.store().write(SeriesRecord::clear)?;
            *runner = Runner::default();
            Ok(())
        })
    }

    pub fn series(&self) -> Result<Option<SeriesView>> {
        self.with_runner(|runner| {
            let record = self.session.store().read(SeriesRecord::load)?;
            let Some(record) = record else {
                return Ok(None);
            };
            let rivals = self.opponents.opponents()?;
            let exists = |id| match id {
                OpponentId::Rival { .. } => rivals.iter().any(|rival| rival.id == id),
                _ => true,
            };
            let can_go_on = exists(record.matchup.white) && exists(record.matchup.black);
            let (running, mut problem) = (runner.work.is_some(), runner.problem.clone());
            if !can_go_on && !running && !record.is_finished() {
                problem = Some("A rival of this series was deleted, so it cannot go on.".into());
            }
            Ok(Some(record.view(running, can_go_on, problem)))
        })
    }

    /// The game with this number, from 0.
    pub fn series_game(&self, index: u32) -> Result<Game> {
        crate::store::pgn::parse(
            &self
                .session
                .store()
                .read(|db| SeriesRecord::pgn(db, index))?,
        )
    }

    /// Every game that has ended, in order.
    pub fn series_pgn(&self) -> Result<String> {
        self.session.store().read(|db| {
            (0..SeriesRecord::existing(db)?.played())
                .map(|index| SeriesRecord::pgn(db, index))
                .collect()
        })
    }

    fn run_series(&self, record: SeriesRecord, pairing: Pairing) -> Runner {
        let (watch, stop) = (self.clone(), self.session.until_sign_out());
        let runner = Runner {
            work: Some(stop.clone().drop_guard()),
            problem: pairing.problem(),
        };
        self.session.runtime().spawn_blocking(move || {
            if let Err(error) = watch.play_series(record, &pairing, &stop) {
                watch.with_runner(|runner| {
                    if !stop.is_cancelled() {
                        (runner.work, runner.problem) = (None, Some(error.message));
                        watch.session.emit(&SeriesChanged { finished: false });
                    }
                });
            }
        });
        runner
    }

    fn play_series(
        &self,
        mut record: SeriesRecord,
        pairing: &Pairing,
        stop: &CancellationToken,
    ) -> Result<()> {
        while !record.is_finished() {
            let batch = record.played()..record.length.min(record.played() + games_at_once());
            thread::scope(|scope| -> Result<()> {
                let games: Vec<_> = batch
                    .map(|index| scope.spawn(move || play_game(pairing, index, stop)))
                    .collect();
                // All are joined, even after a failure, or the scope would pass a panic on.
                let mut outcome = Ok(());
                for game in games {
                    let game = game
                        .join()
                        .unwrap_or_else(|_| Err(Error::internal("a game of the series failed.")));
                    outcome = outcome
                        .and(game)
                        .and_then(|game| self.keep_game(&mut record, &game, pairing, stop));
                }
                outcome
            })?;
        }
        Ok(())
    }

    fn keep_game(
        &self,
        record: &mut SeriesRecord,
        game: &Game,
        pairing: &Pairing,
        stop: &CancellationToken,
    ) -> Result<()> {
        let problem = pairing.problem();
        self.with_runner(|runner| {
            // Checked under the lock, as another series may have taken this one's place.
            if stop.is_cancelled() {
                return Err(Error::cancelled());
            }
            self.session.store().write(|db| record.add(db, game))?;
            runner.problem = problem;
            let finished = record.is_finished();
            if finished {
                runner.work = None;
            }
            self.session.emit(&SeriesChanged { finished });
            Ok(())
        })
    }

    fn change_series(&self, change: impl FnOnce(&mut Runner) -> Result<()>) -> Result<()> {
        self.session.ensure_open()?;
        self.with_runner(change)?;
        self.session.emit(&SeriesChanged { finished: false });
        Ok(())
    }

    fn with_runner<T>(&self, work: impl FnOnce(&mut Runner) -> T) -> T {
        work(&mut lock(&self.runner))
    }
}

fn play_game(pairing: &Pairing, index: u32, stop: &CancellationToken) -> Result<Game> {
    let (first, second) = (&pairing.players.white, &pairing.players.black);
    let series = Series {
        first: &first.player,
        second: &second.player,
        opening: &pairing.opening,
        seed: pairing.seed.into(),
    };
    let game = series.play(index, || !stop.is_cancelled());
    Ok(tagged(
        game.ok_or_else(Error::cancelled)?,
        pairing,
        index % 2 == 1,
    ))
}

/// Half of the cores, so that a game of the person's own stays brisk.
fn games_at_once() -> u32 {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    (cores / 2).clamp(1, MOST_GAMES_AT_ONCE) as u32
}
