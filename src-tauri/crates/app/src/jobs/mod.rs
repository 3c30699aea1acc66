//! All of an account's long work. Each piece is a [`Job`], which reports its progress and can be
//! cancelled by its id.
//!
//! A [`Task`] is a row in the database until its work is stored, so it survives any quit. It
//! starts, is interrupted and saves its work only inside a write transaction; so once it has been
//! interrupted, nothing more of its work is stored. A request, such as a report or a search, is a
//! job without a row: it runs within the command that awaits its answer.

mod job;
mod queue;
mod status;
mod task;
mod worker;

pub(crate) use self::{
    job::Job,
    queue::Queue,
    task::{Task, kind},
};
pub use self::{
    status::{JobFinished, JobId, JobProgress, JobStatus, Priority, QueuedJob},
    worker::Jobs,
};
