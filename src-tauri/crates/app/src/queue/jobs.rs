//! Running the queue's jobs until the account signs out, and the owner's controls over them.

use std::sync::Arc;

use rusqlite::{Connection, OptionalExtension};
use tokio::task::spawn_blocking;

use super::{Job, JobFinished, JobId, JobStatus, Queue, QueuedJob, list::Running, task::Kind};
use crate::{Error, Result, Session, events::AccountChanged, lock, store::Json};

#[derive(Clone)]
pub struct Jobs {
    session: Session,
    queue: Queue,
    kinds: Arc<[Kind]>,
}

impl Jobs {
    pub(crate) fn new(session: &Session, queue: &Queue, kinds: Vec<Kind>) -> Self {
        Self {
            session: session.clone(),
            queue: queue.clone(),
            kinds: kinds.into(),
        }
    }

    /// In the order that they run.
    pub fn list(&self) -> Result<Vec<QueuedJob>> {
        self.session.store().read(|db| self.queue.listing(db))
    }

    /// Stops a job. What it has done is kept for a retry.
    pub fn cancel(&self, id: JobId) -> Result<()> {
        self.queue.change(|db| {
            self.queue.interrupt_if(|running| running.id == id);
            set_failure(db, id, Some(&Error::cancelled()))
        })
    }

    pub fn retry(&self, id: JobId) -> Result<()> {
        self.queue.change(|db| {
            lock(&self.queue.state.unsaved_failures).remove(&id);
            set_failure(db, id, None)
        })
    }

    /// Forgets a job, and takes back what was changed for it.
    pub fn dismiss(&self, id: JobId) -> Result<()> {
        self.queue.change(|db| {
            let Some((kind, task)) = self.task(db, id)? else {
                return Ok(());
            };
            self.queue.delete(db, id)?;
            (kind.abandon)(&task, db)
        })
    }

    /// Moves a job to `place` in the queue, from 0. A running job that is passed gives way,
    /// and later goes on from where it stopped.
    pub fn move_to(&self, id: JobId, place: usize) -> Result<()> {
        self.queue.change(|db| {
            let mut order: Vec<_> = self.queue.listing(db)?.iter().map(|job| job.id).collect();
            order.retain(|&other| other != id);
            order.insert(place.min(order.len()), id);
            // A chore that the owner moves has become a job like the others.
            let update = "UPDATE jobs SET position = ?1, chore = chore AND id != ?3 WHERE id = ?2";
            for (position, job) in (0..).zip(order) {
                db.execute(update, (position, job.0, id.0))?;
            }
            let first = self.first_waiting(db)?.map(|job| job.id);
            self.queue.interrupt_if(|running| Some(running.id) != first);
            Ok(())
        })
    }

    /// `first` does what is owed at sign-in. If it fails, it is done at the next.
    pub(crate) fn start(&self, first: impl FnOnce() -> Result<()> + Send + 'static) {
        let jobs = self.clone();
        let work = async move {
            let _ = spawn_blocking(first).await;
            loop {
                match jobs.blocking(Self::take).await {
                    Ok(Some(job)) => {
                        let running = job.clone();
                        let outcome = jobs.blocking(move |jobs| jobs.run(&running)).await;
                        let _ = jobs
                            .blocking(move |jobs| jobs.finish(&job, outcome.err()))
                            .await;
                    }
                    Ok(None) | Err(_) => jobs.queue.state.changed.notified().await,
                }
            }
        };
        let signed_in = self.session.until_sign_out();
        self.session
            .runtime()
            .spawn(signed_in.run_until_cancelled_owned(work));
    }

    /// Runs `work` on a thread that may block, where a panic fails only that work.
    async fn blocking<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let jobs = self.clone();
        spawn_blocking(move || work(&jobs)).await?
    }

    fn first_waiting(&self, db: &Connection) -> Result<Option<QueuedJob>> {
        let mut listed = self.queue.listing(db)?.into_iter();
        Ok(listed.find(|job| !matches!(job.status, JobStatus::Failed { .. })))
    }

    fn kind(&self, name: &str) -> Result<&Kind> {
        let kind = self.kinds.iter().find(|kind| kind.name == name);
        kind.ok_or_else(|| Error::internal(format!("there is no kind of job called {name}")))
    }

    fn task(&self, db: &Connection, id: JobId) -> Result<Option<(&Kind, String)>> {
        let query = "SELECT kind, task FROM jobs WHERE id = ?";
        let found: Option<(String, _)> = db
            .query_row(query, [id.0], |row| row.try_into())
            .optional()?;
        found
            .map(|(name, task)| Ok((self.kind(&name)?, task)))
            .transpose()
    }

    fn take(&self) -> Result<Option<Job>> {
        self.session.store().write(|db| {
            let Some(listed) = self.first_waiting(db)? else {
                return Ok(None);
            };
            let stop = self.session.until_sign_out();
            let query = "SELECT chore FROM jobs WHERE id = ?";
            *lock(&self.queue.state.running) = Some(Running {
                id: listed.id,
                is_chore: db.query_row(query, [listed.id.0], |row| row.get(0))?,
                stop: stop.clone(),
                status: JobStatus::Preparing,
            });
            Ok(Some(Job {
                session: self.session.clone(),
                queue: self.queue.clone(),
                listed,
                stop,
            }))
        })
    }

    fn run(&self, job: &Job) -> Result<()> {
        job.report(JobStatus::Preparing);
        let (kind, task) =
            job.save(|db| self.task(db, job.listed.id)?.ok_or_else(Error::cancelled))?;
        (kind.run)(&task, job)
    }

    fn finish(&self, job: &Job, error: Option<Error>) -> Result<()> {
        let QueuedJob {
            id,
            kind,
            title,
            rival,
            ..
        } = &job.listed;
        let interrupted = error.is_some() && job.is_interrupted();
        if let Some(error) = &error
            && job.save(|db| set_failure(db, *id, Some(error))).is_err()
            && !job.is_interrupted()
        {
            lock(&self.queue.state.unsaved_failures).insert(*id, error.clone());
        }
        lock(&self.queue.state.running).take();
        self.session.emit(&AccountChanged);
        if let Some([success, failure]) = self.kind(kind)?.outcomes.filter(|_| !interrupted) {
            let message = match &error {
                None => format!("{title} {success}."),
                Some(error) => format!("{title} {failure}. {error}"),
            };
            self.session.emit(&JobFinished {
                rival: *rival,
                message,
                error,
            });
        }
        Ok(())
    }
}

fn set_failure(db: &Connection, id: JobId, failure: Option<&Error>) -> Result<()> {
    db.execute(
        "UPDATE jobs SET failure = ? WHERE id = ?",
        (failure.map(Json), id.0),
    )?;
    Ok(())
}
