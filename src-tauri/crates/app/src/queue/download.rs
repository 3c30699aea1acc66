//! Fetching games: those of a rival's online sources that are due, or the owner's own.

use std::time::Instant;

use copychess_chess::Game;
use copychess_games::{
    Alias, Batch, Cursor, DownloadEvent, GameFilter, Handle, Person, Speed, prelude::*,
};
use rusqlite::{Connection, OptionalExtension};

use super::{
    JobStatus,
    job::{Job, Pace},
};
use crate::{
    Error, ErrorKind, Result, RivalId,
    library::rows::{NewRow, insert_imported},
    people,
    rivals::{
        Recipe, Source, SourceId, Subject, games,
        sources::{self, Report},
    },
    store::records::{self, Json},
};

/// How many of the owner's newest games a linked username brings.
const OWN_GAMES: u32 = 1000;
/// How many of each frequent winner's own games deepen a nemesis.
const WINNER_GAMES: u32 = 100;

/// A download from one source, with all that is stored of it after each batch.
struct Fetch<'a> {
    job: &'a Job,
    /// None for the owner's games, which go only to the library.
    source: Option<(SourceId, Subject)>,
    handle: Handle,
    filter: GameFilter,
    max_games: u32,
    cursor: Cursor,
    report: Report,
}

pub(super) fn for_owner(job: &Job, handle: &Handle) -> Result<()> {
    let mut fetch = Fetch {
        job,
        source: None,
        handle: handle.clone(),
        filter: GameFilter::default(),
        max_games: OWN_GAMES,
        cursor: Cursor::default(),
        report: Report::default(),
    };
    fetch.cursor = job
        .account
        .load(&own_cursor_key(handle))?
        .unwrap_or_default();
    fetch.run()?;
    job.save(|db| fetch.save(db, &fetch.cursor.refreshed(), false))?;
    match fetch.report.problem {
        // The job stays, so that a retry asks for what is missing.
        Some(problem) => Err(Error::new(ErrorKind::Service, problem)),
        None => job.complete(|_| Ok(())),
    }
}

/// Has the next download of the owner's games begin afresh.
pub(crate) fn forget_own_cursor(db: &Connection, handle: &Handle) -> Result<()> {
    records::forget(db, &own_cursor_key(handle))
}

fn own_cursor_key(handle: &Handle) -> String {
    format!("own-cursor:{}", people::key(&handle.clone().into())).to_ascii_lowercase()
}

pub(super) fn for_rival(job: &Job, rival: RivalId, recipe: &Recipe) -> Result<()> {
    let mut lacking = None;
    while let Some(mut fetch) = job.save(|db| next_due(job, db, rival, recipe))? {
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
        job.save(|db| fetch.finish(db, rival))?;
    }
    lacking.map_or(Ok(()), |error| fail_if_empty(job, rival, error))
}

fn fail_if_empty(job: &Job, rival: RivalId, error: Error) -> Result<()> {
    let is_empty = job.save(|db| {
        let is_empty = games::count(db, rival)? == 0;
        if is_empty {
            sources::make_due(db, rival)?;
        }
        Ok(is_empty)
    })?;
    if is_empty { Err(error) } else { Ok(()) }
}

fn next_due<'a>(
    job: &'a Job,
    db: &Connection,
    rival: RivalId,
    recipe: &Recipe,
) -> Result<Option<Fetch<'a>>> {
    let query =
        "SELECT id, source, coalesce(cursor, '{}'), coalesce(report, '{}') FROM rival_sources
                 WHERE rival_id = ? AND due AND source ->> 'kind' IN ('online', 'winner') AND pending IS NOT 'removed' ORDER BY id";
    let due = db
        .query_row(query, [rival.0], |row| row.try_into())
        .optional()?;
    Ok(
        due.and_then(|(id, Json(source), Json(cursor), Json(report))| {
            let (handle, max_games, subject) = match source {
                Source::Online { handle, max_games } => (handle, max_games, recipe.subject),
                Source::Winner { handle } => (handle, WINNER_GAMES, Subject::Player),
                Source::Pgn { .. } | Source::ModelFile => return None,
            };
            Some(Fetch {
                job,
                source: Some((SourceId(id), subject)),
                handle,
                filter: recipe.filter.clone(),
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
        } = self.filter.clone();
        // Games come newest first, so with an end date those after it must not count.
        let max = until.is_none().then_some(self.max_games);
        let (handle, cursor) = (self.handle.clone(), self.cursor.clone());
        let mut download = self.job.account.download(handle, speeds, max, cursor)?;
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
                    // A correspondence game's date is its start, which says nothing of its place.
                    let is_live =
                        |game: &&Game| game.speed().is_some_and(|it| it != Speed::Correspondence);
                    let is_too_old = batch
                        .games
                        .iter()
                        .rfind(is_live)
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
            ..self.filter.clone()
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
        self.report.problem = (batch.cursor.missing_months())
            .map(|missing| format!("{missing}. Fetch new games to ask for them again."));
        self.cursor = batch.cursor;
        self.job.save(|db| {
            let filed = insert_imported(db, &rows)?;
            self.job.account.mark_own_games(db)?;
            self.save(db, &self.cursor, true)?;
            let Some((source, subject)) = self.source else {
                return Ok(0);
            };
            let ids: Vec<_> = filed.iter().map(|filed| filed.id).collect();
            let account = Person::known_as(self.handle.clone().into());
            games::adopt(db, source, &ids, &account, subject)?;
            games::count_from(db, source)
        })
    }

    fn finish(&self, db: &Connection, rival: RivalId) -> Result<()> {
        if let Some((source, Subject::DeepNemesis)) = self.source {
            let winners = games::frequent_winners(db, source, &*self.job.account.people(db)?)?;
            for handle in winners.iter().filter_map(Alias::handle) {
                sources::add(db, rival, &Source::Winner { handle })?;
            }
        }
        self.save(db, &self.cursor.refreshed(), false)
    }

    fn save(&self, db: &Connection, cursor: &Cursor, due: bool) -> Result<()> {
        let Some((source, _)) = self.source else {
            return records::save(db, &own_cursor_key(&self.handle), cursor);
        };
        let update = "UPDATE rival_sources SET cursor = ?, report = ?, due = ? WHERE id = ?";
        db.execute(update, (Json(cursor), Json(&self.report), due, source.0))?;
        Ok(())
    }
}
