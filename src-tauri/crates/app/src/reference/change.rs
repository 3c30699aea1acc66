//! The job that adds reference games, or removes some.

use copychess_coach::notation::counted;
use copychess_reference::{Input, Progress, Watcher};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use url::Url;

use super::{BroadcastChoice, ReferenceGames};
use crate::{
    Result,
    events::LibraryChanged,
    jobs::{Job, JobStatus, Priority, Task},
};

/// The reference games keep how far each has come, so the job saves nothing.
#[derive(Serialize, Deserialize)]
pub(crate) enum Change {
    Add(Vec<String>),
    Update(BroadcastChoice),
    Remove(Option<String>),
}

impl Task for Change {
    const KIND: &'static str = "reference";
    const PRIORITY: Priority = Priority::AtOnce;
    const OUTCOMES: Option<[&'static str; 2]> = Some(["is finished", "did not finish"]);
    type Part = ReferenceGames;

    fn title(&self, _: &Connection) -> Result<String> {
        Ok(match self {
            Self::Add(_) => "Adding reference games".into(),
            Self::Update(_) => "Downloading the broadcasts".into(),
            Self::Remove(name) => format!(
                "Removing {}",
                name.as_deref().unwrap_or("the reference games")
            ),
        })
    }

    fn run(&self, part: &ReferenceGames, job: &Job) -> Result<()> {
        let outcome = self.make(part, job);
        part.session.emit(&LibraryChanged);
        // The games that came before a failure count too.
        let followed = part.follow();
        outcome.and(followed)?;
        job.complete(|_| Ok(()))
    }
}

impl Change {
    fn make(&self, part: &ReferenceGames, job: &Job) -> Result<()> {
        let session = &part.session;
        let tell = &|progress: Progress| match status(progress) {
            Some(status) => job.report(status),
            None => session.emit(&LibraryChanged),
        };
        let (watcher, mut editor) = (
            Watcher {
                stop: &job.stop,
                tell,
            },
            session.reference().edit()?,
        );
        Ok(match self {
            Self::Add(addresses) => {
                let inputs = addresses.iter().map(|address| {
                    let path = Url::parse(address)
                        .ok()
                        .and_then(|url| url.to_file_path().ok());
                    match path.filter(|path| path.is_dir()) {
                        Some(folder) => Input::Path(folder),
                        None => Input::File(Box::new(|| (session.config().open_pgn)(address))),
                    }
                });
                editor.add(inputs.collect(), watcher)
            }
            Self::Update(choice) => editor.update(&part.update_for(*choice, job, tell)?),
            Self::Remove(Some(name)) => editor.remove(name, watcher),
            Self::Remove(None) => editor.remove_all(),
        }?)
    }
}

/// None when a file is in.
fn status(progress: Progress) -> Option<JobStatus> {
    let (text, fraction) = match progress {
        Progress::Downloading { name, fraction } => (format!("{name}: downloading"), fraction),
        Progress::Reading {
            name,
            games,
            fraction,
        } => (
            format!("{name}: {} read", counted(games as usize, "game")),
            fraction,
        ),
        Progress::Removing { fraction } => ("Taking the games out".into(), fraction),
        Progress::Waiting { seconds } => {
            let reason = "Lichess has asked for a pause.".into();
            return Some(JobStatus::Pausing { reason, seconds });
        }
        Progress::Done(_) => return None,
    };
    Some(JobStatus::Step { text, fraction })
}
