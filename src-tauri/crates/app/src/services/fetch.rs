//! A job's download from one account, stored batch by batch so that it can go on after a quit.

use std::collections::BTreeMap;

use copychess_chess::Game;
use copychess_games::{Cursor, DownloadEvent, GameFilter, Handle, Speed, prelude::*};
use copychess_library::NewGame;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Services;
use crate::{
    Error, Result,
    jobs::{Job, JobStatus},
    store,
};

/// What an account's downloads left out.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct SourceReport {
    /// How many games were skipped for each reason.
    pub skipped: BTreeMap<String, u32>,
    /// What the last download could not get, and why.
    pub problem: Option<String>,
}

/// What is wanted of an account, and how far its download has come.
pub(crate) struct Fetch {
    pub handle: Handle,
    pub filter: GameFilter,
    pub max_games: u32,
    pub cursor: Cursor,
    pub report: SourceReport,
}

impl Services {
    /// Files each batch in the library. In the same transaction `keep` saves the progress,
    /// and says how many games are now held.
    pub(crate) fn fetch(
        &self,
        job: &Job,
        fetch: &mut Fetch,
        keep: impl Fn(&Connection, &Fetch) -> Result<u32>,
    ) -> Result<()> {
        let GameFilter {
            speeds,
            since,
            until,
        } = fetch.filter.clone();
        // Games come newest first, so with an end date those after it must not count.
        let max = until.is_none().then_some(fetch.max_games);
        let mut download =
            self.download(fetch.handle.clone(), speeds, max, fetch.cursor.clone())?;
        let dates = |until| GameFilter {
            speeds: Vec::new(),
            since,
            until,
        };
        let handle = fetch.handle.clone();
        let show = |games, expected| {
            let handle = handle.clone();
            job.report(JobStatus::Downloading {
                handle,
                games,
                expected,
            });
        };

        fetch.report.problem = None;
        show(0, 0);
        while let Some(event) = job.wait_for(download.next())?? {
            let batch = match event {
                DownloadEvent::Batch(batch) => *batch,
                DownloadEvent::Waiting { cause, wait } => {
                    job.report(JobStatus::Pausing {
                        reason: Error::from(cause).message,
                        seconds: wait.as_secs_f32().ceil() as u32,
                    });
                    continue;
                }
            };
            for skipped in &batch.skipped {
                *fetch
                    .report
                    .skipped
                    .entry(skipped.reason.to_string())
                    .or_default() += 1;
            }
            fetch.report.problem = (batch.cursor.missing_months())
                .map(|missing| format!("{missing}. Fetch new games to ask for them again."));
            fetch.cursor = batch.cursor;

            let wanted = batch.games.iter().filter(|game| dates(until).accepts(game));
            let rows: Vec<_> = wanted.map(NewGame::of).collect();
            let held = job.save(|db| {
                store::library(db).import(&rows)?;
                keep(db, fetch)
            })?;
            show(batch.received, batch.expected);

            // A correspondence game's date is its start, which says nothing of its place.
            let is_live = |game: &&Game| game.speed().is_some_and(|it| it != Speed::Correspondence);
            let oldest = batch.games.iter().rfind(is_live);
            if oldest.is_some_and(|oldest| !dates(None).accepts(oldest))
                || max.is_none() && held >= fetch.max_games
            {
                break;
            }
        }
        Ok(())
    }
}
