//! The job that brings the games of one of the owner's usernames into the library.

use copychess_games::{Cursor, GameFilter, Handle, Site};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::People;
use crate::{
    Error, ErrorKind, Result,
    jobs::{Job, Task},
    services::{Fetch, SourceReport},
    store::records,
};

const NEWEST_GAMES: u32 = 1000;

#[derive(Serialize, Deserialize)]
pub(crate) struct Download(Handle);

impl Download {
    pub fn of(mut handle: Handle) -> Self {
        handle.username.make_ascii_lowercase();
        Self(handle)
    }

    /// The record of how far this account's downloads have come.
    pub fn cursor_key(&self) -> String {
        let site = match self.0.site {
            Site::Lichess => "lichess",
            Site::ChessCom => "chesscom",
        };
        format!("{}{site}::{}", records::OWN_CURSOR, self.0.username)
    }
}

impl Task for Download {
    const KIND: &'static str = "download";
    const OUTCOMES: Option<[&'static str; 2]> =
        Some(["are in the library", "could not be downloaded"]);
    type Part = People;

    fn title(&self, _: &Connection) -> Result<String> {
        Ok(format!("Your games on {}", self.0.site))
    }

    fn run(&self, people: &People, job: &Job) -> Result<()> {
        let key = self.cursor_key();
        let mut fetch = Fetch {
            handle: self.0.clone(),
            filter: GameFilter::default(),
            max_games: NEWEST_GAMES,
            cursor: people.session.load::<Cursor>(&key)?.unwrap_or_default(),
            report: SourceReport::default(),
        };
        people.services.fetch(job, &mut fetch, |db, fetch| {
            records::save(db, &key, &fetch.cursor).map(|()| 0)
        })?;
        job.save(|db| records::save(db, &key, &fetch.cursor.refreshed()))?;
        match fetch.report.problem {
            // The job stays, so that a retry asks for what is missing.
            Some(problem) => Err(Error::new(ErrorKind::Service, problem)),
            None => job.complete(|_| Ok(())),
        }
    }
}
