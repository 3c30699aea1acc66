//! The jobs that are not done yet. The column `chore` holds a job's [`Priority`].

use copychess_library::sql::{self, Json};
use rusqlite::Connection;

use crate::{
    Error, Result, RivalId,
    jobs::{JobId, JobStatus, Priority, QueuedJob, Task},
};

/// A task that is there already keeps its place, and starts afresh.
pub(crate) fn put<T: Task>(db: &Connection, task: &T) -> Result<JobId> {
    let upsert = "INSERT INTO jobs (kind, task, title, rival_id, chore, position)
        VALUES (?, ?, ?, ?, ?, (SELECT coalesce(max(position), 0) + 1 FROM jobs))
        ON CONFLICT DO UPDATE SET failure = NULL, checkpoint = NULL RETURNING id";
    let (title, rival) = (task.title(db)?, task.rival().map(|id| id.0));
    let row = (T::KIND, Json(task), title, rival, T::PRIORITY as i8);
    Ok(JobId(db.query_row(upsert, row, |row| row.get(0))?))
}

/// Ahead of the others of its priority.
pub(crate) fn move_to_front(db: &Connection, id: JobId) -> Result<()> {
    let update = "UPDATE jobs SET position = (SELECT min(position) - 1 FROM jobs) WHERE id = ?";
    Ok(sql::run(db, update, [id.0]).map(drop)?)
}

pub(crate) fn find<T: Task>(db: &Connection, task: &T) -> Result<Option<JobId>> {
    let query = "SELECT id FROM jobs WHERE kind = ? AND task = ?";
    Ok(sql::value(db, query, (T::KIND, Json(task)))?.map(JobId))
}

/// In the order that they run, each as failed or waiting.
pub(crate) fn all(db: &Connection) -> Result<Vec<QueuedJob>> {
    let query =
        "SELECT id, kind, title, rival_id, chore, failure FROM jobs ORDER BY chore, position";
    let job = |(id, kind, title, rival, priority, failure)| QueuedJob {
        id: JobId(id),
        kind,
        title,
        rival: Option::map(rival, RivalId),
        priority: match priority {
            ..0_i8 => Priority::AtOnce,
            0 => Priority::InTurn,
            1.. => Priority::Chore,
        },
        status: match failure {
            Some(Json(error)) => JobStatus::Failed { error },
            None => JobStatus::Waiting,
        },
    };
    Ok(sql::rows(db, query, [])?.into_iter().map(job).collect())
}

/// Its kind, and its task as JSON.
pub(crate) fn task(db: &Connection, id: JobId) -> Result<Option<(String, String)>> {
    Ok(sql::rows(db, "SELECT kind, task FROM jobs WHERE id = ?", [id.0])?.pop())
}

pub(crate) fn checkpoint(db: &Connection, id: JobId) -> Result<Option<Vec<u8>>> {
    Ok(sql::value(db, "SELECT checkpoint FROM jobs WHERE id = ?", [id.0])?.flatten())
}

pub(crate) fn set_checkpoint(db: &Connection, id: JobId, bytes: &[u8]) -> Result<()> {
    set(db, id, "checkpoint", bytes)
}

pub(crate) fn set_failure(db: &Connection, id: JobId, failure: Option<&Error>) -> Result<()> {
    set(db, id, "failure", failure.map(Json))
}

/// Gives a task that is there the title that it now has.
pub(crate) fn retitle(db: &Connection, task: &impl Task) -> Result<()> {
    find(db, task)?.map_or(Ok(()), |id| set(db, id, "title", task.title(db)?))
}

/// A chore that the owner has `moved` becomes a job like the others.
pub(crate) fn reorder(db: &Connection, order: &[JobId], moved: JobId) -> Result<()> {
    set(db, moved, "chore", Priority::InTurn as i8)?;
    ((0..).zip(order)).try_for_each(|(position, &id)| set(db, id, "position", position))
}

pub(crate) fn delete(db: &Connection, id: JobId) -> Result<()> {
    Ok(sql::run(db, "DELETE FROM jobs WHERE id = ?", [id.0]).map(drop)?)
}

fn set(db: &Connection, id: JobId, column: &str, value: impl rusqlite::ToSql) -> Result<()> {
    let update = format!("UPDATE jobs SET {column} = ? WHERE id = ?");
    Ok(sql::run(db, &update, (value, id.0)).map(drop)?)
}
