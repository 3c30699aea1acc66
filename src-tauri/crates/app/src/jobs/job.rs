//! A running job's means of saving its work and reporting its progress.

use std::ops::ControlFlow;

use copychess_coach::ReviewedMove;
use rusqlite::Connection;
use tokio_util::sync::CancellationToken;

use super::{JobId, JobProgress, JobStatus, Queue};
use crate::{Error, Result, lock, store::jobs};

#[derive(Clone)]
pub(crate) struct Job {
    pub(super) id: JobId,
    pub(super) queue: Queue,
    /// Cancelled when the job is interrupted, and in any case once it has ended.
    pub stop: CancellationToken,
}

impl Job {
    pub fn go_on(&self) -> ControlFlow<()> {
        match self.stop.is_cancelled() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }

    pub fn ensure_wanted(&self) -> Result<()> {
        self.go_on().continue_value().ok_or_else(Error::cancelled)
    }

    /// Makes `change`, unless the job has been interrupted.
    pub fn save<T>(&self, change: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        (self.queue.session.store()).write(|db| self.ensure_wanted().and_then(|()| change(db)))
    }

    /// Makes the job's last `change`, and ends the job in the same transaction.
    pub fn complete(&self, change: impl FnOnce(&Connection) -> Result<()>) -> Result<()> {
        self.save(|db| change(db).and_then(|()| jobs::delete(db, self.id)))
    }

    /// What an earlier run of this job last saved, to go on from.
    pub fn checkpoint(&self) -> Result<Option<Vec<u8>>> {
        self.save(|db| jobs::checkpoint(db, self.id))
    }

    pub fn save_checkpoint(&self, bytes: &[u8]) -> Result<()> {
        self.save(|db| jobs::set_checkpoint(db, self.id, bytes))
    }

    pub fn report(&self, status: JobStatus) {
        let id = self.id;
        if let Some(live) = lock(&self.queue.live).get_mut(&id)
            && !self.stop.is_cancelled()
        {
            live.status = status.clone();
            self.queue.session.emit(&JobProgress { id, status });
        }
    }

    /// Tells how far a report is, and answers whether it is still wanted.
    pub fn tell(&self, fraction: f32, moves: &[ReviewedMove]) -> ControlFlow<()> {
        let moves = moves.to_vec();
        self.report(JobStatus::Reporting { fraction, moves });
        self.go_on()
    }

    /// Waits on this thread for `work`, which is dropped as soon as the job is interrupted.
    pub fn wait_for<T>(&self, work: impl Future<Output = T>) -> Result<T> {
        (self.queue.session.runtime())
            .block_on(self.stop.run_until_cancelled(work))
            .ok_or_else(Error::cancelled)
    }
}
