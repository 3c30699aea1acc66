//! The running job's means of saving its work and reporting its progress.

use std::time::{Duration, Instant};

use rusqlite::Connection;
use tokio_util::sync::CancellationToken;

use super::{JobProgress, JobStatus, Queue, QueuedJob};
use crate::{Error, Result, Session, lock};

#[derive(Clone)]
pub(crate) struct Job {
    pub(super) session: Session,
    pub(super) queue: Queue,
    pub(super) listed: QueuedJob,
    pub(super) stop: CancellationToken,
}

impl Job {
    pub fn is_interrupted(&self) -> bool {
        self.stop.is_cancelled()
    }

    /// Makes `change`, unless the job has been interrupted.
    pub fn save<T>(&self, change: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.session.store().write(|db| {
            if self.stop.is_cancelled() {
                Err(Error::cancelled())
            } else {
                change(db)
            }
        })
    }

    /// Makes the job's last `change`, and ends the job in the same transaction.
    pub fn complete(&self, change: impl FnOnce(&Connection) -> Result<()>) -> Result<()> {
        self.save(|db| {
            change(db)?;
            db.execute("DELETE FROM jobs WHERE id = ?", [self.listed.id.0])?;
            Ok(())
        })
    }

    /// What an earlier run of this job last saved, to go on from.
    pub fn checkpoint(&self) -> Result<Option<Vec<u8>>> {
        let query = "SELECT checkpoint FROM jobs WHERE id = ?";
        self.save(|db| Ok(db.query_row(query, [self.listed.id.0], |row| row.get(0))?))
    }

    pub fn save_checkpoint(&self, bytes: &[u8]) -> Result<()> {
        let update = "UPDATE jobs SET checkpoint = ? WHERE id = ?";
        self.save(|db| Ok(db.execute(update, (bytes, self.listed.id.0)).map(drop)?))
    }

    pub fn report(&self, status: JobStatus) {
        if let Some(running) = &mut *lock(&self.queue.state.running)
            && !self.stop.is_cancelled()
        {
            running.status = status.clone();
            self.session.emit(&JobProgress {
                id: self.listed.id,
                status,
            });
        }
    }

    /// Waits on this thread for `work`, which is dropped as soon as the job is interrupted.
    pub fn wait_for<T>(&self, work: impl Future<Output = T>) -> Result<T> {
        self.session
            .runtime()
            .block_on(self.stop.run_until_cancelled(work))
            .ok_or_else(Error::cancelled)
    }
}

/// Estimates the time left from the pace since the first reading, which may be partway through.
#[derive(Default)]
pub(crate) struct Pace {
    first: Option<(Instant, f32)>,
}

impl Pace {
    /// Shorter than this, and the estimate would jump about.
    const SETTLING: Duration = Duration::from_secs(1);

    pub fn working(&mut self, now: Instant, done: u32, games: u32) -> JobStatus {
        let seconds_left = self.seconds_left(now, done as f32 / games.max(1) as f32);
        JobStatus::Working {
            done,
            games,
            seconds_left,
        }
    }

    pub fn seconds_left(&mut self, now: Instant, fraction: f32) -> Option<u32> {
        let (since, from) = *self.first.get_or_insert((now, fraction));
        let (elapsed, done) = (now - since, fraction - from);
        (elapsed >= Self::SETTLING && done > 0.01)
            .then(|| (elapsed.as_secs_f32() * (1.0 - fraction) / done).ceil() as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resumed_job_is_timed_from_where_it_resumed() {
        let (mut pace, start) = (Pace::default(), Instant::now());
        assert_eq!(pace.seconds_left(start, 0.5), None);
        assert_eq!(pace.seconds_left(start + Duration::from_secs(5), 0.5), None);
        assert_eq!(
            pace.seconds_left(start + Duration::from_secs(10), 0.625),
            Some(30)
        );
    }
}
