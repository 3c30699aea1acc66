//! The task that takes jobs from the queue until the account signs out.

use tokio::task::spawn_blocking;

use super::{JobFinished, JobStatus, Queue, enqueue, job::Job, set_failure};
use crate::{Account, OpponentId, Result, lock, rivals::RivalsChanged};

pub(crate) fn start(account: &Account) {
    let (account, signed_in) = (account.clone(), account.until_sign_out());
    account
        .runtime()
        .clone()
        .spawn(signed_in.run_until_cancelled_owned(async move {
            // A failure here shows itself when the model is next used.
            let _ = blocking(&account, queue_outdated_models).await;
            let queue = account.state::<Queue>();
            loop {
                match blocking(&account, take_job).await {
                    Ok(Some(job)) => {
                        let outcome = blocking(&job, run).await;
                        let _ = blocking(&job, |job| finish(job, outcome)).await;
                    }
                    Ok(None) | Err(_) => queue.changed.notified().await,
                }
            }
        }));
}

/// Runs `work` on a thread that may block, where a panic fails only that work.
async fn blocking<S: Clone + Send + 'static, T: Send + 'static>(
    subject: &S,
    work: impl FnOnce(&S) -> Result<T> + Send + 'static,
) -> Result<T> {
    let subject = subject.clone();
    spawn_blocking(move || work(&subject)).await?
}

/// Models that were tuned on another version's base network are retrained from their games.
fn queue_outdated_models(account: &Account) -> Result<()> {
    for opponent in account.opponents()? {
        if let OpponentId::Rival { id } = opponent.id
            && account
                .model(id)
                .is_ok_and(|(_, model)| model.needs_retraining())
        {
            account.change_rivals(|db| {
                let queued = db
                    .prepare("SELECT 1 FROM jobs WHERE rival_id = ?")?
                    .exists([id.0])?;
                if queued {
                    Ok(())
                } else {
                    enqueue(account, db, id.into())
                }
            })?;
        }
    }
    Ok(())
}

fn take_job(account: &Account) -> Result<Option<Job>> {
    let queue = account.state::<Queue>();
    account.store().write(|db| {
        let Some(task) = queue.first_waiting(db)? else {
            return Ok(None);
        };
        let job = Job {
            account: account.clone(),
            title: task.title(db)?,
            task,
            stop: account.until_sign_out(),
        };
        *lock(&queue.running) = Some((job.clone(), JobStatus::Preparing));
        Ok(Some(job))
    })
}

fn run(job: &Job) -> Result<()> {
    job.report(JobStatus::Preparing);
    job.task.run(job)
}

fn finish(job: &Job, outcome: Result<()>) -> Result<()> {
    let (queue, error) = (job.account.state::<Queue>(), outcome.err());
    let interrupted = error.is_some() && job.stop.is_cancelled();
    if let Some(error) = &error
        && job
            .save(|db| set_failure(db, &job.task, Some(error)))
            .is_err()
        && !job.stop.is_cancelled()
    {
        lock(&queue.unsaved_failures).insert(job.task.clone(), error.clone());
    }
    lock(&queue.running).take();
    job.account.emit(&RivalsChanged);
    if !interrupted {
        let message = job.task.outcome(&job.title, error.as_ref());
        job.account.emit(&JobFinished {
            task: job.task.clone(),
            message,
            error,
        });
    }
    Ok(())
}
