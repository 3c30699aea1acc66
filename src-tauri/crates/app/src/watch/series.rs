//! The job that plays a series.

use std::{num::NonZero, thread};

use copychess_chess::Game;
use copychess_opponents::Series;
use serde::{Deserialize, Serialize};

use super::{
    Matchup, SeriesView,
    matchup::{Pairing, tagged},
    series_record::SeriesRecord,
};
use crate::{
    Error, OpponentId, Result,
    jobs::{Job, JobFinished, JobStatus, Priority, Task},
    watch::Watch,
};

const LONGEST_SERIES: u32 = 1000;
const MAX_GAMES_AT_ONCE: usize = 4;

/// The stored games are its progress.
#[derive(Serialize, Deserialize)]
pub(crate) struct PlaySeries;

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
        self.queue.change(|db| {
            SeriesRecord::clear(db)?;
            record.save(db)?;
            self.queue.enqueue(db, &PlaySeries)
        })
    }

    pub fn discard_series(&self) -> Result<()> {
        self.queue.change(|db| {
            self.queue.remove(db, &PlaySeries)?;
            SeriesRecord::clear(db)
        })
    }

    pub fn series(&self) -> Result<Option<SeriesView>> {
        let Some(record) = self.session.store().read(SeriesRecord::load)? else {
            return Ok(None);
        };
        let rivals = self.opponents.opponents()?;
        let exists = |id| match id {
            OpponentId::Rival { .. } => rivals.iter().any(|rival| rival.id == id),
            _ => true,
        };
        let can_resume = exists(record.matchup.white) && exists(record.matchup.black);
        Ok(Some(record.view(can_resume)))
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
}

impl Task for PlaySeries {
    const KIND: &'static str = "series";
    const TITLE: &'static str = "The series";
    const PRIORITY: Priority = Priority::AtOnce;
    type Part = Watch;

    fn run(&self, watch: &Watch, job: &Job) -> Result<()> {
        let mut record = job.save(SeriesRecord::existing)?;
        let pairing = &record.matchup.load(&watch.opponents)?;
        while record.played() < record.length {
            let (done, games) = (record.played(), record.length);
            job.report(JobStatus::Working { done, games });
            let batch = done..games.min(done + games_at_once());
            let games = thread::scope(|scope| {
                let play = |index| scope.spawn(move || play_game(pairing, index, job));
                let games = Vec::from_iter(batch.map(play)).into_iter();
                Vec::from_iter(games.map(|game| game.join()))
            });
            record.problem = pairing.problem();
            for game in games {
                let game = game.map_err(|_| Error::internal("a game of the series failed"))??;
                job.save(|db| record.add(db, &game))?;
            }
        }
        job.complete(|_| Ok(()))?;
        watch.session.emit(&JobFinished {
            kind: Self::KIND.into(),
            rival: None,
            message: format!("The series is over: {}.", record.outcome()),
            error: None,
        });
        Ok(())
    }
}

fn play_game(pairing: &Pairing, index: u32, job: &Job) -> Result<Game> {
    let (first, second) = (&pairing.players.white, &pairing.players.black);
    let series = Series {
        first: &first.player,
        second: &second.player,
        opening: &pairing.opening,
        control: pairing.control,
        seed: pairing.seed.into(),
    };
    let game = series.play(index, || job.go_on().is_continue());
    Ok(tagged(
        game.ok_or_else(Error::cancelled)?,
        pairing,
        index % 2 == 1,
    ))
}

/// Half of the cores, so that a game of the person's own stays brisk.
fn games_at_once() -> u32 {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    (cores / 2).clamp(1, MAX_GAMES_AT_ONCE) as u32
}
