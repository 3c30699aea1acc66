//! Running the stored jobs until the account signs out, and the owner's controls over all jobs.

use std::sync::Arc;

use tokio::task::spawn_blocking;

use super::{Job, JobFinished, JobId, JobStatus, Priority, Queue, QueuedJob, task::Kind};
use crate::{Error, Result, store::jobs};

#[derive(Clone)]
pub struct Jobs {
    pub(crate) queue: Queue,
    kinds: Arc<[Kind]>,
}

/// A worker runs one job at a time: of the kind that it names, or else of those that take turns.
type Lane = Option<&'static str>;

impl Jobs {
    pub(crate) fn new(queue: &Queue, kinds: Vec<Kind>) -> Self {
        Self {
            queue: queue.clone(),
            kinds: kinds.into(),
        }
    }

    /// In the order that they run.
    pub fn list(&self) -> Result<Vec<QueuedJob>> {
        self.queue.session.store().read(|db| self.queue.listing(db))
    }

    /// Stops a job, even a request that has not arrived yet. What it has done is kept for a retry.
    pub fn cancel(&self, id: JobId) -> Result<()> {
        if id.0 < 0 {
            self.queue.job(id).stop.cancel();
            return Ok(());
        }
        self.queue.change(|db| {
            self.queue.interrupt(id);
            jobs::set_failure(db, id, Some(&Error::cancelled()))
        })
    }

    pub fn retry(&self, id: JobId) -> Result<()> {
        self.queue.change(|db| {
            self.queue.interrupt(id);
            jobs::set_failure(db, id, None)
        })
    }

    /// Forgets a job, and takes back what was changed for it.
    pub fn dismiss(&self, id: JobId) -> Result<()> {
        self.queue.change(|db| {
            let Some((kind, task)) = jobs::task(db, id)? else {
                return Ok(());
            };
            self.queue.delete(db, id)?;
            (self.kind(&kind)?.abandon)(&task, db)
        })
    }

    /// Moves a job to `place` among those that take turns, from 0. A running job that is passed
    /// gives way, and later goes on from where it stopped.
    pub fn move_to(&self, id: JobId, place: usize) -> Result<()> {
        self.queue.change(|db| {
            let mut order = jobs::all(db)?;
            order.retain(|job| job.id != id && job.priority != Priority::AtOnce);
            let mut order = Vec::from_iter(order.iter().map(|job| job.id));
            order.insert(place.min(order.len()), id);
            jobs::reorder(db, &order, id)?;
            self.queue.give_way(db)
        })
    }

    /// `first` does what is owed at sign-in. If it fails, it is done at the next.
    pub(crate) fn start(&self, first: impl FnOnce() -> Result<()> + Send + 'static) {
        let (session, jobs) = (&self.queue.session, self.clone());
        session.runtime().spawn(async move {
            let _ = spawn_blocking(first).await;
            jobs.work(None).await;
        });
        for kind in self.kinds.iter() {
            if kind.priority == Priority::AtOnce {
                session.runtime().spawn(self.clone().work(Some(kind.name)));
            }
        }
    }

    async fn work(self, lane: Lane) {
        let mut changed = self.queue.changed.subscribe();
        let signed_in = self.queue.session.until_sign_out();
        while !signed_in.is_cancelled() {
            let Ok(Some((listed, job))) = self.blocking(move |jobs| jobs.take(lane)).await else {
                signed_in.run_until_cancelled(changed.changed()).await;
                continue;
            };
            let running = job.clone();
            let run = self.blocking(move |jobs| jobs.run(&running));
            let outcome = match listed.priority {
                // One may take seconds to notice that it must give way, and can store nothing meanwhile.
                Priority::Chore => job.stop.run_until_cancelled(run).await,
                _ => Some(run.await),
            };
            let error = outcome.map_or(Some(Error::cancelled()), Result::err);
            let _ = (self.blocking(move |jobs| jobs.finish(listed, &job, error))).await;
        }
    }

    /// Runs `work` on a thread that may block, where a panic fails only that work.
    async fn blocking<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let jobs = self.clone();
        spawn_blocking(move || work(&jobs)).await?
    }

    fn kind(&self, name: &str) -> Result<&Kind> {
        let kind = self.kinds.iter().find(|kind| kind.name == name);
        kind.ok_or_else(|| Error::internal(format!("there is no kind of job called {name}")))
    }

    fn take(&self, lane: Lane) -> Result<Option<(QueuedJob, Job)>> {
        self.queue.session.store().write(|db| {
            let next = self.queue.listing(db)?.into_iter().find(|job| {
                !job.has_failed()
                    && lane == (job.priority == Priority::AtOnce).then_some(&*job.kind)
            });
            Ok(next.map(|listed| (listed.clone(), self.queue.job(listed.id))))
        })
    }

    fn run(&self, job: &Job) -> Result<()> {
        job.report(JobStatus::Preparing);
        let (kind, task) = job.save(|db| jobs::task(db, job.id)?.ok_or_else(Error::cancelled))?;
        (self.kind(&kind)?.run)(&task, job)
    }

    fn finish(&self, listed: QueuedJob, job: &Job, error: Option<Error>) -> Result<()> {
        let interrupted = error.is_some() && job.stop.is_cancelled();
        match error.clone() {
            Some(error)
                if (job.save(|db| jobs::set_failure(db, job.id, Some(&error)))).is_err() =>
            {
                job.report(JobStatus::Failed { error });
            }
            _ => self.queue.interrupt(job.id),
        }
        self.queue.announce();
        let QueuedJob { title, rival, .. } = listed;
        if let Some([success, failure]) = self.kind(&listed.kind)?.outcomes
            && !interrupted
        {
            let message = match &error {
                None => format!("{title} {success}."),
                Some(error) => format!("{title} {failure}. {error}"),
            };
            self.queue.session.emit(&JobFinished {
                kind: listed.kind,
                rival,
                message,
                error,
            });
        }
        Ok(())
    }
}
