//! A job's first step: fetching the games of each online source that is due.

use std::time::Instant;

use copychess_games::{Batch, Cursor, DownloadEvent, DownloadRequest, Game, GameFilter, Handle};
use rusqlite::{Connection, OptionalExtension};

use super::{
    JobStatus,
    job::{Job, Pace},
};
use crate::{
    Error, ErrorKind, Result,
    library::rows::{NewRow, insert_imported},
    rivals::{
        Source, Subject,
        games::{self, Share},
        sources::{self, Report},
    },
    store::records::Json,
};

/// How many of each frequent winner's own games deepen a nemesis.
const WINNER_GAMES: u32 = 100;

/// A download from one source, with all that is stored of it after each batch.
struct Fetch<'a> {
    job: &'a Job,
    share: Share,
    handle: Handle,
    subject: Subject,
    max_games: u32,
    cursor: Cursor,
    report: Report,
}

pub(super) fn run(job: &Job) -> Result<()> {
    let mut lacking = None;
    while let Some(mut fetch) = job.save(|db| next_due(job, db))? {
        fetch.report.problem = None;
        match fetch.run() {
            // A player who has gone, or has no games, must not cost a rival its other sources.
            Err(error)
                if matches!(
                    error.kind,
                    ErrorKind::UnknownPlayer | ErrorKind::ClosedAccount | ErrorKind::NoGames
                ) =>
            {
                fetch.report.problem = Some(error.message.clone());
                lacking.get_or_insert(error);
            }
            outcome => outcome?,
        }
        job.save(|db| fetch.finish(db))?;
    }
    lacking.map_or(Ok(()), |error| fail_if_empty(job, error))
}

fn fail_if_empty(job: &Job, error: Error) -> Result<()> {
    let is_empty = job.save(|db| {
        let is_empty = games::count(db, job.rival)? == 0;
        if is_empty {
            sources::make_due(db, job.rival)?;
        }
        Ok(is_empty)
    })?;
    if is_empty { Err(error) } else { Ok(()) }
}

fn next_due<'a>(job: &'a Job, db: &Connection) -> Result<Option<Fetch<'a>>> {
    let query =
        "SELECT id, source, coalesce(cursor, '{}'), coalesce(report, '{}') FROM rival_sources
                 WHERE rival_id = ? AND due AND source ->> 'kind' != 'pgn' ORDER BY id";
    let due = db
        .query_row(query, [job.rival.0], |row| row.try_into())
        .optional()?;
    Ok(
        due.and_then(|(id, Json(source), Json(cursor), Json(report))| {
            let (handle, max_games, subject) = match source {
                Source::Online { handle, max_games } => (handle, max_games, job.recipe.subject),
                Source::Winner { handle } => (handle, WINNER_GAMES, Subject::Player),
                Source::Pgn { .. } => return None,
            };
            Some(Fetch {
                job,
                share: Share {
                    rival: job.rival,
                    source: id,
                },
                handle,
                subject,
                max_games,
                cursor,
                report,
            })
        }),
    )
}

impl Fetch<'_> {
    fn run(&mut self) -> Result<()> {
        let GameFilter {
            speeds,
            since,
            until,
        } = self.job.recipe.filter.clone();
        // Games come newest first, so with an end date those after it must not count.
        let max = until.is_none().then_some(self.max_games);
        let request = DownloadRequest {
            handle: self.handle.clone(),
            speeds,
            max,
            token: self.job.account.lichess_token(),
        };
        let mut download = self
            .job
            .account
            .sites()
            .download(request, self.cursor.clone());
        let recent = GameFilter {
            since,
            ..GameFilter::default()
        };
        let mut pace = Pace::default();

        self.show(0, 0, None);
        while let Some(event) = self.job.wait_for(download.next())?? {
            match event {
                DownloadEvent::Waiting { cause, wait } => self.job.report(JobStatus::Pausing {
                    reason: Error::from(cause).message,
                    seconds: wait.as_secs_f32().ceil() as u32,
                }),
                DownloadEvent::Batch(batch) => {
                    let fraction = batch.received as f32 / batch.expected.max(1) as f32;
                    let (received, expected) = (batch.received, batch.expected);
                    let is_too_old = batch
                        .games
                        .last()
                        .is_some_and(|oldest| !recent.accepts(oldest));
                    let kept = self.keep(*batch)?;
                    self.show(
                        received,
                        expected,
                        pace.seconds_left(Instant::now(), fraction),
                    );
                    if is_too_old || max.is_none() && kept >= self.max_games {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    fn show(&self, games: u32, expected: u32, seconds_left: Option<u32>) {
        self.job.report(JobStatus::Downloading {
            handle: self.handle.clone(),
            games,
            expected,
            seconds_left,
        });
    }

    /// Stores a batch together with the cursor that follows it, and counts the source's games.
    fn keep(&mut self, batch: Batch) -> Result<u32> {
        let dates = GameFilter {
            speeds: Vec::new(),
            ..self.job.recipe.filter.clone()
        };
        let wanted: Vec<&Game> = batch
            .games
            .iter()
            .filter(|game| dates.accepts(game))
            .collect();
        let rows: Vec<_> = wanted.into_iter().map(NewRow::of).collect();
        for skipped in &batch.skipped {
            *self
                .report
                .skipped
                .entry(skipped.reason.to_string())
                .or_default() += 1;
        }
        self.cursor = batch.cursor;
        self.job.save(|db| {
            let filed = insert_imported(db, &rows)?;
            self.share.adopt(
                db,
                &filed.ids,
                std::slice::from_ref(&self.handle.username),
                self.subject,
            )?;
            self.save(db, &self.cursor, true)?;
            self.share.count(db)
        })
    }

    fn finish(&self, db: &Connection) -> Result<()> {
        if self.subject == Subject::DeepNemesis {
            for username in self.share.frequent_winners(db)? {
                if let Ok(handle) = Handle::parse(&username, self.handle.site) {
                    sources::add(db, self.share.rival, &Source::Winner { handle })?;
                }
            }
        }
        self.save(db, &self.cursor.refreshed(), false)
    }

    fn save(&self, db: &Connection, cursor: &Cursor, due: bool) -> Result<()> {
        let update = "UPDATE rival_sources SET cursor = ?, report = ?, due = ? WHERE id = ?";
        db.execute(
            update,
            (Json(cursor), Json(&self.report), due, self.share.source),
        )?;
        Ok(())
    }
}
