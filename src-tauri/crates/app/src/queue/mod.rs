//! The queue that runs the signed-in account's jobs, one at a time, whatever their kind.
//!
//! A job is a row in the database until its work is stored, so it survives any quit. A job
//! starts, is interrupted and saves its work only inside a write transaction; so once it has
//! been interrupted, nothing more of its work is stored.

mod job;
mod jobs;
mod list;
mod status;
mod task;

pub(crate) use self::{
    job::{Job, Pace},
    list::Queue,
    task::{Task, kind},
};
pub use self::{
    jobs::Jobs,
    status::{JobFinished, JobId, JobProgress, JobStatus, QueuedJob},
};
