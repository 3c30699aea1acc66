//! A training job's first step: fetching the games of each online source that is due.

use copychess_games::Alias;

use super::{RivalSource, RivalSubject, Rivals, make_due, plan::frequent_winners};
use crate::{
    ErrorKind, Result,
    jobs::Job,
    services::Fetch,
    store::{
        rivals::RivalRow,
        sources::{self, SourceRow},
    },
};

/// How many of each frequent winner's own games deepen a nemesis.
const WINNER_GAMES: u32 = 100;

impl Rivals {
    pub(super) fn download(&self, job: &Job, rival: &RivalRow) -> Result<()> {
        let (mut lacking, subject, filter) = (None, rival.recipe.subject, &rival.recipe.filter);
        let due = |row: SourceRow| {
            let (handle, max_games) = match row.source.clone() {
                RivalSource::Online { handle, max_games } if row.is_due => (handle, max_games),
                RivalSource::Winner { handle } if row.is_due => (handle, WINNER_GAMES),
                _ => return None,
            };
            let (filter, cursor, report) = (filter.clone(), row.cursor.clone(), row.report.clone());
            Some((
                row,
                Fetch {
                    handle,
                    filter,
                    max_games,
                    cursor,
                    report,
                },
            ))
        };
        while let Some((row, mut fetch)) = job
            .save(|db| sources::of(db, rival.id))?
            .into_iter()
            .find_map(due)
        {
            let progress = |fetch: &Fetch, is_due| SourceRow {
                source: row.source.clone(),
                cursor: if is_due {
                    fetch.cursor.clone()
                } else {
                    fetch.cursor.refreshed()
                },
                report: fetch.report.clone(),
                is_due,
                ..row
            };
            let outcome = self.services.fetch(job, &mut fetch, |db, fetch| {
                sources::save(db, &progress(fetch, true))?;
                let games = sources::games(db, &row, subject)?.into_iter();
                Ok(games
                    .filter(|(game, _)| filter.admits(game.speed, game.date()))
                    .count() as u32)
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
                if subject == RivalSubject::DeepNemesis
                    && matches!(row.source, RivalSource::Online { .. })
                {
                    for handle in frequent_winners(db, &row)?.iter().filter_map(Alias::handle) {
                        sources::add(db, rival.id, &RivalSource::Winner { handle })?;
                    }
                }
                sources::save(db, &progress(&fetch, false))
            })?;
        }
        match lacking {
            Some(error) if job.save(|db| sources::rivals_games(db, rival))?.is_empty() => {
                job.save(|db| make_due(db, rival.id, None))?;
                Err(error)
            }
            _ => Ok(()),
        }
    }
}
