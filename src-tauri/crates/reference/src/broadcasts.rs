//! Bringing in the months of Lichess's broadcasts that are missing, newest first.

use std::{
    fs::{self, File},
    time::Duration,
};

use copychess_games::{Alias, BroadcastMonth, Broadcasts, FetchError, FileDownloadError};
use serde::Serialize;
use tokio::runtime::Handle;
use ts_rs::TS;

use crate::{
    Editor, Error, Progress, Reference, Result, Watcher,
    source::{BROADCASTS, Source},
};

pub const DEFAULT_MONTHS: u32 = if cfg!(any(target_os = "android", target_os = "ios")) {
    12
} else {
    36
};
/// Lichess's pauses that are waited out for one request.
const MAX_PAUSES: u32 = 2;

/// What is wanted of the broadcasts, and the means to get it.
pub struct Update<'a> {
    pub broadcasts: &'a Broadcasts,
    pub runtime: &'a Handle,
    /// The newest so many, and any that are newer than those held.
    pub months: u32,
    /// If set, only these people's games are kept.
    pub players: Option<Vec<Alias>>,
    pub watcher: Watcher<'a>,
}

/// What an update would download.
#[derive(Clone, Debug, Serialize, TS)]
pub struct Offer {
    pub months: u32,
    /// None if the server does not say.
    #[ts(type = "number | null")]
    pub bytes: Option<u64>,
}

impl Update<'_> {
    fn wait_for<T, E>(&self, work: impl Future<Output = Result<T, E>>) -> Result<T>
    where
        Error: From<E>,
    {
        let outcome = self
            .runtime
            .block_on(self.watcher.stop.run_until_cancelled(work));
        Ok(outcome.ok_or(Error::Stopped)??)
    }

    /// Asks again after the pause that Lichess wants.
    fn patiently<T>(&self, mut ask: impl FnMut() -> Result<T>) -> Result<T> {
        for _ in 0..MAX_PAUSES {
            let pause = match ask() {
                Err(Error::Fetch(FetchError::RateLimited { wait, .. })) => wait,
                Err(Error::Download(FileDownloadError::RateLimited { .. })) => {
                    self.broadcasts.patience().rate_limit
                }
                outcome => return outcome,
            };
            self.sleep(pause)?;
        }
        ask()
    }

    fn sleep(&self, pause: Duration) -> Result<()> {
        let seconds = pause.as_secs_f32().ceil() as u32;
        (self.watcher.tell)(Progress::Waiting { seconds });
        self.wait_for(async {
            tokio::time::sleep(pause).await;
            Ok::<_, Error>(())
        })
    }

    /// Each with the players to read it for, who include those that it was read for before.
    fn missing(&self, reference: &Reference) -> Result<Vec<(BroadcastMonth, Option<Vec<Alias>>)>> {
        let listed = self.patiently(|| self.wait_for(self.broadcasts.months()))?;
        let mut held = reference.ask(|library| library.sources::<Source>())?;
        held.retain(|(_, source)| source.month.is_some() && !source.is_being_removed);
        let newest = held.iter().filter_map(|(_, source)| source.month).max();
        let mut missing = Vec::new();
        for (month, place) in listed.into_iter().zip(0..) {
            if place >= self.months && newest.is_none_or(|newest| month.date < newest) {
                break;
            }
            let known = held
                .iter()
                .map(|it| &it.1)
                .find(|it| it.month == Some(month.date));
            let mut players = self.players.clone();
            if let Some(known) = known {
                players = known
                    .players
                    .clone()
                    .zip(players)
                    .map(|(mut all, mut wanted)| {
                        wanted.retain(|alias| !all.contains(alias));
                        all.append(&mut wanted);
                        all
                    });
            }
            if known.is_none_or(|known| !known.is_done || known.players != players) {
                missing.push((month, players));
            }
        }
        Ok(missing)
    }

    fn size(&self, month: &BroadcastMonth) -> Result<Option<u64>> {
        self.patiently(|| self.wait_for(self.broadcasts.size(month)))
    }

    pub fn offer(&self, reference: &Reference) -> Result<Offer> {
        let missing = self.missing(reference)?;
        let mut sizes = Vec::new();
        for (month, _) in &missing {
            sizes.push(self.size(month)?);
        }
        Ok(Offer {
            months: missing.len() as u32,
            bytes: sizes.into_iter().sum(),
        })
    }
}

impl Editor {
    /// Each month can be used as soon as it is in. One that is not on the server, or arrives
    /// corrupt, costs none of the others.
    pub fn update(&mut self, update: &Update) -> Result<()> {
        let (broadcasts, watcher) = (update.broadcasts, update.watcher);
        let missing = update.missing(&self.reference)?;
        let (folder, count, mut problems) = (self.reference.downloads(), missing.len(), Vec::new());
        for (index, (month, players)) in missing.into_iter().enumerate() {
            let (name, overall) = (month.date.to_string(), |share| {
                (index as f32 + share) / count as f32
            });
            let size = update.size(&month)?;
            let mut told = None;
            let mut tell = |bytes: u64| {
                let percent = size.map_or(0, |size| (100 * bytes / size.max(1)).min(100));
                if told.replace(percent) != Some(percent) {
                    let fraction = overall(percent as f32 / 200.0);
                    (watcher.tell)(Progress::Downloading {
                        name: &name,
                        fraction,
                    });
                }
            };
            tell(0);
            match update
                .patiently(|| update.wait_for(broadcasts.download(&month, &folder, &mut tell)))
            {
                Err(Error::Download(
                    error @ (FileDownloadError::Checksum { .. }
                    | FileDownloadError::Refused {
                        status: 404 | 410, ..
                    }),
                )) => {
                    problems.push(error.to_string());
                    continue;
                }
                outcome => outcome?,
            }
            let source = Source {
                collection: BROADCASTS.into(),
                name: name.clone(),
                month: Some(month.date),
                players,
                ..Source::default()
            };
            let path = folder.join(&month.file_name);
            let problem = self.add_file(source, File::open(&path)?, watcher, &|share| {
                overall(0.5 + share / 2.0)
            })?;
            problems.extend(problem.map(|why| format!("{}: {why}", month.file_name)));
            fs::remove_file(path)?;
        }
        match problems.is_empty() {
            true => Ok(()),
            false => Err(Error::Incomplete(problems)),
        }
    }
}
