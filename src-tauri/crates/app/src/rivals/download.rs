//! A training job's first step: fetching the games of each online source that is due.

use copychess_games::{Alias, Cursor, Person};
use rusqlite::{Connection, OptionalExtension};

use super::{Recipe, Rivals, Source, SourceId, Subject, games, sources};
use crate::{ErrorKind, Result, RivalId, queue::Job, services::Fetch, store::records::Json};

/// How many of each frequent winner's own games deepen a nemesis.
const WINNER_GAMES: u32 = 100;

impl Rivals {
    pub(super) fn download(&self, job: &Job, rival: RivalId, recipe: &Recipe) -> Result<()> {
        let mut lacking = None;
        while let Some((source, subject, mut fetch)) = job.save(|db| next_due(db, rival, recipe))? {
            let account = Person::known_as(fetch.handle.clone().into());
            let outcome = self.services.fetch(job, &mut fetch, |db, fetch, ids| {
                self.people.mark_own_games(db)?;
                games::adopt(db, source, ids, &account, subject)?;
                save(db, source, fetch, &fetch.cursor, true)?;
                games::count_from(db, source)
            });
            match outcome {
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
            job.save(|db| {
                if subject == Subject::DeepNemesis {
                    let winners = games::frequent_winners(db, source, &*self.people.sorted(db)?)?;
                    for handle in winners.iter().filter_map(Alias::handle) {
                        sources::add(db, rival, &Source::Winner { handle })?;
                    }
                }
                save(db, source, &fetch, &fetch.cursor.refreshed(), false)
            })?;
        }
        match lacking {
            Some(error) if job.save(|db| games::count(db, rival))? == 0 => {
                job.save(|db| sources::make_due(db, rival))?;
                Err(error)
            }
            _ => Ok(()),
        }
    }
}

fn next_due(
    db: &Connection,
    rival: RivalId,
    recipe: &Recipe,
) -> Result<Option<(SourceId, Subject, Fetch)>> {
    let query = "SELECT id, source, coalesce(cursor, '{}'), coalesce(report, '{}') FROM rival_sources
                 WHERE rival_id = ? AND due AND source ->> 'kind' IN ('online', 'winner') AND pending IS NOT 'removed'
                 ORDER BY id";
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
            let filter = recipe.filter.clone();
            Some((
                SourceId(id),
                subject,
                Fetch {
                    handle,
                    filter,
                    max_games,
                    cursor,
                    report,
                },
            ))
        }),
    )
}

fn save(
    db: &Connection,
    source: SourceId,
    fetch: &Fetch,
    cursor: &Cursor,
    due: bool,
) -> Result<()> {
    let update = "UPDATE rival_sources SET cursor = ?, report = ?, due = ? WHERE id = ?";
    db.execute(update, (Json(cursor), Json(&fetch.report), due, source.0))?;
    Ok(())
}
