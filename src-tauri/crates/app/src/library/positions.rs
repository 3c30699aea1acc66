//! Finding games by a position that they reach, and the job that indexes them for it.

use std::time::Instant;

use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use shakmaty::Chess;

use super::Library;
use crate::{
    Result,
    queue::{Job, Pace, Task},
    store::{
        games,
        positions::{self, MOST_REPLAYED, Occurrence, Segment},
    },
};

pub struct PositionGames {
    /// In the order that they entered the library.
    pub found: Vec<Occurrence>,
    /// How many games are still to be indexed, and were not looked at.
    pub unindexed: u32,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Index;

impl Library {
    /// The games whose main lines reach `position`, by any order of moves.
    pub fn games_at(&self, position: &Chess) -> Result<PositionGames> {
        let (found, unindexed) = self
            .session
            .store()
            .read(|db| positions::find(db, position, false))?;
        Ok(PositionGames { found, unindexed })
    }

    /// Queues the indexing of the new games, once they are too many to replay at each look-up.
    pub(crate) fn queue_indexing(&self) -> Result<()> {
        if self.session.store().read(positions::backlog)? <= MOST_REPLAYED {
            return Ok(());
        }
        self.queue.change(|db| self.queue.ensure(db, &Index))
    }
}

impl Task for Index {
    const KIND: &'static str = "index";
    const OUTCOMES: Option<[&'static str; 2]> = None;
    type Part = Library;

    fn title(&self, _: &Connection) -> Result<String> {
        Ok("Indexing the library's positions".into())
    }

    fn run(&self, library: &Library, job: &Job) -> Result<()> {
        let (store, mut pace, mut done) = (library.session.store(), Pace::default(), 0);
        let mut backlog = store.read(positions::backlog)?;
        while let Some(mut segment) = store.read(Segment::next)? {
            job.report(pace.working(Instant::now(), done, done + backlog));
            for (id, pgn) in store.read(|db| segment.texts(db))? {
                if let Ok(game) = games::parse(&pgn) {
                    segment.add(id, &game);
                }
            }
            job.save(|db| segment.write(db))?;
            let before = std::mem::replace(&mut backlog, store.read(positions::backlog)?);
            done += before.saturating_sub(backlog);
        }
        job.complete(|_| Ok(()))
    }
}
