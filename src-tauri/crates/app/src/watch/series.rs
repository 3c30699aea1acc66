//! Playing a series in the background. It can be stopped, and resumed even after a quit.

use std::{num::NonZero, sync::Mutex, thread};

use copychess_chess::Game;
use copychess_opponents::Series;
use serde::Serialize;
use tokio_util::sync::{CancellationToken, DropGuard};
use ts_rs::TS;

use super::{
    Matchup, SeriesView,
    matchup::{Cast, tagged},
    series_record::SeriesRecord,
};
use crate::{Account, Error, Event, Result, lock};

const LONGEST_SERIES: u32 = 1000;
const MOST_GAMES_AT_ONCE: usize = 4;

/// Emitted whenever [`Account::series`] has a new answer.
#[derive(Clone, Debug, Serialize, TS)]
pub struct SeriesChanged {
    /// Whether the change is that the last game has ended.
    pub finished: bool,
}

impl Event for SeriesChanged {
    const NAME: &'static str = "series-changed";
}

#[derive(Default)]
struct Runner {
    /// The games being played, which stop when this is dropped.
    work: Option<DropGuard>,
    problem: Option<String>,
}

impl Account {
    /// Starts a series of `length` games, in place of the last one.
    pub fn start_series(&self, matchup: &Matchup, length: u32) -> Result<()> {
        if !(1..=LONGEST_SERIES).contains(&length) {
            return Err(Error::invalid(format!(
                "A series has from 1 to {LONGEST_SERIES} games."
            )));
        }
        let cast = matchup.cast(self)?;
        let record = SeriesRecord::new(matchup, &cast, length);
        self.change_series(|runner| {
            self.store().write(|db| {
                SeriesRecord::clear(db)?;
                record.save(db)
            })?;
            *runner = self.run_series(record, cast);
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
            let record = self.store().read(SeriesRecord::existing)?;
            if record.is_finished() {
                return Err(Error::invalid("The series is over."));
            }
            let cast = record.matchup.cast(self)?;
            *runner = self.run_series(record, cast);
            Ok(())
        })
    }

    pub fn discard_series(&self) -> Result<()> {
        self.change_series(|runner| {
            self.store().write(SeriesRecord::clear)?;
            *runner = Runner::default();
            Ok(())
        })
    }

    pub fn series(&self) -> Result<Option<SeriesView>> {
        self.with_runner(|runner| {
            let record = self.store().read(SeriesRecord::load)?;
            Ok(record.map(|record| record.view(runner.work.is_some(), runner.problem.clone())))
        })
    }

    /// The PGN of the game with this number, from 0.
    pub fn series_game(&self, index: u32) -> Result<String> {
        self.store().read(|db| SeriesRecord::pgn(db, index))
    }

    /// Every game that has ended, in order.
    pub fn series_pgn(&self) -> Result<String> {
        self.store().read(|db| {
            (0..SeriesRecord::existing(db)?.played())
                .map(|index| SeriesRecord::pgn(db, index))
                .collect()
        })
    }

    fn run_series(&self, record: SeriesRecord, cast: Cast) -> Runner {
        let (account, stop) = (self.clone(), self.until_sign_out());
        let runner = Runner {
            work: Some(stop.clone().drop_guard()),
            problem: cast.problem(),
        };
        self.runtime().spawn_blocking(move || {
            if let Err(error) = account.play_series(record, &cast, &stop) {
                account.with_runner(|runner| {
                    if !stop.is_cancelled() {
                        (runner.work, runner.problem) = (None, Some(error.message));
                        account.emit(&SeriesChanged { finished: false });
                    }
                });
            }
        });
        runner
    }

    fn play_series(
        &self,
        mut record: SeriesRecord,
        cast: &Cast,
        stop: &CancellationToken,
    ) -> Result<()> {
        while !record.is_finished() {
            let batch = record.played()..record.length.min(record.played() + games_at_once());
            thread::scope(|scope| -> Result<()> {
                let games: Vec<_> = batch
                    .map(|index| scope.spawn(move || play_game(cast, index, stop)))
                    .collect();
                // All are joined, even after a failure, or the scope would pass a panic on.
                let mut outcome = Ok(());
                for game in games {
                    let game = game
                        .join()
                        .unwrap_or_else(|_| Err(Error::internal("a game of the series failed.")));
                    outcome = outcome
                        .and(game)
                        .and_then(|game| self.keep_game(&mut record, &game, cast, stop));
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
        cast: &Cast,
        stop: &CancellationToken,
    ) -> Result<()> {
        let problem = cast.problem();
        self.with_runner(|runner| {
            // Checked under the lock, as another series may have taken this one's place.
            if stop.is_cancelled() {
                return Err(Error::cancelled());
            }
            self.store().write(|db| record.add(db, game))?;
            runner.problem = problem;
            let finished = record.is_finished();
            if finished {
                runner.work = None;
            }
            self.emit(&SeriesChanged { finished });
            Ok(())
        })
    }

    fn change_series(&self, change: impl FnOnce(&mut Runner) -> Result<()>) -> Result<()> {
        self.ensure_open()?;
        self.with_runner(change)?;
        self.emit(&SeriesChanged { finished: false });
        Ok(())
    }

    fn with_runner<T>(&self, work: impl FnOnce(&mut Runner) -> T) -> T {
        let runner = self.state::<Mutex<Runner>>();
        let mut runner = lock(&runner);
        work(&mut runner)
    }
}

fn play_game(cast: &Cast, index: u32, stop: &CancellationToken) -> Result<Game> {
    let (first, second) = (&cast.players.white, &cast.players.black);
    let series = Series {
        first: &first.player,
        second: &second.player,
        opening: &cast.opening,
        seed: cast.seed.into(),
    };
    let game = series.play(index, || !stop.is_cancelled());
    Ok(tagged(game.ok_or_else(Error::cancelled)?, cast))
}

/// Half of the cores, so that a game of the person's own stays brisk.
fn games_at_once() -> u32 {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    (cores / 2).clamp(1, MOST_GAMES_AT_ONCE) as u32
}
