//! Sharing long work among threads, with progress and a way to stop.

use std::{
    ops::ControlFlow,
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc,
    },
    thread,
};

use copychess_engine::Analyst;

/// Told the share of the work that is done; `Break` cancels the rest.
pub type OnProgress<'a> = &'a mut dyn FnMut(f32) -> ControlFlow<()>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the report was cancelled")]
pub struct Cancelled;

/// Every core on a desktop; a phone keeps one for its interface.
fn thread_count() -> usize {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let spare = usize::from(cfg!(any(target_os = "android", target_os = "ios")));
    (cores - spare).clamp(1, 8)
}

/// Does `work` on each item and returns the results in order; `seen` gets each as it comes.
/// The engine starts each item afresh, so results do not depend on the number of threads.
pub(crate) fn par_map<I: Sync, T: Send>(
    items: &[I],
    analyst: impl Fn() -> Analyst + Sync,
    work: impl Fn(&mut Analyst, &I) -> T + Sync,
    mut seen: impl FnMut(&T) -> ControlFlow<()>,
) -> Result<Vec<T>, Cancelled> {
    let next = AtomicUsize::new(0);
    let (sender, finished) = mpsc::channel();
    thread::scope(|scope| {
        for sender in vec![sender; thread_count().min(items.len())] {
            let (next, analyst, work) = (&next, &analyst, &work);
            scope.spawn(move || {
                let mut analyst = analyst();
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(item) = items.get(index) else { break };
                    analyst.clear_hash();
                    if sender.send((index, work(&mut analyst, item))).is_err() {
                        break;
                    }
                }
            });
        }
        let mut results = Vec::with_capacity(items.len());
        for (index, result) in finished {
            if seen(&result).is_break() {
                return Err(Cancelled);
            }
            results.push((index, result));
        }
        results.sort_by_key(|&(index, _)| index);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    })
}

/// [`par_map`] with the built-in engine, reporting progress.
pub(crate) fn par_map_built_in<I: Sync, T: Send>(
    items: &[I],
    work: impl Fn(&mut Analyst, &I) -> T + Sync,
    on_progress: OnProgress<'_>,
) -> Result<Vec<T>, Cancelled> {
    let mut done = 0;
    par_map(items, Analyst::built_in, work, |_| {
        done += 1;
        on_progress(done as f32 / items.len() as f32)
    })
}

/// Progress through a part of the work, told as progress through the whole.
pub(crate) fn part(
    whole: OnProgress<'_>,
    from: f32,
    to: f32,
) -> impl FnMut(f32) -> ControlFlow<()> {
    move |done| whole(from + (to - from) * done)
}
