//! Reviewing all the owner's games in the background, and what they add up to.

use copychess_coach::{Diagnosis, Digest, GAMES_MEASURED};
use copychess_engine::Engine;
use copychess_games::{GameFilter, PlayerGame, Speed, prelude::*};
use copychess_library::Library;
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    GameRef, Report, Reports,
    game::{Depth, stamp},
};
use crate::{
    Error, ErrorKind, Result,
    jobs::{Job, JobStatus, Priority, Task},
    library::{GameId, LibraryGame},
    store::{analyses, drills, jobs},
};

/// The stored digests are its progress.
#[derive(Serialize, Deserialize)]
pub(crate) struct ReviewOwn;

#[derive(Clone, Serialize, TS)]
pub struct Losses {
    pub report: Report<Diagnosis>,
    /// The games that it mentions by their place; none for a rival's.
    pub ids: Vec<GameId>,
    /// What the report can be limited to, the newest first.
    pub events: Vec<String>,
    pub speeds: Vec<Speed>,
}

/// The games that a report is limited to. The default takes in all.
#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct ReportScope {
    pub filter: GameFilter,
    pub event: Option<String>,
}

struct OwnGame {
    id: GameId,
    own: PlayerGame,
    stamp: String,
    digest: Option<Digest>,
}

impl Reports {
    /// Oldest first.
    fn own_games(&self) -> Result<Vec<OwnGame>> {
        let games = self.library.own_library_games(GAMES_MEASURED as u32)?;
        self.session.store().read(|db| {
            let with_digest = |(id, own): (GameId, PlayerGame)| {
                let stamp = stamp(&own.game, Some(own.side))?;
                Ok(OwnGame {
                    id,
                    digest: analyses::load_digest(db, id, &stamp)?,
                    own,
                    stamp,
                })
            };
            games.into_iter().map(with_digest).collect()
        })
    }

    /// Queues the review of those of the owner's games that have none.
    pub fn review_own_games(&self) -> Result<()> {
        let is_queued = self
            .session
            .store()
            .read(|db| jobs::find(db, &ReviewOwn))?
            .is_some();
        if is_queued || self.own_games()?.iter().all(|game| game.digest.is_some()) {
            return Ok(());
        }
        self.queue.change(|db| self.queue.ensure(db, &ReviewOwn))
    }

    /// From the results of all the owner's games, and the reviews that there are so far.
    pub fn own_losses(&self, scope: &ReportScope) -> Result<Losses> {
        let all = self.own_games()?;
        if all.is_empty() {
            return Err(Error::new(
                ErrorKind::NoGames,
                "To see why you lose, say which games are yours, or play one.",
            ));
        }
        let newest = || all.iter().rev().map(|it| &it.own.game);
        let events =
            distinct(newest().filter_map(|game| Some(game.tags.known("Event")?.to_owned())));
        let speeds = distinct(newest().filter_map(|game| game.likely_speed()));
        let (mut ids, mut games, mut digests) = (Vec::new(), Vec::new(), Vec::new());
        for OwnGame {
            id, own, digest, ..
        } in all
        {
            let is_in_event =
                scope.event.is_none() || scope.event.as_deref() == own.game.tags.known("Event");
            if is_in_event
                && scope
                    .filter
                    .admits(own.game.likely_speed(), own.game.date())
            {
                ids.push(id);
                games.push(own);
                digests.push(digest);
            }
        }
        Ok(Losses {
            events,
            speeds,
            report: Diagnosis::of(&games, &digests).into(),
            ids,
        })
    }
}

/// Makes a game's drills those of its stored review, if that is of the game as it now stands.
pub(crate) fn remake_drills(db: &Connection, id: GameId) -> Result<()> {
    let LibraryGame { game, own_side, .. } = Library(db).with_owners(&[id], false)?.remove(0);
    match analyses::load_digest(db, id, &stamp(&game, own_side)?)? {
        Some(digest) => drills::put_mistakes(db, id, &game, &digest),
        None => drills::replace(db, Some(id), []),
    }
}

fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    items.fold(Vec::new(), |mut seen, item| {
        if !seen.contains(&item) {
            seen.push(item);
        }
        seen
    })
}

impl Task for ReviewOwn {
    const KIND: &'static str = "review-own";
    const TITLE: &'static str = "Reviewing your games";
    const PRIORITY: Priority = Priority::Chore;
    type Part = Reports;

    fn run(&self, reports: &Reports, job: &Job) -> Result<()> {
        let games = reports.own_games()?;
        let go_on = |_: f32, _: &[_]| job.go_on();
        let waiting: Vec<_> = games
            .iter()
            .rev()
            .filter(|game| game.digest.is_none())
            .collect();
        for (done, OwnGame { id, own, stamp, .. }) in
            ((games.len() - waiting.len()) as u32..).zip(waiting)
        {
            let games = games.len() as u32;
            job.report(JobStatus::Working { done, games });
            // The owner may have deleted it since the job began, or said that it is not theirs.
            if !reports
                .library
                .game(*id)
                .is_ok_and(|now| now.own_side == Some(own.side))
            {
                continue;
            }
            // The built-in engine is twice as fast as Stockfish, which counts with hundreds of games.
            let review = match reports.review(GameRef::Library { id: *id }, Depth::Quick, &go_on) {
                // Deleted since the job began.
                Err(error) if error.kind == ErrorKind::NotFound => continue,
                review => review?,
            };

            let digest = Digest::of(&mut Engine::built_in(), own, &review.report.data.moves);
            job.save(|db| match analyses::save_digest(db, *id, stamp, &digest)? {
                true => drills::put_mistakes(db, *id, &own.game, &digest),
                false => Ok(()),
            })?;
        }
        job.complete(|_| Ok(()))
    }
}
